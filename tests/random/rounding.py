"""Puts errors into the operations that Gnomon may round otherwise than NumPy does."""

import ast
import functools
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

TRANSCENDENTAL = {"sin", "cos", "tanh", "arctan", "exp", "log"}
SUMS = {"sum", "mean", "var", "einsum"}


class _Wrapper(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _wrapped(node, is_sum=True) if isinstance(node.op, ast.MatMult) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(value=ast.Name(id="math")):
                return node
            case ast.Attribute(attr=name) if name in TRANSCENDENTAL | SUMS:
                in_place = any(keyword.arg == "out" for keyword in node.keywords)
                return _wrapped(node, is_sum=name in SUMS, in_place=in_place)
        return node


def _wrapped(node: ast.expr, is_sum: bool, in_place: bool = False) -> ast.expr:
    flags = [ast.Constant(is_sum), ast.Constant(in_place)]
    return ast.Call(ast.Name("_roughen", ast.Load()), [node, *flags], [])


@functools.lru_cache(maxsize=1)
def _compiled(source: str) -> CodeType:
    tree = ast.fix_missing_locations(_Wrapper().visit(ast.parse(source)))
    return compile(tree, "rough.py", "exec")


def rough_main(source: str, error: float) -> Callable[..., Any]:
    """The program's `main`, with that relative error in each such operation."""

    def roughen(value: Any, is_sum: bool, in_place: bool) -> Any:
        # Whole numbers add up exactly, in any order.
        if np.asarray(value).dtype.kind != "f" or (is_sum and np.all(value == np.floor(value))):
            return value
        return np.multiply(value, 1 + error, out=value if in_place else None)

    namespace: dict[str, Any] = {"_roughen": roughen}
    exec(_compiled(source), namespace)
    main: Callable[..., Any] = namespace["main"]
    return main
