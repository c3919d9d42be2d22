"""Random numbers, from the stream of PyTorch's generator for the CPU."""

import _gnomon as _g
import numpy as np
from numpy.random._engines import LOW_HALF, unseeded_twister
from numpy.random._sampling import hidden, outlined

import torch
from torch._arguments import F32, F64, I64, number, product
from torch._results import arbitrary, ordered_like

# Normal numbers are made from uniform ones in blocks of this many.
_BLOCK = 16


class Generator(_Builtin):
    def __init__(self, device="cpu"):
        self.manual_seed(67280421310721)

    def manual_seed(self, seed):
        if not _g.only_checks():
            self._engine = unseeded_twister()
            self._engine._seed_as_of_old(seed & LOW_HALF)
            self._spare_normal = np.float64(hidden(np.nan))
        return self

    def _contents(self):
        return self._engine._state, self._spare_normal


def _source(generator):
    return torch.default_generator if generator is None else generator


def _count(shape):
    return _g.max(hidden(product(shape)), 0)


def _fraction(source, dtype):
    if dtype is F64:
        return (source._engine._next64() & (2**53 - 1)) * 2.0**-53
    return _g.convert((source._engine._next32() & (2**24 - 1)) * 2.0**-24, dtype)


@outlined
def _fractions(source, count, dtype):
    values = np.empty(count, dtype)
    for i in range(count):
        values[i] = _fraction(source, dtype)
    return values


def _require_floats(dtype):
    _g.require(
        dtype.kind == "f", "type-mismatch", "random numbers of this kind cannot be {}", dtype
    )
    return F64 if dtype is F64 else F32


def _as_complex(draw, shape, dtype, *args):
    pairs = _g.elements(draw((*shape, 2), F64 if dtype.itemsize == 16 else F32, *args))
    return _g.tensor(_g.elementwise("complex", pairs[..., 0], pairs[..., 1]))


def draw_like(input, draw):
    """`draw(shape)`, dealt out in the order in which the tensor's elements lie in memory."""
    a = _g.elements(input)
    order = _g.axis_order(a)
    if order is None or order == _g.unrolled(a.ndim):
        return ordered_like(draw(a.shape), a)
    values = draw(_g.transpose(a, order).shape)
    return values.permute([order.index(k) for k in _g.unrolled(a.ndim)])


def draw_uniform(shape, dtype, low, high, generator=None):
    if dtype.kind == "c":
        return _as_complex(draw_uniform, shape, dtype, low, high, generator)
    wide = _require_floats(dtype)
    if _g.only_checks():
        return arbitrary(shape, dtype)
    low, high = _g.convert(number(low), wide), _g.convert(number(high), wide)
    values = _fractions(_source(generator), _count(shape), wide) * (high - low) + low
    return _g.tensor(_g.reshape_copy(_g.convert(values, dtype), shape))


def _box_muller(block):
    first, second = block[: _BLOCK // 2], block[_BLOCK // 2 :]
    radius, angle = np.sqrt(-2 * np.log(1 - first)), 2 * np.pi * second
    first[...], second[...] = radius * np.cos(angle), radius * np.sin(angle)


def _one_normal(source):
    value, source._spare_normal = source._spare_normal, np.float64(hidden(np.nan))
    if value != value:
        angle = 2 * np.pi * _fraction(source, F64)
        radius = np.sqrt(-2 * np.log1p(-_fraction(source, F64)))
        value, source._spare_normal = radius * np.cos(angle), radius * np.sin(angle)
    return value


@outlined
def _normals(source, count, dtype, in_blocks):
    values = np.empty(count, dtype)
    if count < _BLOCK or not in_blocks:
        for i in range(count):
            values[i] = _one_normal(source)
        return values
    values[...] = _fractions(source, count, dtype)
    for start in range(0, count, _BLOCK):
        # A last block that is cut short is drawn again, over the end of the one before.
        block = _g.section(values, 0, _g.min(start, count - _BLOCK), _BLOCK, 1)
        if start + _BLOCK > count:
            block[...] = _g.reshape_copy(_fractions(source, _count((_BLOCK,)), dtype), (_BLOCK,))
        _box_muller(block)
    return values


def draw_normal(shape, dtype, mean, std, generator=None, in_blocks=True):
    """PyTorch draws in blocks for a contiguous tensor only."""
    if dtype.kind == "c":
        return _as_complex(draw_normal, shape, dtype, mean, std * 0.5**0.5, generator, in_blocks)
    wide = _require_floats(dtype)
    if _g.only_checks():
        return arbitrary(shape, dtype)
    values = _normals(_source(generator), _count(shape), wide, in_blocks)
    values = values * number(std) + number(mean)
    return _g.tensor(_g.reshape_copy(_g.convert(values, dtype), shape))


@outlined
def _integers(source, count, span):
    values = np.empty(count, I64)
    for i in range(count):
        word = source._engine._next64() if span >= 2**28 else source._engine._next32()
        values[i] = np.int64(word % np.uint64(np.int64(span)))
    return values


def draw_integers(shape, dtype, low, high, generator):
    _g.require(low < high, "bad-value", "there is no integer from {} to below {}", low, high)
    if _g.only_checks():
        return arbitrary(shape, dtype)
    values = _integers(_source(generator), _count(shape), hidden(high - low)) + low
    return _g.tensor(_g.reshape_copy(_g.convert(values, dtype), shape))


def draw_order(count, dtype, generator):
    if _g.only_checks():
        return arbitrary((count,), dtype)
    order, source = _g.iota(count), _source(generator)
    for i in range(count - 1):
        j = i + _g.index(source._engine._next32()) % (count - i)
        order[i], order[j] = order[j], order[i]
    return _g.tensor(_g.convert(order, dtype))
