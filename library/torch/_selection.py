"""The functions that read and write elements by index or by mask. All are methods too."""

import _gnomon as _g
import numpy as np

from torch import _results
from torch._arguments import (
    BOOL,
    I64,
    INFINITY,
    dim_of,
    is_surely,
    replaced,
    require_indices,
    require_same_dtype,
    require_shape,
)
from torch._indexing import add_items
from torch._results import along, arbitrary, dense, ordered_like, stored_as, take


def _indices(index):
    indices = _g.elements(index)
    is_wide = indices.dtype.name in ("int64", "int32")
    _g.require(is_wide, "type-mismatch", "the indices must be integers, not {}", indices)
    return indices


def _mask(mask):
    mask = _g.elements(mask)
    _g.require(mask.dtype is BOOL, "type-mismatch", "a mask holds booleans, unlike {}", mask)
    return mask


def _with_axis(a):
    return a[None] if a.ndim == 0 else a


def _copy(a):
    return _g.reshape_copy(a, a.shape)


def _require_within(indices, a, dim):
    message = "the index {} must have as many axes as {}"
    _g.require(indices.ndim == a.ndim, "shape-mismatch", message, indices, a)
    for k in _g.unrolled(a.ndim):
        if k != dim:
            m, n = indices.shape[k], a.shape[k]
            message = "the index {} is larger than {}\naxis {} is {} in one and {} in the other"
            _g.require(m <= n, "shape-mismatch", message, indices, a, k, m, n)


def _ordered_like(indices, a, dim):
    """The advanced index that follows `indices` along one axis, and counts along the others."""
    require_indices(indices, a.shape[dim])
    counters = [along(_g.iota(indices.shape[k]), k, a.ndim) for k in _g.unrolled(a.ndim)]
    return replaced(counters, dim, indices)


def gather(input, dim, index, *, sparse_grad=False):
    a, indices = _with_axis(_g.elements(input)), _with_axis(_indices(index))
    dim = dim_of(a, dim)
    if is_surely(indices.size == 0):
        return input.new_zeros(index.shape)
    _require_within(indices, a, dim)
    if _g.only_checks():
        return arbitrary(index.shape, a.dtype)
    return _g.tensor(_g.reshape_copy(a[_ordered_like(indices, a, dim)], index.shape))


def take_along_dim(input, indices, dim=None):
    return dense(np.take_along_axis(_g.elements(input), _indices(indices), dim))


def _scatter(input, dim, index, src, combine):
    a, indices = _with_axis(_copy(_g.elements(input))), _with_axis(_indices(index))
    dim = dim_of(a, dim)
    if is_surely(indices.size == 0):
        return input.clone()
    _require_within(indices, a, dim)
    if _g.is_number(src):
        values = _g.convert(src, a.dtype)
    else:
        values = _with_axis(_g.elements(src))
        require_same_dtype(a, values)
        _require_within(indices, values, None)
        for k in _g.unrolled(a.ndim):
            values = _g.section(values, k, 0, indices.shape[k], 1)
    if _g.only_checks():
        return arbitrary(input.shape, a.dtype)
    if combine is None:
        a[_ordered_like(indices, a, dim)] = values
    else:
        combine.at(a, _ordered_like(indices, a, dim), values)
    return _g.tensor(_g.reshape_copy(a, input.shape))


def scatter(input, dim, index, src=None, *, value=None, reduce=None):
    combine = None if reduce is None else {"add": np.add, "multiply": np.multiply}[reduce]
    return _scatter(input, dim, index, value if src is None else src, combine)


def scatter_add(input, dim, index, src):
    return _scatter(input, dim, index, src, np.add)


def scatter_reduce(input, dim, index, src, reduce, *, include_self=True):
    start = input
    if not include_self:
        # Any one of the values is neutral to their extreme, but would share its gradient.
        low, high = (-INFINITY, INFINITY) if src.is_floating_point() else (src, src)
        neutral = {"sum": 0, "mean": 0, "prod": 1, "amax": low, "amin": high}[reduce]
        start = scatter(input, dim, index, neutral)
    ufuncs = {"prod": np.multiply, "amax": np.maximum, "amin": np.minimum}
    total = _scatter(
        start, dim, index, src, np.add if reduce in ("sum", "mean") else ufuncs[reduce]
    )
    if reduce != "mean":
        return total
    count = _scatter(input.new_full(input.shape, int(include_self)), dim, index, 1, np.add)
    return total / count.clamp(min=1) if input.is_floating_point() else total // count.clamp(min=1)


