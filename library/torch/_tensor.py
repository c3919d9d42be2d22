"""The class of tensors: its operators and properties. The methods are in `_methods`."""

import _gnomon as _g
import numpy as np

import torch
from torch import _absent, _indexing, _pointwise
from torch._arguments import BOOL
from torch._dtypes import Size, device, dtype
from torch._results import arbitrary, arbitrary_number, store


def _operate(function, ufunc, tensor, other):
    if _g.is_tensor(other) or _g.is_number(other):
        return function(tensor, other)
    if _g.is_array(other):
        # PyTorch declines, so NumPy computes by its own rules and hands the result back.
        return _g.tensor(getattr(np, ufunc)(_g.elements(tensor), other))
    return NotImplemented


def _reflect(function, tensor, other):
    return function(other, tensor) if _g.is_number(other) else NotImplemented


def _update(function, tensor, other):
    if _g.is_tensor(other) or _g.is_number(other):
        return store(tensor, function(tensor, other))
    return NotImplemented


class Tensor:
    """A record of one array. The interpreter knows it by `__tensor__`: see infer/tensors.h."""

    __tensor__ = True
    __sealed__ = True
    __incomplete__ = _absent.OF_TENSOR
    __methods__ = "torch._methods"

    def __new__(cls, *args, device=None):
        return _g.record(type(torch.FloatTensor), torch.get_default_dtype())(*args)

    shape = property(lambda self: _g.tuple(_g.unwrapped(self).shape, Size))
    ndim = property(lambda self: _g.unwrapped(self).ndim)
    dtype = property(lambda self: _g.record(dtype, _g.unwrapped(self).dtype))
    device = property(lambda self: _g.record(device, "cpu"))
    layout = property(lambda self: torch.strided)
    is_cuda = property(lambda self: _g.only_checks() and arbitrary_number(BOOL, "a device"))
    is_sparse = False
    T = property(lambda self: self.permute(_g.unrolled(self.ndim)[::-1]))
    mT = property(lambda self: self.transpose(-2, -1))
    real = property(lambda self: torch.real(self))
    imag = property(lambda self: torch.imag(self))

    @property
    def data(self):
        return self.detach()

    @data.setter
    def data(self, value):
        # `x.data -= y` has written through the view already.
        if not _g.shares_buffer(self, value):
            return _g.unsupported("an assignment to `data`, except that of a `Parameter`", self)

    @property
    def requires_grad(self):
        return arbitrary_number(BOOL, "`requires_grad` of a tensor that is no `Parameter`")

    @requires_grad.setter
    def requires_grad(self, value):
        pass

    @property
    def grad(self):
        if not _g.only_checks():
            return _g.unsupported("`grad`, except in a check; use `gnomon.grad`")
        return _g.note_effect(arbitrary(self.shape, _g.unwrapped(self).dtype))

    @grad.setter
    def grad(self, value):
        pass

    def __getitem__(self, index):
        return _indexing.get_item(self, index)

    def __setitem__(self, index, value):
        _indexing.set_item(self, index, value)

    def __len__(self):
        _g.require(self.ndim > 0, "type-mismatch", "{} has no length", self)
        return len(_g.unwrapped(self))

    def __iter__(self):
        a = _g.elements(self)
        _g.require(a.ndim > 0, "type-mismatch", "{} is not iterable", self)
        for i in range(len(a)):
            yield _g.tensor(a[i, ...])

    def __contains__(self, value):
        return torch.any(self == value).item()

    def __bool__(self):
        return bool(_g.elements(self))

    def __float__(self):
        return float(self.item())

    def __int__(self):
        return int(self.item())

    def __array__(self):
        return _g.elements(self)

    def __format__(self, spec):
        return format(self.item(), spec) if self.ndim == 0 else format(repr(self), spec)

    def __repr__(self):
        return f"tensor({_g.unwrapped(self)})"

    def __copy__(self):
        return self[...]

    def __deepcopy__(self, memo):
        return self.detach().clone()

    def __neg__(self):
        return _pointwise.neg(self)

    def __pos__(self):
        return self

    def __abs__(self):
        return _pointwise.abs(self)

    def __invert__(self):
        return _pointwise.bitwise_not(self)

    def __matmul__(self, other):
        return _operate(torch.matmul, "matmul", self, other)

    def __rtruediv__(self, other):
        return _pointwise.reciprocal(self) * other

    def __add__(self, other):
        return _operate(_pointwise.add, "add", self, other)

    def __radd__(self, other):
        return _reflect(_pointwise.add, self, other)

    def __iadd__(self, other):
        return _update(_pointwise.add, self, other)

    def __sub__(self, other):
        return _operate(_pointwise.sub, "subtract", self, other)

    def __rsub__(self, other):
        return _reflect(_pointwise.sub, self, other)

    def __isub__(self, other):
        return _update(_pointwise.sub, self, other)

    def __mul__(self, other):
        if isinstance(other, (list, tuple)):
            return other * _g.index(self)
        return _operate(_pointwise.mul, "multiply", self, other)

    def __rmul__(self, other):
        if isinstance(other, (list, tuple)):
            return other * _g.index(self)
        return _reflect(_pointwise.mul, self, other)

    def __imul__(self, other):
        return _update(_pointwise.mul, self, other)

    def __truediv__(self, other):
        return _operate(_pointwise.div, "divide", self, other)

    def __itruediv__(self, other):
        return _update(_pointwise.div, self, other)

    def __floordiv__(self, other):
        return _operate(_pointwise.floor_divide, "floor_divide", self, other)

    def __rfloordiv__(self, other):
        return _reflect(_pointwise.floor_divide, self, other)

    def __ifloordiv__(self, other):
        return _update(_pointwise.floor_divide, self, other)

    def __mod__(self, other):
        return _operate(_pointwise.remainder, "remainder", self, other)

    def __rmod__(self, other):
        return _reflect(_pointwise.remainder, self, other)

    def __imod__(self, other):
        return _update(_pointwise.remainder, self, other)

    def __pow__(self, other):
        return _operate(_pointwise.pow, "power", self, other)

    def __rpow__(self, other):
        return _reflect(_pointwise.pow, self, other)

    def __ipow__(self, other):
        return _update(_pointwise.pow, self, other)

    def __and__(self, other):
        return _operate(_pointwise.bitwise_and, "bitwise_and", self, other)

    def __rand__(self, other):
        return _reflect(_pointwise.bitwise_and, self, other)

    def __iand__(self, other):
        return _update(_pointwise.bitwise_and, self, other)

    def __or__(self, other):
        return _operate(_pointwise.bitwise_or, "bitwise_or", self, other)

    def __ror__(self, other):
        return _reflect(_pointwise.bitwise_or, self, other)

    def __ior__(self, other):
        return _update(_pointwise.bitwise_or, self, other)

    def __xor__(self, other):
        return _operate(_pointwise.bitwise_xor, "bitwise_xor", self, other)

    def __rxor__(self, other):
        return _reflect(_pointwise.bitwise_xor, self, other)

    def __ixor__(self, other):
        return _update(_pointwise.bitwise_xor, self, other)

    def __lshift__(self, other):
        return _operate(_pointwise.bitwise_left_shift, "left_shift", self, other)

    def __rlshift__(self, other):
        return _reflect(_pointwise.bitwise_left_shift, self, other)

    def __ilshift__(self, other):
        return _update(_pointwise.bitwise_left_shift, self, other)

    def __rshift__(self, other):
        return _operate(_pointwise.bitwise_right_shift, "right_shift", self, other)

    def __rrshift__(self, other):
        return _reflect(_pointwise.bitwise_right_shift, self, other)

    def __irshift__(self, other):
        return _update(_pointwise.bitwise_right_shift, self, other)

    def __eq__(self, other):
        return _operate(_pointwise.eq, "equal", self, other)

    def __ne__(self, other):
        return _operate(_pointwise.ne, "not_equal", self, other)

    def __lt__(self, other):
        return _operate(_pointwise.lt, "less", self, other)

    def __le__(self, other):
        return _operate(_pointwise.le, "less_equal", self, other)

    def __gt__(self, other):
        return _operate(_pointwise.gt, "greater", self, other)

    def __ge__(self, other):
        return _operate(_pointwise.ge, "greater_equal", self, other)
