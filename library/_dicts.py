"""Dicts, and the mappings that stand for their subclasses.

The keys of the interpreter's own dicts are constants. If a program needs others, inference starts
over, and the dicts that the program makes are hash tables.
"""

import _gnomon as _g
from _tables import _exact, _Table


class dict(_Builtin):
    __incomplete__ = ""

    def __new__(cls, entries=(), /, **named):
        made = _HashDict() if _g.hashes_keys() and len(named) == 0 else {}
        made.update(entries, **named)
        return made

    def _snapshot(self):
        return _g.keys(self)

    def _remove(self, key):
        _g.remove_entry(self, _g.find_key(self, key))

    def _missing(self, key):
        return self[key]

    def __contains__(self, key):
        if _g.is_constant(key):
            return _g.find_key(self, key) >= 0
        return _exact(_hashable(key)) in _exact(_g.keys(self))

    def __getitem__(self, key):
        return self[key]

    def __setitem__(self, key, value):
        self[key] = value

    def __delitem__(self, key):
        self.pop(key)

    def __eq__(self, other):
        if not isinstance(other, dict):
            return NotImplemented
        if len(self) != len(other):
            return False
        return all(key in other and _is_equal(self[key], other[key]) for key in self)

    def __iter__(self):
        keys = self._snapshot()
        for key in keys:
            yield key
            if len(self) != len(keys):
                raise RuntimeError("dictionary changed size during iteration")

    def __reversed__(self):
        return iter(self._snapshot()[::-1])

    def __len__(self):
        return len(self._snapshot())

    def __or__(self, other):
        if not isinstance(other, dict):
            return NotImplemented
        merged = self.copy()
        merged.update(other)
        return merged

    def __ior__(self, other):
        self.update(other)
        return self

    def __repr__(self):
        return "{" + ", ".join(f"{key!r}: {self[key]!r}" for key in self) + "}"

    def clear(self):
        for key in self._snapshot():
            self._remove(key)

    def copy(self):
        return {**self}

    def get(self, key, default=None, /):
        return self[key] if key in self else default

    def items(self):
        return _g.record(_DictView, self, 2)

    def keys(self):
        return _g.record(_DictView, self, 0)

    def values(self):
        return _g.record(_DictView, self, 1)

    def pop(self, key, default=_MISSING, /):
        if key not in self:
            return self._missing(key) if default is _MISSING else default
        value = self[key]
        self._remove(key)
        return value

    def popitem(self):
        if len(self) == 0:
            raise KeyError("the dictionary is empty")
        key = self._snapshot()[-1]
        return key, self.pop(key)

    def setdefault(self, key, default=None, /):
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, entries=(), /, **named):
        if isinstance(entries, dict):
            for key in entries._snapshot():
                self[key] = entries[key]
        elif _has_method(entries, "keys"):
            for key in entries.keys():
                self[key] = entries[key]
        else:
            for key, value in entries:
                self[key] = value
        for key in _g.keys(named):
            self[key] = named[key]

    @classmethod
    def fromkeys(cls, keys, value=None, /):
        made = cls()
        for key in keys:
            made[key] = value
        return made


def _plain_dict(entries):
    made = {}
    made.update(entries)
    return made


def _hashable(key):
    _g.require(not _may_be_column(key), "unsupported", _COLUMN_AS_TUPLE)
    is_mutable = isinstance(key, (list, dict, set)) or _g.is_array(key)
    _g.require(not is_mutable, "type-mismatch", "{} cannot be hashed", key)
    return key


def _look_up(entries, key):
    """`entries[key]`, for a key that is known only at run time."""
    _hashable(key)
    for known in _g.keys(entries):
        if _exact(known) == _exact(key):
            return entries[known]
    raise KeyError("the dict has no such key")


