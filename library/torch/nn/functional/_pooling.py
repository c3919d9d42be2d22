"""Maxima and means over windows."""

import _gnomon as _g
import numpy as np

from torch._arguments import I64, INFINITY, cast, each, floats, is_surely, precise, product
from torch._results import (
    along,
    arbitrary,
    average,
    dense,
    filled,
    following_images,
    reduce,
    select,
)
from torch.nn.functional._windows import (
    at_offset,
    batched,
    offsets,
    options,
    padded,
    spans,
    window_count,
)


def _geometry(a, rank, kernel_size, stride, padding, dilation, ceil_mode):
    """The padding before and after, and then what `at_offset` takes."""
    batched(a, rank)
    stride = kernel_size if stride is None or _g.length(stride) == 0 else stride
    kernel, stride, before, dilation = options(rank, kernel_size, stride, padding, dilation)
    widths, counts, after = spans(kernel, dilation), [], []
    for k in _g.unrolled(rank):
        message = "the padding can be half of the kernel at most"
        _g.require(before[k] <= kernel[k] // 2, "bad-value", message)
        axis = a.ndim - rank + k
        counts.append(window_count(a, axis, widths[k], stride[k], 2 * before[k], ceil_mode))
        after.append(before[k] + (stride[k] - 1 if ceil_mode else 0))
    return before, _g.tuple(after), (kernel, _g.tuple(counts), stride, dilation)


def _max_pool(rank, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices):
    a = _g.elements(input)
    before, after, window = _geometry(a, rank, kernel_size, stride, padding, dilation, ceil_mode)
    shape = (*a.shape[:-rank], *window[1])
    if _g.only_checks():
        values = following_images(arbitrary(shape, a.dtype), a)
        return (values, following_images(arbitrary(shape, I64), a)) if return_indices else values
    lowest = -INFINITY if _g.is_inexact(a) else np.iinfo(a.dtype).min
    places = _g.reshape_copy(_g.iota(product(a.shape[-rank:])), a.shape[-rank:])
    whole, places = padded(a, before, after, lowest), padded(places, before, after, -1)
    best, indices = filled(shape, lowest, a.dtype), filled(shape, -1, I64)
    for offset in offsets(window[0]):
        values = at_offset(whole, offset, *window)
        # Of equal elements, the first gets the gradient.
        is_better = (values > best) | (values != values)
        best = select(is_better, values, best)
        if return_indices:
            indices = select(is_better | (indices < 0), at_offset(places, offset, *window), indices)
    best = following_images(dense(best), a)
    return (best, following_images(dense(indices), a)) if return_indices else best


def _window_sums(a, window):
    total = filled((*a.shape[: a.ndim - len(window[1])], *window[1]), 0, a.dtype)
    for offset in offsets(window[0]):
        total = total + at_offset(a, offset, *window)
    return total


def _avg_pool(rank, input, kernel_size, stride, padding, ceil_mode, counts_padding, divisor):
    a = _g.elements(input) if input.dtype._numpy is I64 else floats(input)
    before, after, window = _geometry(a, rank, kernel_size, stride, padding, 1, ceil_mode)
    if _g.only_checks():
        return following_images(arbitrary((*a.shape[:-rank], *window[1]), a.dtype), a)
    total = _window_sums(padded(precise(a), before, after, 0), window)
    if divisor is None and (ceil_mode or not counts_padding):
        counted = padded(filled(a.shape[-rank:], 1, total.dtype), before, before, counts_padding)
        overhang = _g.tuple([after[k] - before[k] for k in _g.unrolled(rank)])
        divisor = _window_sums(padded(counted, (0,) * rank, overhang, 0), window)
    means = total / (product(window[0]) if divisor is None else divisor)
    return following_images(dense(cast(means, a.dtype)), a)


def _pool_axis(a, axis, count, is_max):
    size, before, after = a.shape[axis], a.shape[:axis], a.shape[axis + 1 :]
    if is_surely(count == 1) or is_surely(size % count == 0):
        bins = _g.reshape_copy(a, (*before, count, size // count, *after))
        return reduce("max", bins, (axis + 1,)) if is_max else average(bins, (axis + 1,))
    rank, bins = a.ndim + 1, along(_g.iota(count), axis, a.ndim + 1)
    starts, ends = bins * size // count, ((bins + 1) * size + count - 1) // count
    positions = along(_g.iota(size), axis + 1, rank)
    is_inside = (starts <= positions) & (positions < ends)
    members = select(is_inside, np.expand_dims(a, axis), -INFINITY if is_max else 0)
    if is_max:
        return reduce("max", members, (axis + 1,))
    return reduce("sum", members, (axis + 1,)) / _g.convert((ends - starts)[:, 0], a.dtype)


def _adaptive_pool(rank, input, output_size, is_max):
    a = floats(input)
    batched(a, rank)
    first, wanted = a.ndim - rank, each(output_size, rank)
    counts = [a.shape[first + k] if n is None else n for k, n in enumerate(wanted)]
    if _g.only_checks():
        return following_images(arbitrary((*a.shape[:first], *counts), a.dtype), a)
    pooled = precise(a)
    for k in _g.unrolled(rank)[::-1]:
        pooled = _pool_axis(pooled, first + k, counts[k], is_max)
    return following_images(dense(cast(pooled, a.dtype)), a)


def max_pool1d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    return _max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def avg_pool1d(
    input,
    kernel_size,
    stride=None,
    padding=0,
    ceil_mode=False,
    count_include_pad=True,
    divisor_override=None,
):
    return _avg_pool(
        1, input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
    )


def adaptive_avg_pool1d(input, output_size):
    return _adaptive_pool(1, input, output_size, False)


def adaptive_max_pool1d(input, output_size):
    return _adaptive_pool(1, input, output_size, True)


def max_pool2d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    return _max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def avg_pool2d(
    input,
    kernel_size,
    stride=None,
    padding=0,
    ceil_mode=False,
    count_include_pad=True,
    divisor_override=None,
):
    return _avg_pool(
        2, input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
    )


def adaptive_avg_pool2d(input, output_size):
    return _adaptive_pool(2, input, output_size, False)


def adaptive_max_pool2d(input, output_size):
    return _adaptive_pool(2, input, output_size, True)


def max_pool3d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    return _max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


def avg_pool3d(
    input,
    kernel_size,
    stride=None,
    padding=0,
    ceil_mode=False,
    count_include_pad=True,
    divisor_override=None,
):
    return _avg_pool(
        3, input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
    )


def adaptive_avg_pool3d(input, output_size):
    return _adaptive_pool(3, input, output_size, False)


def adaptive_max_pool3d(input, output_size):
    return _adaptive_pool(3, input, output_size, True)
