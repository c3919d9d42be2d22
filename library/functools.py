"""The `functools` module."""

import _gnomon as _g
from _tables import _Table

_ABSENT = """
    GenericAlias RLock WRAPPER_ASSIGNMENTS WRAPPER_UPDATES get_cache_token namedtuple partialmethod
    recursive_repr singledispatch singledispatchmethod update_wrapper
"""


def reduce(function, iterable, initial=_MISSING, /):
    if initial is not _MISSING:
        for item in iterable:
            initial = function(initial, item)
        return initial
    if _is_indexed(iterable) and len(iterable) > 0:
        return reduce(function, iterable[1:], iterable[0])
    total = ()
    for item in iterable:
        total = _g.dispatch(_reduced, total, item, function)
    if len(total) == 0:
        raise TypeError("reduce() of empty iterable with no initial value")
    return total[0]


def _reduced(total, item, function):
    return (function(total[0], item) if total else item,)


class partial(_Builtin):
    """The keywords are kept as pairs, so that it is static if its arguments are."""

    func = _part(0)
    args = _part(1)

    def __new__(cls, func, /, *args, **keywords):
        return _g.record(cls, func, args, tuple(keywords.items()))

    @property
    def keywords(self):
        return _Keywords(_g.part(self, 2))

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**dict(_g.part(self, 2)), **keywords})


class _Keywords(_Mapping):
    """A copy of the keywords of a `partial`, in which a write would be lost."""

    __name__ = "dict"

    def _remove(self, key):
        return _g.unsupported("a change to the keywords of a `partial`")

    def __setitem__(self, key, value):
        return self._remove(key)

    def __ror__(self, other):
        return other | self.copy()

    def copy(self):
        return dict(self)


class _Wrapper(_Method):
    __wrapped__ = _part(1)

    @property
    def __name__(self):
        return self.__wrapped__.__name__


def wraps(wrapped):
    return _g.bind(_wrap, wrapped)


def _wrap(wrapped, wrapper):
    return _g.record(_Wrapper, wrapper, wrapped)


def lru_cache(maxsize=128, typed=False):
    if callable(maxsize):
        return _Cached(maxsize, typed)
    if maxsize is not None and maxsize <= 0:
        return lambda function: function
    return partial(_Cached, typed=typed)


def cache(user_function, /):
    return _Cached(user_function, False)


class _Cached(_Builtin):
    """A function with a cache from which nothing is evicted."""

    __incomplete__ = "cache_info cache_parameters"

    def __init__(self, function, typed):
        self.__wrapped__, self._is_typed, self._depth = function, typed, 0
        self.cache_clear()

    @property
    def __name__(self):
        return self.__wrapped__.__name__

    def __get__(self, instance, owner):
        return self if instance is None else _g.bind(self, instance)

    def __call__(self, /, *args, **kwargs):
        values = (*args, *kwargs.values())
        if not _is_plain_key(values):
            return _g.unsupported("a cached function of such arguments", values)
        # Python tells `f(1)` from `f(1.0)` even when the cache is not typed.
        is_lone_int = len(args) == len(values) == 1 and type(args[0]) is int
        types = tuple(type(value) for value in values) if self._is_typed else is_lone_int
        key = values, _g.keys(kwargs), types
        self._loosen(key)
        position = _g.call_outlined(_Table.find, self._table, key)
        has_floats = _has_floats(values)
        if position >= 0:
            # A recursion is trusted to hand its floats down.
            if has_floats and self._depth == 0:
                zero = _underivable_zero(_total(values) + _total(self._table.keys[position][0]))
                return _less(self._results[position], zero)
            return self._results[position]
        self._loosen(key)
        self._depth += has_floats
        result = self.__wrapped__(*args, **kwargs)
        self._depth -= has_floats
        self._table.keys.append(key)
        self._results.append(result)
        return result

    def _loosen(self, key):
        self._table.loosen(key)
        _g.loosen(self._results)

    def cache_clear(self):
        self._table, self._results = _Table(), []


def _is_plain_key(value):
    if isinstance(_hashable(value), tuple):
        return all(_is_plain_key(part) for part in value)
    return _g.is_number(value) or type(value) is str or _g.is_constant(value)


def _has_floats(value):
    if isinstance(value, tuple):
        return any(_has_floats(part) for part in value)
    return _g.is_inexact(value)


def _total(value):
    """A float that depends on each of those in a key."""
    return _g.dispatch(_total_of_form, value)


def _total_of_form(value):
    total = float(value.real) if _g.is_inexact(value) else 0.0
    for part in value if isinstance(value, tuple) else ():
        total += _total(part)
    return total


def _underivable_zero(x):
    """Equal floats may have unlike derivatives, and an entry has only those of the first call."""
    zero, cotangent = _g.variable(0.0), _g.variable(0.0)
    return _g.item(_g.with_rule(_refuse, (), (_g.variable(x),), (zero,), (cotangent,))[0])


def _refuse(context, inputs, outputs, cotangents):
    message = "Gnomon cannot differentiate a cached result in a float among its arguments"
    # It must not be known to fail, or it would be reported even if no derivative came this way.
    _g.require(_g.variable(0.0) > 0, "unsupported", message)
    return (_g.variable(0.0),)


def _less(result, zero):
    return _g.dispatch(_form_less, result, zero)


def _form_less(result, zero):
    if isinstance(result, tuple):
        return _g.tuple([_less(part, zero) for part in result], type(result))
    return result - zero if _g.is_inexact(result) else result


class cached_property(_Builtin):
    func = _part(0)

    def __new__(cls, func):
        return _g.record(cls, func)

    def __get__(self, instance, owner):
        if instance is None:
            return self
        value = self.func(instance)
        _g.store_attribute(instance, self.func.__name__, value)
        return value


def total_ordering(cls):
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    given = [name for name in names if _g.class_has(cls, name)]
    _g.require(len(given) > 0, "bad-value", "{} defines no ordering", cls)
    for name in names:
        if name not in given:
            _g.define(cls, name, _as_method(partial(_derived_order, given[0], name)))
    return cls


def _derived_order(root, name, self, other):
    holds = getattr(self, root)(other)
    if holds is NotImplemented:
        return holds
    root_is_strict, is_strict = root[3] == "t", name[3] == "t"
    if root[2] != name[2]:
        holds, root_is_strict = not holds, not root_is_strict
    if root_is_strict == is_strict:
        return holds
    return (holds and self != other) if is_strict else (holds or self == other)


class _ComparedKey(_Builtin):
    obj = _part(1)

    def __lt__(self, other):
        return _g.part(self, 0)(self.obj, other.obj) < 0

    def __gt__(self, other):
        return _g.part(self, 0)(self.obj, other.obj) > 0

    def __eq__(self, other):
        return _g.part(self, 0)(self.obj, other.obj) == 0


def cmp_to_key(mycmp):
    return partial(_g.record, _ComparedKey, mycmp)
