"""Modules and parameters. Nothing is registered: parts are found among the attributes."""

from collections import OrderedDict, namedtuple

import _gnomon as _g

import torch
from torch import _absent
from torch._arguments import require_shape
from torch._tensor import Tensor


class _Variable(Tensor):
    """Unlike other tensors it is an instance, whose first attribute is its array."""

    __name__ = "Tensor"

    requires_grad = True

    @property
    def data(self):
        return self.detach()

    @data.setter
    def data(self, value):
        # `p.data -= step` has written through the view already.
        if not _g.shares_buffer(self, value):
            self._array = _g.unwrapped(value)
        elif value.shape != self.shape:
            _g.unsupported("a parameter that becomes a part of itself")

    def _contents(self):
        return self._array, self.requires_grad


class Parameter(_Variable):
    def __new__(cls, data=None, requires_grad=True):
        data = torch.empty(0) if data is None else data
        _g.require(_g.is_tensor(data), "type-mismatch", "a parameter cannot be {}", data)
        parameter = _g.instance(cls)
        parameter._array = _g.unwrapped(data)
        if requires_grad is True:
            message = "{} cannot have a gradient, since it holds no floats"
            _g.require(_g.is_inexact(parameter._array), "type-mismatch", message, data)
        else:
            parameter.requires_grad = requires_grad
        return parameter

    def __copy__(self):
        return Parameter(self.detach(), self.requires_grad)

    def __deepcopy__(self, memo):
        return Parameter(self.detach().clone(), self.requires_grad)


def _substituted(variables, tensors, call):
    """Makes the call while the variables hold other elements. Those that are tied stay so."""
    arrays = [variable._array for variable in variables]
    for variable, tensor in zip(variables, tensors):
        variable._array = _g.unwrapped(tensor)
    result = call()
    for variable, array in zip(variables, arrays):
        variable._array = array
    return result


def _each(items, unlisted=()):
    """A generator that holds no module, so that unknown code that is given it changes none."""
    yield from items
    yield from unlisted


def _is_buffer(value):
    """What has a buffer's name may since have been deleted, or replaced by a parameter."""
    return _g.is_unknown(value) or not (value is None or isinstance(value, Parameter))


def _joined(prefix, name):
    return name if prefix == "" else _g.join_strings(".", (prefix, name))


def _collect_modules(found, module, prefix):
    _g.append(found, (prefix, module))
    for name, child in module._children():
        if not _g.is_unknown(child):
            _collect_modules(found, child, _joined(prefix, name))


_IncompatibleKeys = namedtuple("_IncompatibleKeys", "missing_keys unexpected_keys")


def _load(entries, state, strict):
    missing = []
    for name, tensor in entries:
        if name in state:
            require_shape(_g.elements(state[name]), tensor.shape, "`" + name + "`")
            tensor.copy_(state[name])
        # Old states lack this counter.
        elif name.rpartition(".")[2] != "num_batches_tracked":
            _g.require(not strict, "missing-key", "the state has no '{}'", name)
            missing.append(name)
    own = dict(entries)
    for name in state if strict else ():
        _g.require(name in own, "bad-value", "the module has no '{}'", name)
    if strict:
        return _IncompatibleKeys([], [])
    return _IncompatibleKeys(missing, [name for name in state if name not in own])