class _DictView(_Builtin):
    """The parts are the dict, and 0 for its keys, 1 for its values or 2 for both."""

    __name__ = "dict view"

    def _at(self, key):
        entries, which = _g.part(self, 0), _g.part(self, 1)
        return key if which == 0 else entries[key] if which == 1 else (key, entries[key])

    def _snapshot(self):
        return [self._at(key) for key in _g.part(self, 0)._snapshot()]

    def __iter__(self):
        for key in _g.part(self, 0):
            yield self._at(key)

    def __reversed__(self):
        for key in reversed(_g.part(self, 0)):
            yield self._at(key)

    def __len__(self):
        return len(_g.part(self, 0))

    def __repr__(self):
        return ("dict_keys", "dict_values", "dict_items")[_g.part(self, 1)] + f"({list(self)})"

    def _as_set(self):
        return _g.unsupported("this use of a dict's values") if _g.part(self, 1) else set(self)

    def __eq__(self, other):
        return self._as_set() == (other._as_set() if type(other) is _DictView else other)

    def __and__(self, other):
        return self._as_set().intersection(other)

    def __or__(self, other):
        return self._as_set().union(other)

    def __sub__(self, other):
        return self._as_set().difference(other)

    def __rsub__(self, other):
        return set(other) - self._as_set()

    __rand__ = __and__
    __ror__ = __or__


class _Mapping(dict):
    """A subclass of `dict` is an instance that keeps a plain one in `_entries`."""

    __new__ = object.__new__

    def __init__(self, entries=(), /, **named):
        self._entries = dict(entries, **named)

    def _snapshot(self):
        return self._entries._snapshot()

    def _remove(self, key):
        self._entries._remove(key)

    def _missing(self, key):
        return self._entries[key]

    def __len__(self):
        return len(self._entries)

    def __contains__(self, key):
        return key in self._entries

    def __getitem__(self, key):
        return self._entries[key]

    def __setitem__(self, key, value):
        self._entries[key] = value

    def __ror__(self, other):
        return type(self)(other) | self if isinstance(other, dict) else NotImplemented

    def copy(self):
        return type(self)(self)


class _HashDict(dict):
    __name__ = "dict"
    __new__ = object.__new__

    def __init__(self):
        self._table, self._values = _Table(), []

    def _find(self, key):
        return _g.dispatch(self._find_form, key)

    def _find_form(self, key):
        is_name = type(key) is str
        if is_name and not _g.is_constant(key):
            return _g.needs_constant("a string")
        is_known = _g.is_constant(_hashable(key)) or _g.is_tensor(key)
        if is_known and _g.has_elements(self._table.keys):
            return self._table.find(key)
        self._table.loosen(key)
        _g.loosen(self._values)
        return _g.call_outlined(_Table.find, self._table, key)

    def _snapshot(self):
        return self._table.keys.copy()

    def _remove(self, key):
        position = self._find(key)
        self._table.remove_in_order(position)
        self._values.pop(position)

    def __len__(self):
        return len(self._values)

    def __contains__(self, key):
        return self._find(key) >= 0

    def __getitem__(self, key):
        position = self._find(key)
        if position < 0:
            raise KeyError(key)
        return self._values[position]

    def __setitem__(self, key, value):
        position = self._find(key)
        if position >= 0:
            self._values[position] = value
        else:
            self._table.keys.append(key)
            self._values.append(value)

    def __ror__(self, other):
        return dict(other) | self if isinstance(other, dict) else NotImplemented

    def clear(self):
        self._table, self._values = _Table(), []

    def copy(self):
        return dict(self)


class _Attributes(_Mapping):
    """An instance's `__dict__`."""

    __name__ = "dict"

    def __init__(self, owner):
        self._owner = owner

    def _snapshot(self):
        return _g.attribute_names(self._owner)

    def _remove(self, key):
        _g.delete_attribute(self._owner, key)

    def _missing(self, key):
        return self[key]

    def __len__(self):
        return len(self._snapshot())

    def __contains__(self, key):
        return key in self._snapshot()

    def __getitem__(self, key):
        return _plain_dict(zip(_g.keys(self._owner), _g.values(self._owner)))[key]

    def __setitem__(self, key, value):
        _g.store_attribute(self._owner, key, value)

    def __ror__(self, other):
        return other | self.copy()

    def copy(self):
        return {**self}
