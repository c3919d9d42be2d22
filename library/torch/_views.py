"""The functions that rearrange elements. All are methods too."""

import _gnomon as _g
import numpy as np

import torch
from torch._arguments import dim_of, dims_of, is_surely, product, replaced, sizes_of
from torch._results import dense, following, ordered_like


def numel(input):
    return _g.elements(input).size


def is_floating_point(input):
    return _g.elements(input).dtype.kind == "f"


def is_complex(input):
    return _g.elements(input).dtype.kind == "c"


def detach(input):
    return _g.tensor(_g.detached(_g.elements(input)))


def clone(input, *, memory_format=None):
    a = _g.elements(input)
    return (
        dense(a) if memory_format is torch.contiguous_format else _g.tensor(_g.convert(a, a.dtype))
    )


def reshape(input, shape):
    a = _g.elements(input)
    shape = _g.fitted_shape(a, shape)
    # Which of the two a write reaches changes no type.
    if _g.only_checks() and not _g.is_viewable(a, shape):
        return _g.tensor(_g.reshape_copy(a, shape))
    return _g.tensor(_g.reshape(a, shape, False))


def flatten(input, start_dim=0, end_dim=-1):
    a = _g.elements(input)
    first, last = dim_of(a, start_dim), dim_of(a, end_dim) + 1
    _g.require(first < last, "bad-axis", "axis {} comes after axis {}", start_dim, end_dim)
    return reshape(input, (*a.shape[:first], product(a.shape[first:last]), *a.shape[last:]))


def ravel(input):
    return flatten(input.contiguous())


def unflatten(input, dim, sizes):
    a = _g.elements(input)
    dim = dim_of(a, dim)
    sizes = _g.fitted_shape(_g.iota(a.shape[dim]), sizes)
    return _g.tensor(_g.reshape_view(a, (*a.shape[:dim], *sizes, *a.shape[dim + 1 :])))


def transpose(input, dim0, dim1):
    a = _g.elements(input)
    i, j = dim_of(a, dim0), dim_of(a, dim1)
    return _g.tensor(_g.transpose(a, replaced(replaced(_g.unrolled(a.ndim), i, j), j, i)[: a.ndim]))


swapaxes = transpose
swapdims = transpose


def t(input):
    _g.require(input.ndim <= 2, "shape-mismatch", "`t()` takes two axes at most, not {}", input)
    return transpose(input, 0, -1)


def permute(input, dims):
    a = _g.elements(input)
    message = "the order {} does not name each axis of {}"
    _g.require(len(dims) == a.ndim, "shape-mismatch", message, (*dims,), a)
    order = [dim_of(a, dim) for dim in dims]
    for k in _g.unrolled(a.ndim):
        _g.require(k in order, "bad-axis", message, (*dims,), a)
    return _g.tensor(_g.transpose(a, order))


def movedim(input, source, destination):
    return _g.tensor(np.moveaxis(_g.elements(input), source, destination))


moveaxis = movedim


def unsqueeze(input, dim):
    a = _g.elements(input)
    return _g.tensor(a[(*(slice(None),) * dim_of(a, dim, 1), None, ...)])


def squeeze(input, dim=None):
    a = _g.elements(input)
    index = [slice(None)] * a.ndim
    for k in () if _g.length(dim) == 0 else dims_of(a, dim):
        if is_surely(a.shape[k] == 1):
            index[k] = 0
        else:
            message = "Gnomon cannot handle squeezing a variable size"
            _g.require(a.shape[k] != 1, "unsupported", message)
    return _g.tensor(a[(*index, ...)])


def broadcast_to(input, size):
    a, size = _g.elements(input), sizes_of((size,))
    view = _g.broadcast_to(a, size)
    # What repeats no element can still be written.
    return reshape(input, size) if is_surely(view.size == a.size) else _g.tensor(view)


def narrow(input, dim, start, length):
    a = _g.elements(input)
    dim, start, length = dim_of(a, dim), _g.index(start), _g.index(length)
    start = start + a.shape[dim] if start < 0 else start
    message = "{} elements from {} on are out of range for axis {} of {}"
    for holds in (start >= 0, length >= 0, start + length <= a.shape[dim]):
        _g.require(holds, "bad-index", message, length, start, dim, a)
    return _g.tensor(_g.section(a, dim, start, length, 1))


def select(input, dim, index):
    a = _g.elements(input)
    return _g.tensor(a[(*(slice(None),) * dim_of(a, dim), _g.index(index), ...)])


def diagonal(input, offset=0, dim1=0, dim2=1):
    a = _g.elements(input)
    i, j = dim_of(a, dim1), dim_of(a, dim2)
    _g.require(i != j, "bad-axis", "a diagonal needs two axes")
    row, column = _g.max(-offset, 0), _g.max(offset, 0)
    length = _g.max(_g.min(a.shape[i] - row, a.shape[j] - column), 0)
    kept = [k for k in _g.unrolled(a.ndim) if k != i and k != j]
    axes = [kept.index(k) if k in kept else len(kept) for k in _g.unrolled(a.ndim)]
    starts = replaced(replaced((0,) * a.ndim, i, row), j, column)
    sizes = (*[a.shape[k] for k in kept], length)
    return _g.tensor(_g.window(a, sizes, axes, starts, (1,) * a.ndim))


def diag(input, diagonal=0):
    return dense(np.diag(_g.elements(input), diagonal))


def diag_embed(input, offset=0, dim1=-2, dim2=-1):
    size = input.size(-1) + _g.max(offset, -offset)
    result = input.new_zeros((*input.shape[:-1], size, size)).movedim((-2, -1), (dim1, dim2))
    diagonal(result, offset, dim1, dim2).copy_(input)
    return dense(_g.elements(result))


def _triangle(input, diagonal, sign):
    a = _g.elements(input)
    _g.require(a.ndim >= 2, "shape-mismatch", "{} is no matrix", a)
    offsets = _g.iota(a.shape[-1]) - _g.iota(a.shape[-2])[:, None] - _g.index(diagonal)
    return dense(_g.elementwise("select", sign * offsets >= 0, a, False))


def tril(input, diagonal=0):
    return _triangle(input, diagonal, -1)


def triu(input, diagonal=0):
    return _triangle(input, diagonal, 1)


def flip(input, dims):
    a = _g.elements(input)
    return ordered_like(dense(np.flip(a, dims_of(a, dims) if len(dims) > 0 else ())), a)


def fliplr(input):
    return flip(input, (1,))


def flipud(input):
    return flip(input, (0,))


def rot90(input, k=1, dims=(0, 1)):
    turned = np.rot90(_g.elements(input), k, dims)
    return ordered_like(dense(turned), turned)


def roll(input, shifts, dims=None):
    a = _g.elements(input)
    return following(dense(np.roll(a, shifts, dims)), a)


def tile(input, dims):
    return dense(np.tile(_g.elements(input), sizes_of((dims,))))


def repeat_interleave(input, repeats, dim=None, *, output_size=None):
    a = _g.elements(input)
    if _g.is_tensor(repeats):
        repeats = _g.elements(repeats)
        _g.require(not _g.is_inexact(repeats), "type-mismatch", "{} holds no counts", repeats)
    return dense(np.repeat(a, repeats, None if dim is None else dim_of(a, dim)))
