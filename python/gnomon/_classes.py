"""Describes a live class, leaving out what Python generated for it, which has no source."""

import abc
import dataclasses
import enum
import inspect
import types
import typing
from typing import Any, NamedTuple

from ._reflection import Recipe, is_library_module

_METACLASSES = (type, abc.ABCMeta, enum.EnumMeta, type(typing.Protocol))
_IS_HEAP_TYPE = 1 << 9
_IS_IMMUTABLE = 1 << 8
# What only serves to make the class or to describe it.
_BOOKKEEPING = frozenset(
    """
    __abstractmethods__ __annotations__ __annotations_cache__ __annotate_func__
    __dataclass_fields__ __dataclass_params__ __dict__ __firstlineno__ __init_subclass__
    __orig_bases__ __parameters__ __protocol_attrs__ __slotnames__ __static_attributes__
    __subclasshook__ __type_params__ __weakref__ _abc_impl _is_protocol
    """.split()
)
_OF_NAMED_TUPLES = frozenset(
    """
    __getnewargs__ __match_args__ __new__ __replace__ __repr__ _asdict _field_defaults _make
    _replace
    """.split()
)


class Outline(NamedTuple):
    bases: tuple[object, ...]
    names: list[str]  # Of the attributes that each call reads from the class.
    constants: dict[str, object]
    decorator: Recipe | None


def can_outline(cls: type) -> bool:
    is_python = cls.__flags__ & (_IS_HEAP_TYPE | _IS_IMMUTABLE) == _IS_HEAP_TYPE
    return is_python and type(cls) in _METACLASSES and not is_library_module(cls.__module__)


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def outline(cls: Any) -> Outline:
    own = vars(cls)
    names = [
        name
        for name, value in own.items()
        if name not in _BOOKKEEPING and not isinstance(value, types.MemberDescriptorType)
    ]
    bases, decorator = cls.__bases__, None
    constants: dict[str, object] = {"__annotated__": (), "__qualname__": cls.__qualname__}
    if isinstance(own.get("__slots__"), list):
        constants["__slots__"] = tuple(own["__slots__"])
    if issubclass(cls, enum.Enum):
        constants.update((name, member.value) for name, member in cls.__members__.items())
        names = [name for name in names if _is_own_method(own[name])]
    elif "_fields" in own and is_named_tuple(cls):
        bases = (Recipe("_host:base_of_named_tuples"),)
        names = [name for name in names if name not in cls._fields]
        names = [
            name for name in names if name not in _OF_NAMED_TUPLES or _is_own_method(own[name])
        ]
        defaults = tuple(cls._field_defaults.values())
        decorator = Recipe("_host:with_fields", defaults if _is_constant(defaults) else ())
    elif "__dataclass_fields__" in own:
        generated = tuple(name for name in names if _is_generated(own[name]))
        names = [name for name in names if name not in generated]
        decorator = Recipe("_host:as_dataclass", _fields_of(cls), generated)
    names = [name for name in names if name not in constants]
    constants["__assigned__"] = tuple(getattr(cls, "__members__", ()))
    return Outline(bases, names, constants, decorator)


def _is_generated(value: object) -> bool:
    if not isinstance(value, types.FunctionType):
        return False
    code = inspect.unwrap(value).__code__
    return code.co_filename == "<string>" and not code.co_qualname.startswith(
        value.__qualname__.rpartition(".")[0] + "."
    )


def _is_own_method(value: object) -> bool:
    function = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
    return (
        isinstance(function, types.FunctionType)
        and not is_library_module(function.__globals__.get("__name__"))
        and not str(function.__globals__.get("__name__")).startswith("namedtuple_")
    )


def _is_constant(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_constant, value))
    if isinstance(value, types.FunctionType):
        return value.__closure__ is None and _is_constant(value.__defaults__)
    is_literal = type(value) in (type(None), bool, int, float, str)
    return is_literal or isinstance(value, type | enum.Enum | types.BuiltinFunctionType)


def _fields_of(cls: Any) -> tuple[object, ...]:
    """For each field: its name, (its default), (its factory), and its options."""
    stored = {field.name for field in dataclasses.fields(cls)}
    described = []
    for field in cls.__dataclass_fields__.values():
        if field._field_type.name == "_FIELD_CLASSVAR":
            continue
        default = () if field.default is dataclasses.MISSING else (field.default,)
        factory = () if field.default_factory is dataclasses.MISSING else (field.default_factory,)
        if not _is_constant(default + factory):
            default, factory = (), (Recipe("_host:lost_default", field.name),)
        options = field.init, field.repr, field.compare, field.kw_only is True
        described.append((field.name, default, factory, *options, field.name in stored))
    return tuple(described)
