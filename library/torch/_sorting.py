"""The functions that rank elements. All are methods too, and all are stable."""

import _gnomon as _g
import numpy as np
from numpy._ordering import permuted, stable_order

from torch._arguments import I64, cast, dim_of, floats, replaced
from torch._results import Picked, arbitrary, dense, ordered_like, picked, select


def _ranked(input, dim, descending, start=0, count=None):
    """The elements from one rank on, with NaN as the largest, and their positions."""
    a = _g.elements(input)
    dim = dim_of(a, dim)
    if a.ndim == 0:
        return a, _g.full((), 0)
    count = a.shape[dim] if count is None else count
    if _g.only_checks():
        shape = replaced(a.shape, dim, count)
        return _g.elements(arbitrary(shape, a.dtype)), _g.elements(arbitrary(shape, I64))
    lanes = np.swapaxes(a, dim, -1)
    if descending and _g.is_inexact(a):
        # Reversed twice, equal elements keep their order, and NaN comes first.
        order = a.shape[dim] - 1 - stable_order(lanes[..., ::-1])[..., ::-1]
    else:
        order = stable_order(lanes, descending)
    order = _g.section(order, a.ndim - 1, start, count, 1)
    return np.swapaxes(permuted(lanes, order), dim, -1), np.swapaxes(order, dim, -1)


def _length(input, dim):
    return input.size(dim) if input.ndim > 0 else 1


def sort(input, dim=-1, descending=False, *, stable=False):
    ranked = _ranked(input, dim, descending)
    return _g.tuple([ordered_like(dense(part), _g.elements(input)) for part in ranked], Picked)


def argsort(input, dim=-1, descending=False, *, stable=False):
    return sort(input, dim, descending).indices


def topk(input, k, dim=-1, largest=True, sorted=True):
    k, size = _g.index(k), _length(input, dim)
    message = "cannot take {} of the {} elements along axis {} of {}"
    _g.require(k >= 0, "bad-value", message, k, size, dim, input)
    _g.require(k <= size, "bad-value", message, k, size, dim, input)
    return picked(*_ranked(input, dim, largest, 0, k))


def _kept(ranked, dim, keepdim):
    values, indices = ranked
    if keepdim or values.ndim == 0:
        return picked(values, indices)
    return picked(np.squeeze(values, dim), np.squeeze(indices, dim))


def kthvalue(input, k, dim=-1, keepdim=False):
    message = "there is no element of rank {} along axis {} of {}"
    _g.require(1 <= k <= _length(input, dim), "bad-index", message, k, dim, input)
    return _kept(_ranked(input, dim, False, k - 1, 1), dim, keepdim)


def median(input, dim=None, keepdim=False):
    if dim is None:
        if input.is_floating_point() and input.numel() == 0:
            return input.new_full((), np.nan)
        return median(input.flatten(), 0).values
    size = _length(input, dim)
    _g.require(size > 0, "bad-index", "{} has no elements to compare", input)
    values, indices = _ranked(input, dim, False, (size - 1) // 2, 1)
    if _g.is_inexact(values):
        largest, position = input.max(dim, True)
        largest, position = _g.elements(largest), _g.elements(position)
        values = select(largest != largest, largest, values)
        indices = select(largest != largest, position, indices)
    return _kept((values, indices), dim, keepdim)


def quantile(input, q, dim=None, keepdim=False, *, interpolation="linear"):
    a = floats(input)
    found = np.quantile(a, _g.unwrapped(q), dim, method=interpolation, keepdims=keepdim)
    return dense(cast(found, a.dtype))


def unique(input, sorted=True, return_inverse=False, return_counts=False, dim=None):
    found = np.unique(
        _g.elements(input), False, return_inverse, return_counts, dim, equal_nan=False
    )
    return _g.tuple([dense(part) for part in found]) if isinstance(found, tuple) else dense(found)
