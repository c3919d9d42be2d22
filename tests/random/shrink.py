"""Makes a program as small as it can be while something stays true of it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator


def _edits(tree: ast.AST) -> Iterator[None]:
    """Leaves the tree edited in one way after another, the boldest first."""
    nodes = list(ast.walk(tree))
    for node in nodes:
        for body in (getattr(node, name, None) for name in ("body", "orelse", "elts")):
            if not isinstance(body, list):
                continue
            whole = body[:]
            for position in reversed(range(len(whole))):
                inside = getattr(whole[position], "body", [])
                for replacement in [[], inside] if inside and isinstance(inside, list) else [[]]:
                    body[position : position + 1] = replacement
                    yield
                    body[:] = whole
    for node in nodes:
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.expr):
                for part in _simpler(value):
                    setattr(node, name, part)
                    yield
                setattr(node, name, value)
            for position, child in enumerate(value if isinstance(value, list) else []):
                for part in _simpler(child):
                    value[position] = part
                    yield
                value[position] = child


def _simpler(node: object) -> list[ast.expr]:
    """The operands of an expression, and some of the program's parameters."""
    if not isinstance(node, ast.expr):
        return []
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return parts and [*parts, *map(ast.Name, "xysk")]


def shrink(source: str, still_holds: Callable[[str], bool]) -> str:
    tried = {source}
    while True:
        tree = ast.parse(source)
        for _ in _edits(tree):
            candidate = ast.unparse(tree) + "\n"
            if candidate in tried or len(candidate) >= len(source) or "def main" not in candidate:
                continue
            tried.add(candidate)
            if still_holds(candidate):
                source = candidate
                break
        else:
            return source
