"""Modules that hold others."""

from collections import OrderedDict

import _gnomon as _g

from torch.nn._module import Module, Parameter

# So many of a list's items are also attributes, named by their positions.
_NUMBERED_ATTRIBUTES = 128


def _require_module(module):
    is_module = module is None or _g.inherits(_g.type(module), Module)
    _g.require(is_module, "type-mismatch", "{} is not a module", module)


def _is_module(value):
    return not _g.is_unknown(value) and isinstance(value, Module)


def _numbered(items):
    return [(_g.format(i, "", False), items[i]) for i in _g.unrolled(len(items))]


class _Keyed(Module):
    """Its parts are attributes, whose names it lists in order. `del` leaves a name listed."""

    __incomplete__ = "__delitem__ __iadd__ __imul__ __mul__ __rmul__ clear copy get insert pop"

    _names = ()

    def __setattr__(self, name, value):
        if _is_module(value):
            return self.add_module(name, value)
        _g.assign_attribute(self, name, value)

    def add_module(self, name, module):
        if name not in self._names:
            _g.store_attribute(self, "_names", (*self._names, name))
        elif name not in _g.attribute_names(self):
            _g.store_attribute(self, "_names", (*self._present(), name))
        _g.store_attribute(self, name, module)

    def _present(self):
        bound = _g.attribute_names(self)
        return [name for name in self._names if name in bound]

    def _items(self):
        return [(name, getattr(self, name)) for name in self._present()]

    def _values(self):
        return [getattr(self, name) for name in self._present()]

    def __len__(self):
        return len(self._present())


class Sequential(_Keyed):
    def __init__(self, *args):
        is_named = len(args) == 1 and not _g.is_unknown(args[0]) and isinstance(args[0], dict)
        names = ()
        for name, module in args[0].items() if is_named else _numbered(args):
            _require_module(module)
            _g.store_attribute(self, name, module)
            names = (*names, name)
        _g.store_attribute(self, "_names", names)

    def forward(self, input):
        for name in self._present():
            input = _g.call_layer(_g.get_attribute(self, name), name, input)
        return input

    def __iter__(self):
        yield from self._values()

    def __getitem__(self, index):
        if type(index) is slice:
            return Sequential(dict(self._items()[index]))
        return self._values()[index]

    def __setitem__(self, index, module):
        self.add_module(self._present()[index], module)

    def __add__(self, other):
        return Sequential(*self, *other)

    def append(self, module):
        self.add_module(str(len(self)), module)
        return self

    def extend(self, modules):
        for module in modules:
            self.append(module)
        return self


def _item_named(name, self):
    items = dict(self._items())
    return items[name] if name in items else _g.unsupported("an item that the list lacks")


def _set_item_named(name, self, value):
    self._put(name, value)


def _with_numbered_attributes(cls):
    """`__getattr__` would do, but then `hasattr(module, "weight")` could not be decided."""
    for position in _g.unrolled(_NUMBERED_ATTRIBUTES):
        name = _g.format(position, "", False)
        _g.define(cls, name, property(_g.bind(_item_named, name), _g.bind(_set_item_named, name)))
    return cls


@_with_numbered_attributes
class _Listed(Module):
    """Its parts are in a list, whose length need not be a constant."""

    # Pairs of a position and a name, for the items that are not named by their positions.
    _names = ()

    def __init__(self, modules=None):
        self._list = []
        if modules is not None:
            self.extend(modules)

    def _items(self):
        items = _numbered(self._list)
        for position, name in self._names:
            items[position] = (name, self._list[position])
        return items

    def _put(self, name, value):
        names, value = [key for key, _ in self._items()], self._accepted(value)
        if name in names:
            self._list[names.index(name)] = value
        else:
            self._names = (*self._names, (len(names), name))
            _g.append(self._list, value)
        if not _g.class_has(_Listed, name):
            _g.store_attribute(self, name, value)

    def append(self, module):
        return self.extend((module,))

    def extend(self, modules):
        for module in modules:
            _g.append(self._list, self._accepted(module))
        return self

    __iadd__ = extend

    def insert(self, index, module):
        self._list.insert(index, self._accepted(module))

    def pop(self, key):
        self._names = ()
        return self._list.pop(key)

    def __len__(self):
        return len(self._list)

    def __iter__(self):
        yield from self._list

    def __reversed__(self):
        return reversed(self._list)

    def __getitem__(self, index):
        return type(self)(self._list[index]) if type(index) is slice else self._list[index]

    def __setitem__(self, index, module):
        self._list[index] = self._accepted(module)

    def __add__(self, other):
        return type(self)([*self, *other])


class ModuleList(_Listed):
    def _accepted(self, module):
        _require_module(module)
        return module

    def _children(self):
        return [pair for pair in self._items() if pair[1] is not None]

    def __setattr__(self, name, value):
        if _is_module(value) or name in [key for _, key in self._names]:
            return self._put(name, value)
        _g.assign_attribute(self, name, value)

    def add_module(self, name, module):
        self._put(name, module)

    register_module = add_module


def _as_parameter(value):
    return value if isinstance(value, Parameter) else Parameter(value)


class ParameterList(_Listed):
    def _accepted(self, value):
        return _as_parameter(value)

    def _own_parameters(self):
        return self._items()


class _Mapped(_Keyed):
    def __init__(self, modules=None):
        if modules is not None:
            self.update(modules)

    def update(self, modules):
        is_mapping = isinstance(modules, (dict, _Mapped))
        for name, module in modules.items() if is_mapping else modules:
            self[name] = module

    def __getitem__(self, key):
        _g.require(key in self, "missing-key", "{} has no key '{}'", self, key)
        return getattr(self, key)

    def __contains__(self, key):
        return key in self._names and key in _g.attribute_names(self)

    def __iter__(self):
        return iter(self._present())

    def keys(self):
        return dict(self._items()).keys()

    def values(self):
        return self._values()

    def items(self):
        return self._items()


class ModuleDict(_Mapped):
    def __setitem__(self, key, module):
        _require_module(module)
        self.add_module(key, module)


class ParameterDict(_Mapped):
    def update(self, parameters):
        if isinstance(parameters, dict) and not isinstance(parameters, OrderedDict):
            parameters = [(key, parameters[key]) for key in sorted(parameters)]
        super().update(parameters)

    def __setitem__(self, key, value):
        self.add_module(key, _as_parameter(value))
