"""The small values that describe a tensor: its dtype, its device and its size.

This module rebinds `bool`, `int` and `float`, as PyTorch does.
"""

import builtins

import _gnomon as _g
import numpy as np

import torch
from torch._arguments import BOOL, category, product
from torch._results import arbitrary_number


class dtype(_Builtin):
    __interned__ = True

    _numpy = _part(0)

    def __eq__(self, other):
        return type(other) is dtype and _g.part(self, 0) is _g.part(other, 0)

    def __repr__(self):
        return "torch." + self._numpy.name

    is_floating_point = property(lambda self: self._numpy.kind == "f")
    is_complex = property(lambda self: self._numpy.kind == "c")
    is_signed = property(lambda self: self._numpy.kind not in "bu")
    itemsize = property(lambda self: self._numpy.itemsize)


def _named(name):
    return _g.record(dtype, _g.dtype_named(name))


bool = _named("bool")
uint8 = _named("uint8")
int8 = _named("int8")
int16 = _named("int16")
int32 = _named("int32")
int64 = _named("int64")
float16 = _named("float16")
float32 = _named("float32")
float64 = _named("float64")
complex64 = _named("complex64")
complex128 = _named("complex128")
short = int16
int = int32
long = int64
half = float16
float = float32
double = float64
cfloat = complex64
cdouble = complex128


def get_default_dtype():
    return _g.record(dtype, _g.default_dtype())


def set_default_dtype(d):
    _g.require(d.is_floating_point, "type-mismatch", "the default dtype cannot be {}", d._numpy)
    torch._default_dtype[0] = d._numpy


def set_default_tensor_type(t):
    set_default_dtype((getattr(torch, t.split(".")[-1]) if isinstance(t, str) else t).dtype)


def result_type(tensor, other):
    return _g.record(dtype, _g.promoted(False, tensor, other)[0].dtype)


def promote_types(type1, type2):
    return result_type(torch.zeros(1, dtype=type1), torch.zeros(1, dtype=type2))


def can_cast(from_, to):
    return category(from_._numpy) <= category(to._numpy)


class finfo(_Builtin):
    def __new__(cls, type=None):
        type = get_default_dtype() if type is None else type
        _g.require(category(type._numpy) >= 2, "type-mismatch", "{} is no float", type._numpy)
        return _g.record(cls, type._numpy)

    bits = property(lambda self: np.finfo(_g.part(self, 0)).bits)
    eps = property(lambda self: _g.item(np.finfo(_g.part(self, 0)).eps))
    max = property(lambda self: _g.item(np.finfo(_g.part(self, 0)).max))
    min = property(lambda self: _g.item(np.finfo(_g.part(self, 0)).min))
    tiny = property(lambda self: _g.item(np.finfo(_g.part(self, 0)).tiny))
    smallest_normal = tiny


def iinfo(type):
    return np.iinfo(type._numpy)


class device(_Builtin):
    """Only a name: the backend decides where tensors are. It is taken apart on demand, since a
    program may well compute it."""

    def __new__(cls, type, index=None):
        if _g.is_unknown(type) or _g.is_unknown(index):
            return _g.record(cls, "cpu")
        if _g.is_number(type):
            type, index = "cuda", type
        return _g.record(cls, str(type) if index is None else f"{type}:{index}")

    type = property(lambda self: str(self).partition(":")[0])

    @property
    def index(self):
        digits = str(self).partition(":")[2]
        return builtins.int(digits) if digits else None

    def __eq__(self, other):
        if not isinstance(other, device):
            return False
        # A tensor that was moved to another device still says that it is on the CPU.
        return str(self) == str(other) or arbitrary_number(BOOL, "a comparison of devices")

    def __repr__(self):
        return _g.part(self, 0)


class memory_format(_Builtin):
    __interned__ = True

    def __eq__(self, other):
        return type(other) is memory_format and _g.part(self, 0) == _g.part(other, 0)


contiguous_format = _g.record(memory_format, "contiguous")
preserve_format = _g.record(memory_format, "preserve")
channels_last = _g.record(memory_format, "channels_last")
strided = _g.record(memory_format, "strided")


class Size(tuple):
    __slices_alike__ = True

    def __new__(cls, sizes=()):
        return _g.tuple([_g.index(size) for size in sizes], cls)

    def numel(self):
        return product(self)

    def __add__(self, other):
        return _g.tuple((*self, *other), Size) if isinstance(other, tuple) else NotImplemented

    def __radd__(self, other):
        return _g.tuple((*other, *self), Size) if isinstance(other, tuple) else NotImplemented

    def __mul__(self, count):
        return _g.tuple((*self,) * count, Size)

    __rmul__ = __mul__

    def __repr__(self):
        return f"torch.Size({list(self)})"


class _TensorType(_Builtin):
    """The older way to name a dtype, which also makes tensors."""

    dtype = _part(0)

    def __call__(self, *args, device=None):
        if len(args) == 1 and _g.is_unknown(args[0]):
            return args[0]
        if len(args) == 1 and type(args[0]) is not Size and not _g.is_number(args[0]):
            return torch.as_tensor(args[0], dtype=self.dtype)
        return torch.empty(*(args or (0,)), dtype=self.dtype)


BoolTensor = _g.record(_TensorType, bool)
ByteTensor = _g.record(_TensorType, uint8)
CharTensor = _g.record(_TensorType, int8)
ShortTensor = _g.record(_TensorType, int16)
IntTensor = _g.record(_TensorType, int32)
LongTensor = _g.record(_TensorType, int64)
HalfTensor = _g.record(_TensorType, float16)
FloatTensor = _g.record(_TensorType, float32)
DoubleTensor = _g.record(_TensorType, float64)
