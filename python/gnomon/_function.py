"""Compiled functions."""

import functools
import types
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, ParamSpec, TypeVar, overload

from . import _core, _sources
from ._reflection import unwrapped

P = ParamSpec("P")
R = TypeVar("R")


class CacheInfo(NamedTuple):
    hits: int
    compilations: int
    size: int


class Target(NamedTuple):
    backend: str = "native"
    threads: int = 0
    device: str = "cpu"
    limits: tuple[tuple[str, int], ...] = ()


# One for each target, so that all its functions share one pool of threads.
@functools.cache
def pipeline_for(target: Target) -> _core.Pipeline:
    return _core.pipeline_for(*target)


class Function(_core.Callable[P, R]):
    """What `jit` and the operators return. A call compiles it, unless one like it already has."""

    def __init__(self, callee: object, target: Target, cache: _core.Cache | None = None) -> None:
        super().__init__(callee, _core.Cache(pipeline_for(target)) if cache is None else cache)
        original = unwrapped(callee)
        functools.update_wrapper(self, original, updated=())
        _sources.remember(original)
        self._target = target
        self._recipe = ("gnomon:jit", callee)

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., R]:
        return self if instance is None else types.MethodType(self, instance)

    def __repr__(self) -> str:
        return f"<gnomon.Function of {self._callee!r}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A decorated function is pickled by its name, as the function would have been."""
        if _sources.is_known_as(self):
            return str(vars(self)["__qualname__"])
        return Function, (self._callee, self._target)

    def cache_info(self) -> CacheInfo:
        """How many calls found their code ready, how many compiled it, and how much is kept."""
        return CacheInfo(*self._counts(), len(self._cache))

    def cache_clear(self) -> None:
        self._cache.clear()
        self._reset_counts()


def callee_of(function: object) -> object:
    if not callable(function):
        raise TypeError(f"expected a function, not {type(function).__name__}")
    return function._callee if isinstance(function, Function) else function


def target_of(function: object) -> Target:
    return function._target if isinstance(function, Function) else Target()


@overload
def jit(
    fun: Callable[P, R],
    backend: str | None = None,
    *,
    threads: int = ...,
    device: str = ...,
    limits: Mapping[str, int] = ...,
) -> Function[P, R]: ...
@overload
def jit(
    *,
    backend: str | None = None,
    threads: int = ...,
    device: str = ...,
    limits: Mapping[str, int] = ...,
) -> Callable[[Callable[P, R]], Function[P, R]]: ...
def jit(
    fun: Callable[P, R] | None = None,
    backend: str | None = None,
    *,
    threads: int | None = None,
    device: str | None = None,
    limits: Mapping[str, int] | None = None,
) -> Function[P, R] | Callable[[Callable[P, R]], Function[P, R]]:
    """Compiles a function when it is called. An option that is not given stays as `fun` has it."""
    options = {"backend": backend, "threads": threads, "device": device}
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if limits is not None:
        given["limits"] = tuple(sorted(limits.items()))

    def decorate(function: Callable[P, R]) -> Function[P, R]:
        return Function(callee_of(function), target_of(function)._replace(**given))

    return decorate if fun is None else decorate(fun)
