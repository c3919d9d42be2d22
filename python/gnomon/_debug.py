"""Value traces, drawings, and the origin of a NaN."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

from . import _core
from ._analysis import Type, _typed
from ._function import Function, Target, callee_of, target_of

P = ParamSpec("P")
R = TypeVar("R")


class Trace:
    """The graph of a call, with the statistics of each value. It prints as a tree."""

    def __init__(self, trace: _core.Trace) -> None:
        self._trace = trace

    def __repr__(self) -> str:
        return self.tree() + self.fault

    @property
    def fault(self) -> str:
        """The error that ended the call, if one did."""
        return self._trace.fault()

    def tree(self, depth: int | None = None, filter: str = "") -> str:
        """The filter is a variable, an operation, "#7", "model.py:14", "backward" or "nan"."""
        return self._trace.tree(depth, filter)

    def label(self, name: str, text: str) -> Self:
        """Shows the text beside each value of a variable, or of an operation."""
        self._trace.label(name, text)
        return self

    def dot(self) -> str:
        return self._trace.dot()

    def svg(self) -> str:
        """It needs the program `dot`, from Graphviz."""
        return self._trace.svg()

    def html(self) -> str:
        """A page with the source beside the drawing. It needs `dot` too."""
        return self._trace.html()

    def save(self, path: str | os.PathLike[str]) -> None:
        forms = {".dot": self.dot, ".gv": self.dot, ".svg": self.svg, ".html": self.html}
        if (form := forms.get(Path(path).suffix)) is None:
            raise ValueError(f"`{os.fspath(path)}` must end in .dot, .gv, .svg or .html")
        Path(path).write_text(form(), "utf-8")


class Graph(Trace):
    """The same, which a notebook shows as a drawing."""

    def _repr_svg_(self) -> str:
        return self.svg()


def _holds_type(argument: object) -> bool:
    if isinstance(argument, dict):
        argument = list(argument.values())
    if isinstance(argument, list | tuple):
        return any(map(_holds_type, argument))
    if not isinstance(argument, str):
        return isinstance(argument, Type)
    try:
        _core.parse_type(argument)
    except ValueError:
        return False
    return True


def trace(
    fun: Callable[..., Any],
    /,
    *args: object,
    after: str = "optimize",
    steps: bool = False,
    **kwargs: object,
) -> Trace:
    """Runs a call, which changes none of its arguments. With `steps`, it prints each operation."""
    return Trace(_core.trace_call(callee_of(fun), args, kwargs, after, steps))


def graph(
    fun: Callable[..., Any], /, *args: object, after: str = "optimize", **kwargs: object
) -> Graph:
    """The graph of a call: as `trace` runs it, or with types alone if an argument is a type."""
    if _holds_type((args, kwargs)):
        return Graph(_core.trace_types(callee_of(fun), _typed(args), _typed(kwargs), after))
    return Graph(_core.trace_call(callee_of(fun), args, kwargs, after, False))


def find_nan(fun: Callable[P, R]) -> Function[P, R]:
    """The function, but a NaN or an infinity in its result is a `FloatingPointError` that tells
    where it was made."""
    return Function(callee_of(fun), Target("find-nan", limits=target_of(fun).limits))
