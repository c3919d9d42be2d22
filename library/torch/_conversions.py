"""The methods that change a tensor's dtype or device.

This module rebinds `bool`, `int`, `float` and `type`.
"""

import builtins

import _gnomon as _g

import torch
from torch._arguments import F32, numpy_dtype


def _as(input, dtype):
    if _g.unwrapped(input).dtype is dtype:
        return input
    return _g.tensor(_g.convert(_g.elements(input), dtype))


def to(input, *args, dtype=None, device=None, non_blocking=False, copy=False, memory_format=None):
    for target in args:
        if _g.is_unknown(target):
            # It is a device or a dtype, and neither is likely to change the usual floats.
            if _g.unwrapped(input).dtype is not F32:
                return target
        elif _g.type(target) is torch.dtype or _g.type(target) is builtins.type:
            dtype = target
        elif _g.is_tensor(target):
            dtype = target.dtype
    result = input if dtype is None else _as(input, numpy_dtype(dtype, None))
    if memory_format is torch.channels_last or memory_format is torch.contiguous_format:
        result = result.contiguous(memory_format)
    return result.clone() if copy else result


def type(input, dtype, non_blocking=False):
    if isinstance(dtype, str):
        dtype = getattr(torch, dtype.split(".")[-1])
    return _as(input, (dtype if _g.type(dtype) is torch.dtype else dtype.dtype)._numpy)


def type_as(input, other):
    return _as(input, _g.elements(other).dtype)


def cpu(input, *args, **options):
    return input


cuda = cpu
pin_memory = cpu
share_memory_ = cpu


def numpy(input, *, force=False):
    return _g.elements(input)[...]


def bool(input):
    return _as(input, _g.dtype_named("bool"))


def byte(input):
    return _as(input, _g.dtype_named("uint8"))


def char(input):
    return _as(input, _g.dtype_named("int8"))


def short(input):
    return _as(input, _g.dtype_named("int16"))


def int(input):
    return _as(input, _g.dtype_named("int32"))


def long(input):
    return _as(input, _g.dtype_named("int64"))


def half(input):
    return _as(input, _g.dtype_named("float16"))


def float(input):
    return _as(input, _g.dtype_named("float32"))


def double(input):
    return _as(input, _g.dtype_named("float64"))


def cfloat(input):
    return _as(input, _g.dtype_named("complex64"))
