"""How each kind of object gets into compiled code, and how changes to it get back.

The strategy for a class is one of:

- a tuple: an instance is its `__dict__`, and the slots of these names;
- `True`: a library may have a name for the instance;
- `None`: compiled code cannot use it;
- a function that gives `True`, `None`, a dict of the instance's attributes, or a recipe: a tuple of
  the path of a function in library/, and the arguments from which that makes the object anew. If
  the program changes what was made, `_host.contents_of` sends its contents to `restore`.
"""

import abc
import collections
import enum
import functools
import operator
import sys
import types
import typing
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _classes, _generators, _torch
from ._function import Function
from ._operators import custom_vjp
from ._overlap import Memory
from ._reflection import Recipe, is_library_module

Parts = tuple[object, ...]
Strategy = tuple[str, ...] | bool | Callable[[Any], Parts | dict[str, object] | bool | None] | None

# The classes of libraries that add no state to an instance.
_STATELESS = (object, abc.ABC, typing.Generic, typing.Protocol)
_MAX_CLASSES = 4096


def _method(method: Any) -> Parts:
    function = getattr(method, "__func__", None)
    is_own = function is not None and not is_library_module(
        getattr(function, "__module__", "types")
    )
    if is_own or isinstance(function, Function):
        return "types:MethodType", function, method.__self__
    return "builtins:getattr", method.__self__, method.__name__


def _dtype(dtype: np.dtype[Any]) -> Parts | None:
    is_usable = dtype.isnative and dtype.kind in "biufc" and dtype.char not in "gG"
    return ("numpy:dtype", dtype.name) if is_usable else None


def _vectorized(function: np.vectorize) -> Parts | None:
    has_options = function.otypes or function.excluded or function.signature
    return None if has_options else ("numpy:vectorize", function.pyfunc)


_EXACT: dict[type, Strategy] = {
    Recipe: operator.attrgetter("parts"),
    Function: operator.attrgetter("_recipe"),
    custom_vjp: operator.attrgetter("_recipe"),
    Memory: lambda memory: ("_host:Memory", memory.elements, memory.padding),
    types.SimpleNamespace: (),
    types.MethodType: _method,
    types.BuiltinMethodType: _method,
    types.NotImplementedType: True,
    types.UnionType: lambda union: ("builtins:tuple", union.__args__),
    range: lambda one: ("builtins:range", one.start, one.stop, one.step),
    slice: lambda one: ("builtins:slice", one.start, one.stop, one.step),
    set: lambda one: ("builtins:set", tuple(one)),
    frozenset: lambda one: ("builtins:frozenset", tuple(one)),
    property: lambda one: ("builtins:property", one.fget, one.fset, one.fdel),
    staticmethod: lambda one: ("builtins:staticmethod", one.__func__),
    classmethod: lambda one: ("builtins:classmethod", one.__func__),
    collections.deque: lambda one: ("collections:deque", tuple(one), one.maxlen),
    collections.OrderedDict: lambda one: ("collections:OrderedDict", dict(one)),
    collections.Counter: lambda one: ("collections:Counter", dict(one)),
    collections.defaultdict: lambda one: (
        "collections:defaultdict",
        one.default_factory,
        dict(one),
    ),
    functools.partial: lambda one: ("_host:partial", one.func, one.args, (*one.keywords.items(),)),
    functools.cached_property: lambda one: ("functools:cached_property", one.func),
    type(functools.cache(len)): lambda one: ("functools:cache", one.__wrapped__),
    np.memmap: lambda one: ("numpy:asarray", np.asarray(one)),
    np.vectorize: _vectorized,
}

# An instance of one of these always gives the same recipe.
IMMUTABLE = (Recipe, Function, np.dtype, range, slice, frozenset)


def _strategy_for(cls: type) -> Strategy:
    if cls in _EXACT:
        return _EXACT[cls]
    if issubclass(cls, np.dtype):
        return _dtype
    if cls.__module__.startswith("numpy.random") and (recipe := _generators.recipe_for(cls)):
        return recipe
    if of_pytorch := _torch.strategy_for(cls):
        return of_pytorch
    if cls is getattr(sys.modules.get("argparse"), "Namespace", None):
        return ()
    if not _classes.can_outline(cls):
        is_nameable = "__call__" in dir(cls) or cls.__module__.endswith("_index_tricks_impl")
        return True if is_nameable else None
    if issubclass(cls, enum.Enum):
        return lambda member: ("builtins:getattr", cls, member.name)
    if _classes.is_named_tuple(cls):
        return lambda one: ("_host:named_tuple", cls, tuple(one))
    if all(base in _STATELESS or _classes.can_outline(base) for base in cls.__mro__):
        attributes = [entry for base in cls.__mro__ for entry in vars(base).items()]
        return tuple(name for name, one in attributes if type(one) is types.MemberDescriptorType)
    return None


class _Strategies(dict[type, Strategy]):
    def __missing__(self, cls: type) -> Strategy:
        if len(self) >= _MAX_CLASSES:
            self.clear()
        return self.setdefault(cls, _strategy_for(cls))


STRATEGIES = _Strategies()


def for_long_list(items: list[Any]) -> Parts | None:
    """Numbers of one type cross as an array, so that their count is no part of the code."""
    kinds = set(map(type, items))
    kind = kinds.pop()
    if kinds or not (kind in (int, float) or issubclass(kind, np.number)):
        return None
    try:
        elements = np.array(items, np.int64 if kind is int else kind)
    except OverflowError:
        return None
    return "_host:python_numbers" if kind in (int, float) else "builtins:list", elements


def restore(target: Any, contents: Any) -> None:
    """Gives an object the contents that a call has left in it."""
    if contents is None and not isinstance(target, types.CellType):
        return
    if isinstance(target, list):
        target[:] = contents
    elif isinstance(target, dict):
        target.clear()
        for key, value in contents.items():
            target[key] = value
    elif isinstance(target, set | collections.deque):
        target.clear()
        (target.update if isinstance(target, set) else target.extend)(contents)
    elif isinstance(target, types.CellType):
        target.cell_contents = contents
    elif isinstance(target, Memory):
        target.elements[:] = contents[: len(target.elements)]
    elif type(target).__module__.startswith("numpy.random"):
        _generators.restore(target, contents)
    elif _torch.strategy_for(type(target)):
        _torch.restore(target, contents)
    else:
        set_attributes(target, contents)


def set_attributes(instance: object, attributes: dict[str, Any]) -> None:
    """Leaves an instance with just these, and runs none of its code."""
    slots = typing.cast(tuple[str, ...], STRATEGIES[type(instance)] or ())
    for name in slots:
        descriptor = getattr(type(instance), name)
        descriptor.__set__(instance, attributes.get(name))
        if name not in attributes:
            descriptor.__delete__(instance)
    if type(instance).__dictoffset__ != 0:
        namespace = object.__getattribute__(instance, "__dict__")
        for name in namespace.keys() - attributes.keys():
            del namespace[name]
        namespace.update(entry for entry in attributes.items() if entry[0] not in slots)