class Module:
    __incomplete__ = _absent.OF_MODULE

    # Pairs of a name and whether it belongs in the state.
    _buffer_names = ()

    def __new__(cls, /, *args, **kwargs):
        module = _g.instance(cls)
        _g.store_attribute(module, "training", True)
        return module

    def __init__(self):
        pass

    def __call__(self, /, *args, **kwargs):
        return self.forward(*args, **kwargs)

    def forward(self, *args, **kwargs):
        _g.require(False, "no-attribute", "{} has no `forward`", self)

    def __repr__(self):
        return type(self).__name__ + "()" if _g.only_checks() else _g.unsupported("a module's text")

    def extra_repr(self):
        return ""

    def add_module(self, name, module):
        setattr(self, name, module)

    register_module = add_module
    register_parameter = add_module

    def register_buffer(self, name, tensor, persistent=True):
        if (name, persistent) not in self._buffer_names:
            self._buffer_names = tuple({**dict(self._buffer_names), name: persistent}.items())
        if not _g.is_unknown(tensor) and isinstance(tensor, Parameter):
            tensor = _g.tensor(tensor._array)
        _g.store_attribute(self, name, tensor)

    def get_submodule(self, target):
        for name in target.split(".") if target else ():
            self = dict(self._children())[name]
        return self

    def _children(self):
        return _g.members(self, Module)

    def _own_parameters(self):
        return _g.members(self, Parameter)

    def _own_buffers(self, all_of_them=True):
        kept = [name for name, is_kept in self._buffer_names if is_kept or all_of_them]
        found = [(name, getattr(self, name, None)) for name in kept]
        return [pair for pair in found if _is_buffer(pair[1])]

    def _tree(self, prefix="", recurse=True):
        if not recurse:
            return ((prefix, self),)
        found = []
        _collect_modules(found, self, prefix)
        return found

    def _unlisted(self, recurse=True):
        """Unknown if the tree may have more parts than those that are found; or else empty."""
        for _, module in self._tree("", recurse):
            if _g.is_unknown(more := _g.unlisted_members(module)):
                return more
        return ()

    def named_children(self):
        return _each(_g.distinct(self._children()), self._unlisted(False))

    def children(self):
        return _each([child for _, child in _g.distinct(self._children())], self._unlisted(False))

    def named_modules(self, memo=None, prefix=""):
        return _each(_g.distinct(self._tree(prefix)), self._unlisted())

    def modules(self):
        return _each([module for _, module in _g.distinct(self._tree())], self._unlisted())

    def _named_parameters(self, prefix, recurse):
        tree = self._tree(prefix, recurse)
        return [(_joined(at, name), p) for at, m in tree for name, p in m._own_parameters()]

    # These leave out what is unlisted, so that an optimizer knows the parameters that are found.
    def named_parameters(self, prefix="", recurse=True, remove_duplicate=True):
        found = self._named_parameters(prefix, recurse)
        return _each(_g.distinct(found) if remove_duplicate else found)

    def parameters(self, recurse=True):
        return _each([p for _, p in _g.distinct(self._named_parameters("", recurse))])

    def _named_buffers(self, prefix, recurse):
        tree = _g.distinct(self._tree(prefix, recurse))
        found = []
        for at, module in tree:
            for name, buffer in module._own_buffers():
                if _g.is_unknown(buffer) or not any([_g.is_same(buffer, b) for _, b in found]):
                    found.append((_joined(at, name), buffer))
        return found

    def named_buffers(self, prefix="", recurse=True):
        return _each(self._named_buffers(prefix, recurse), self._unlisted(recurse))

    def buffers(self, recurse=True):
        return _each([b for _, b in self._named_buffers("", recurse)], self._unlisted(recurse))

    def _state(self):
        return [
            (_joined(at, name), tensor.detach())
            for at, module in self._tree()
            for name, tensor in (*module._own_parameters(), *module._own_buffers(False))
        ]

    def _is_plain(self, *hooks):
        """Whether no module in the tree has one of these methods, which PyTorch would call."""
        return not any([_g.class_has(type(m), hook) for _, m in self._tree() for hook in hooks])

    def state_dict(self):
        if not self._is_plain("_save_to_state_dict", "get_extra_state"):
            return _g.unsupported("a module that saves its state in its own way")
        unlisted = self._unlisted()
        return unlisted if _g.is_unknown(unlisted) else OrderedDict(self._state())

    def load_state_dict(self, state_dict, strict=True):
        if not self._is_plain("_load_from_state_dict", "set_extra_state"):
            return _g.unsupported("a module that loads its state in its own way", self)
        unlisted = self._unlisted()
        if _g.is_unknown(unlisted):
            _load(self._state(), state_dict, False)
            return unlisted
        return _load(self._state(), state_dict, strict)

    def apply(self, fn):
        for _, child in _g.distinct(self._children()):
            child.apply(fn)
        fn(self)
        return self

    def train(self, mode=True):
        self.training = mode
        for _, child in self._children():
            child.train(mode)
        return self

    def eval(self):
        return self.train(False)

    def requires_grad_(self, requires_grad=True):
        for parameter in self.parameters():
            parameter.requires_grad = requires_grad
        return self

    def _variables(self):
        """What a gradient with respect to the module is taken of."""
        return {name: p for name, p in self.named_parameters() if p.requires_grad}

    def _call_with_variables(self, tensors, call):
        return _substituted(_g.values(self._variables()), _g.values(tensors), call)

    def zero_grad(self, set_to_none=True):
        pass

    def to(self, *args, dtype=None, device=None, non_blocking=False, memory_format=None):
        for target in args:
            if _g.is_unknown(target):
                continue
            if type(target) is torch.dtype or target is float or _g.is_tensor(target):
                dtype = target.dtype if _g.is_tensor(target) else target
        if dtype is None:
            return self
        if not self._is_plain("_apply"):
            return _g.unsupported("a module that converts its tensors in its own way", self)
        for parameter in self.parameters():
            if parameter.is_floating_point():
                parameter._array = _g.unwrapped(parameter.to(dtype=dtype))
        for module in self.modules():
            for name, buffer in module._own_buffers():
                if buffer.is_floating_point():
                    _g.store_attribute(module, name, buffer.to(dtype=dtype))
        return self

    def cpu(self, device=None):
        return self

    cuda = cpu
    share_memory = cpu

    def half(self):
        return self.to(torch.float16)

    def float(self):
        return self.to(torch.float32)

    def double(self):
        return self.to(torch.float64)


class _Layer(Module):
    """One of PyTorch's own, which may have attributes that its definition here does not need."""

    __incomplete__ = _absent.OF_LAYERS
