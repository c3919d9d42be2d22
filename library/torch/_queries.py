"""The methods that are no functions of `torch`, or not the same ones."""

import _gnomon as _g

import torch
from torch._arguments import dim_of, is_surely, require_shape, sizes_of
from torch._results import arbitrary_number


def size(input, dim=None):
    if dim is None:
        return input.shape
    a = _g.unwrapped(input)
    _g.require(-a.ndim <= dim < a.ndim, "bad-axis", "there is no axis {} for {}", dim, a)
    return a.shape[dim]


def dim(input):
    return _g.unwrapped(input).ndim


ndimension = dim


def nelement(input):
    return _g.unwrapped(input).size


def element_size(input):
    return _g.unwrapped(input).itemsize


def item(input):
    a = _g.elements(input)
    _g.require(a.size == 1, "bad-value", "{} is not one number", a)
    # A Python number has no history.
    return _g.item(_g.reshape_copy(_g.detached(a), ()))


def tolist(input):
    return _g.detached(_g.elements(input)).tolist() if input.ndim > 0 else item(input)


def view(input, *shape, size=None):
    if _g.length(shape) == 1 and _g.type(shape[0]) is torch.dtype:
        return _g.tensor(_g.elements(input).view(shape[0]._numpy))
    a = _g.elements(input)
    shape = _g.fitted_shape(a, sizes_of(shape if size is None else (size,)))
    is_viewable = _g.is_viewable(a, shape)
    message = "cannot view {} as {}, since its elements lie in another order\nhelp: use `reshape`"
    _g.require(is_viewable is not False, "shape-mismatch", message, a, shape)
    return _g.tensor(_g.reshape(a, shape, False) if is_viewable else _g.reshape_view(a, shape))


def view_as(input, other):
    return view(input, other.shape)


def reshape(input, *sizes, shape=None):
    return torch.reshape(input, sizes_of(sizes if shape is None else (shape,)))


def reshape_as(input, other):
    return torch.reshape(input, other.shape)


def permute(input, *order, dims=None):
    return torch.permute(input, sizes_of(order) if dims is None else dims)


def flip(input, *axes, dims=None):
    return torch.flip(input, sizes_of(axes) if dims is None else dims)


def tile(input, *counts, dims=None):
    return torch.tile(input, sizes_of(counts) if dims is None else dims)


def expand(input, *sizes):
    a, sizes = _g.elements(input), sizes_of(sizes)
    new = len(sizes) - a.ndim
    _g.require(new >= 0, "shape-mismatch", "cannot expand {} to {}", a, sizes)
    shape = [_expanded(sizes[k], a, k - new) for k in _g.unrolled(len(sizes))]
    return torch.broadcast_to(input, shape)


def _expanded(size, a, axis):
    return a.shape[axis] if axis >= 0 and _g.is_constant(size) and size == -1 else size


def expand_as(input, other):
    return torch.broadcast_to(input, other.shape)


def repeat(input, *repeats):
    repeats = sizes_of(repeats)
    message = "{} needs a count for each of its axes, and {} has too few"
    _g.require(len(repeats) >= input.ndim, "shape-mismatch", message, input, repeats)
    return torch.tile(input, repeats)


def is_contiguous(input, memory_format=None):
    a = _g.elements(input)
    strides = _g.strides(a)
    if strides is None or memory_format is torch.channels_last:
        return arbitrary_number(torch.bool._numpy, "the layout of this tensor")
    is_dense, step = True, 1
    for k in _g.unrolled(a.ndim)[::-1]:
        is_dense, step = is_dense & ((a.shape[k] == 1) | (strides[k] == step)), step * a.shape[k]
    return is_dense | (step == 0)


def stride(input, dim=None):
    strides = _g.strides(_g.elements(input))
    if strides is None:
        return _g.unsupported("the layout of this tensor")
    return strides if dim is None else strides[dim]


def contiguous(input, memory_format=None):
    a = _g.elements(input)
    if memory_format is torch.channels_last:
        return _g.tensor(_g.laid_out(a, (0, 2, 3, 1)))
    if _g.only_checks():
        return _g.tensor(_g.reshape_copy(a, a.shape))
    return _g.tensor(_g.reshape(_g.reshape(a, (a.size,), True), a.shape, False))


def unfold(input, dimension, size, step):
    from numpy.lib.stride_tricks import sliding_window_view

    a = _g.elements(input)
    axis = dim_of(a, dimension)
    _g.require(step > 0, "bad-value", "the step must be positive, not {}", step)
    if is_surely(step == size):
        # Windows that do not overlap can be written.
        message = "a window of {} is larger than axis {} of {}"
        _g.require(size <= a.shape[axis], "bad-value", message, size, axis, a)
        count = a.shape[axis] // size
        return (
            input.narrow(axis, 0, count * size).unflatten(axis, (count, size)).movedim(axis + 1, -1)
        )
    windows = sliding_window_view(a, size, axis)
    return _g.tensor(_g.section(windows, axis, 0, (a.shape[axis] - size) // step + 1, step))


def where(input, condition, other):
    return torch.where(condition, input, other)


def multinomial(input, num_samples, replacement=False, *, generator=None):
    return torch.multinomial(input, num_samples, replacement, generator=generator)


def bernoulli(input, *, generator=None):
    return torch.bernoulli(input, generator=generator)


def inverse(input):
    return torch.linalg.inv(input)


def det(input):
    return torch.linalg.det(input)


def new_full(input, size, fill_value, *, dtype=None, device=None, requires_grad=False):
    return torch.full(size, fill_value, dtype=input.dtype if dtype is None else dtype)


def new_zeros(input, *sizes, size=None, dtype=None, device=None, requires_grad=False):
    return new_full(input, sizes_of(sizes) if size is None else size, 0, dtype=dtype)


def new_ones(input, *sizes, size=None, dtype=None, device=None, requires_grad=False):
    return new_full(input, sizes_of(sizes) if size is None else size, 1, dtype=dtype)


new_empty = new_zeros


def new_tensor(input, data, *, dtype=None, device=None, requires_grad=False):
    return torch.tensor(data, dtype=input.dtype if dtype is None else dtype)


def new(input, *args):
    return _g.record(type(torch.FloatTensor), input.dtype)(*args)


def backward(input, gradient=None, retain_graph=None, create_graph=False, inputs=None):
    if not _g.only_checks():
        return _g.unsupported("`backward()`, except in a check; use `gnomon.grad`")
    a = _g.elements(input)
    _g.require(_g.is_inexact(a), "not-differentiable", "{} has no gradient", a)
    if gradient is None:
        message = "`backward()` needs one number, not {}\nhelp: take its `mean()` or its `sum()`"
        _g.require(a.size == 1, "shape-mismatch", message, a)
    else:
        require_shape(_g.elements(gradient), a.shape, "the gradient")


def retain_grad(input):
    pass