def _vector_of(index, a, dim):
    indices = _with_axis(_indices(index))
    _g.require(indices.ndim == 1, "shape-mismatch", "the index must be a vector, not {}", indices)
    require_indices(indices, a.shape[dim])
    return indices


def index_select(input, dim, index):
    a = _with_axis(_g.elements(input))
    dim = dim_of(a, dim)
    indices = _vector_of(index, a, dim)
    if input.ndim == 0:
        require_shape(indices, (1,), "the index into one number")
        return input.clone()
    if _g.only_checks():
        return arbitrary(replaced(a.shape, dim, len(indices)), a.dtype)
    return dense(take(a, indices, dim))


def _rows(input, dim, index, source):
    """A copy of the input, the index of some of its rows, and the values for those."""
    a, values = _copy(_g.elements(input)), _g.elements(source)
    dim = dim_of(a, dim)
    indices = _vector_of(index, a, dim)
    require_same_dtype(a, values)
    require_shape(values, replaced(a.shape, dim, len(indices)), "the source")
    return a, (*(slice(None),) * dim, indices), values


def index_add(input, dim, index, source, *, alpha=1):
    a, rows, values = _rows(input, dim, index, source)
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    np.add.at(a, rows, values * alpha)
    return _g.tensor(a)


def index_copy(input, dim, index, source):
    a, rows, values = _rows(input, dim, index, source)
    a[rows] = values
    return _g.tensor(a)


def index_fill(input, dim, index, value):
    result = dense(_g.elements(input))
    result[(*(slice(None),) * dim_of(result, dim), index)] = value
    return ordered_like(result, _g.elements(input))


def index_put(input, indices, values, accumulate=False):
    result = dense(_g.elements(input))
    if accumulate:
        add_items(_g.elements(result), indices, _g.elements(values))
    else:
        result[(*indices,)] = values
    return ordered_like(result, _g.elements(input))


def masked_fill(input, mask, value):
    a, mask = _g.elements(input), _mask(mask)
    if _g.is_tensor(value):
        _g.require(value.ndim == 0, "shape-mismatch", "a fill is one number, not {}", value)
        value = _g.elements(value)
    return dense(_results.select(mask, stored_as(value, a.dtype), a))


def masked_select(input, mask):
    a, mask = np.broadcast_arrays(_g.elements(input), _mask(mask))
    return dense(a[mask])


def masked_scatter(input, mask, source):
    a, values = _copy(_g.elements(input)), _g.elements(source).flatten()
    mask = _g.broadcast_to(_mask(mask), a.shape)
    require_same_dtype(a, values)
    count = _g.count_true(mask)
    _g.require(count <= len(values), "shape-mismatch", "{} has too few elements", source)
    a[mask] = _g.section(values, 0, 0, count, 1)
    return _g.tensor(a)


def nonzero(input, *, as_tuple=False):
    a = _g.convert(_g.elements(input), BOOL)
    a = _with_axis(a) if as_tuple else a
    if _g.only_checks():
        found = _g.elements(arbitrary((_g.count_true(a), a.ndim), I64))
    else:
        found = np.argwhere(a)
    if not as_tuple:
        return _g.tensor(found)
    return _g.tuple([dense(found[:, k]) for k in _g.unrolled(a.ndim)])


def argwhere(input):
    return nonzero(input)


def bincount(input, weights=None, minlength=0):
    if weights is None:
        return _g.tensor(np.bincount(_g.elements(input), None, minlength))
    totals = np.bincount(_g.elements(input), _g.elements(weights), minlength)
    return _g.tensor(totals).type_as(weights) if weights.is_floating_point() else _g.tensor(totals)
