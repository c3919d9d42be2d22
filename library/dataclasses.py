"""The `dataclasses` module. One set of methods serves every class, by reading its fields."""

import _gnomon as _g

_ABSENT = """
    FrozenInstanceError FunctionType GenericAlias abc copy functools inspect itertools keyword
    make_dataclass re sys types
"""

MISSING = _MISSING


class InitVar: ...


class KW_ONLY: ...


class Field(_Builtin):
    name = _part(0)
    default = _part(1)
    default_factory = _part(2)
    init = _part(3)
    repr = _part(4)
    compare = _part(5)
    kw_only = _part(6)
    _is_stored = _part(7)

    def _named(self, name, kw_only, is_stored):
        kw_only = kw_only if self.kw_only is MISSING else self.kw_only
        options = (self.default, self.default_factory, self.init, self.repr, self.compare, kw_only)
        return _g.record(Field, name, *options, is_stored)


def field(
    *,
    default=MISSING,
    default_factory=MISSING,
    init=True,
    repr=True,
    hash=None,
    compare=True,
    metadata=None,
    kw_only=MISSING,
):
    return _g.record(Field, None, default, default_factory, init, repr, compare, kw_only, True)


def dataclass(
    cls=None,
    /,
    *,
    init=True,
    repr=True,
    eq=True,
    order=False,
    unsafe_hash=False,
    frozen=False,
    match_args=True,
    kw_only=False,
    slots=False,
    weakref_slot=False,
):
    methods = (("__init__", _initialize),) * init + (("__repr__", _describe),) * repr
    methods += (("__eq__", _equal),) * eq + _ORDERINGS * order
    decorate = _g.bind(_decorate, (methods, frozen, match_args, kw_only))
    return decorate if cls is None else decorate(cls)


def _decorate(options, cls):
    methods, frozen, match_args, kw_only = options
    for name, annotation in cls.__annotated__:
        has_default = "ClassVar" not in annotation and _g.class_has(cls, name)
        if has_default and not _g.is_constant(_g.class_attribute(cls, name)):
            return _g.unsupported("a dataclass with a default that is mutable or a closure")
    found = _gather_fields(cls, kw_only)
    _g.define(cls, "_dataclass_fields", found)
    if methods and methods[0][0] == "__init__":
        _require_defaults_last(found)
    for name, method in methods:
        if not _g.class_defines(cls, name):
            _g.define(cls, name, _as_method(_g.bind(method, cls)))
    if frozen:
        _g.define(cls, "__setattr__", _as_method(_g.bind(_refuse_assignment, cls)))
    if match_args and not _g.class_defines(cls, "__match_args__"):
        _g.define(cls, "__match_args__", tuple(f.name for f in found if f.init and not f.kw_only))
    return cls


def _require_defaults_last(found):
    follows_default = False
    for f in found:
        if f.init and not f.kw_only:
            has_default = f.default is not MISSING or f.default_factory is not MISSING
            message = "the field `{}` has no default, but follows one that has"
            _g.require(has_default or not follows_default, "type-mismatch", message, f.name)
            follows_default = has_default


def _gather_fields(cls, kw_only):
    found = {}
    for base in cls.__mro__[:0:-1]:
        if _g.class_has(base, "_dataclass_fields"):
            for inherited in base._dataclass_fields:
                found[inherited.name] = inherited
    for name, annotation in cls.__annotated__:
        if "KW_ONLY" in annotation:
            kw_only = True
        elif "ClassVar" not in annotation:
            found[name] = _declared(cls, name)._named(name, kw_only, "InitVar" not in annotation)
    return tuple(found.values())


def _declared(cls, name):
    """The field that a class attribute asks for. Only its default stays in the class."""
    if not _g.class_has(cls, name):
        return field()
    value = _g.class_attribute(cls, name)
    if type(value) is not Field:
        return field(default=value)
    if value.default is MISSING:
        _g.undefine(cls, name)
    else:
        _g.define(cls, name, value.default)
    return value


def _initialize(cls, self, /, *args, **kwargs):
    declared = cls._dataclass_fields
    positional = tuple(f.name for f in declared if f.init and not f.kw_only)
    names = tuple(f.name for f in declared if f.init)
    given = _name_arguments(cls.__name__, positional, names, args, kwargs)
    passed_on = []
    for f in declared:
        if f.name in given:
            value = given[f.name]
        elif f.default_factory is not MISSING:
            value = f.default_factory()
        elif not f.init:
            continue
        else:
            _require_argument(f.default is not MISSING, cls.__name__, f.name)
            value = f.default
        if not f._is_stored:
            passed_on.append(value)
        elif _is_frozen(cls):
            _g.store_attribute(self, f.name, value)
        else:
            _g.set_attribute(self, f.name, value)
    if _g.class_has(cls, "__post_init__"):
        self.__post_init__(*passed_on)


def _is_frozen(cls):
    return type(_g.class_attribute(cls, "__setattr__")) is _Method


def _refuse_assignment(cls, self, name, value):
    is_free = type(self) is not cls and all(f.name != name for f in cls._dataclass_fields)
    _g.require(is_free, "no-attribute", "cannot assign to `{}`, because {} is frozen", name, self)
    _g.store_attribute(self, name, value)


def _describe(cls, self):
    shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(cls) if f.repr)
    return type(self).__qualname__ + "(" + ", ".join(shown) + ")"


def _compare(relation, cls, self, other):
    if type(other) is not type(self):
        return NotImplemented
    names = tuple(f.name for f in fields(cls) if f.compare)
    return relation(*(tuple(getattr(one, name) for name in names) for one in (self, other)))


_equal = _g.bind(_compare, lambda a, b: a == b)
_ORDERINGS = (
    ("__lt__", _g.bind(_compare, lambda a, b: a < b)),
    ("__le__", _g.bind(_compare, lambda a, b: a <= b)),
    ("__gt__", _g.bind(_compare, lambda a, b: a > b)),
    ("__ge__", _g.bind(_compare, lambda a, b: a >= b)),
)


def is_dataclass(obj):
    return _g.class_has(obj if type(obj) is type else type(obj), "_dataclass_fields")


def fields(class_or_instance):
    _g.require(
        is_dataclass(class_or_instance), "type-mismatch", "{} is no dataclass", class_or_instance
    )
    return tuple(f for f in class_or_instance._dataclass_fields if f._is_stored)


def replace(obj, /, **changes):
    return _g.dispatch(_g.bind(_replace, changes), obj)


def _replace(changes, obj):
    kept = {f.name: getattr(obj, f.name) for f in fields(obj) if f.init and f.name not in changes}
    return type(obj)(**kept, **changes)


def asdict(obj):
    return _g.dispatch(_as_dict, obj)


def astuple(obj):
    return _g.dispatch(_as_tuple, obj)


def _as_dict(obj):
    return {f.name: _converted(asdict, getattr(obj, f.name)) for f in fields(obj)}


def _as_tuple(obj):
    return tuple(_converted(astuple, getattr(obj, f.name)) for f in fields(obj))


def _converted(convert, value):
    from copy import deepcopy

    if type(value) is not type and is_dataclass(value):
        return convert(value)
    if type(value) is dict:
        return {key: _converted(convert, item) for key, item in value.items()}
    if not isinstance(value, (list, tuple)):
        return deepcopy(value)
    items = [_converted(convert, item) for item in value]
    return items if type(value) is list else _g.tuple(items, type(value))
