"""Sums, extremes, moments, norms and running totals. All are methods too.

This module rebinds `all`, `any`, `max`, `min` and `sum`.
"""

import _gnomon as _g
import numpy as np

from torch._arguments import (
    BOOL,
    F16,
    I64,
    INFINITY,
    cast,
    dim_of,
    dims_of,
    floats,
    numpy_dtype,
    precise,
    product,
)
from torch._results import (
    along,
    arbitrary,
    average,
    dense,
    filled,
    ordered_like,
    picked,
    reduce,
    select,
)


def _widened(input, dtype):
    a = _g.elements(input)
    return cast(a, numpy_dtype(dtype, a.dtype if _g.is_inexact(a) else I64))


def sum(input, dim=None, keepdim=False, *, dtype=None):
    a = _widened(input, dtype)
    if a.dtype is F16:
        return sum(input, dim, keepdim, dtype=float).half()
    return dense(reduce("sum", a, dims_of(a, dim), keepdim))


def nansum(input, dim=None, keepdim=False, *, dtype=None):
    return sum(input.masked_fill(input != input, 0), dim, keepdim, dtype=dtype)


def prod(input, dim=None, keepdim=False, *, dtype=None):
    a = _widened(input, dtype)
    return dense(reduce("product", a, dims_of(a, dim), keepdim))


def mean(input, dim=None, keepdim=False, *, dtype=None):
    a = _g.elements(input) if dtype is None else _widened(input, dtype)
    message = "`mean` takes floats, not {}\nhelp: convert it with `.float()`"
    _g.require(_g.is_inexact(a), "type-mismatch", message, a)
    if a.dtype is F16:
        return mean(input, dim, keepdim, dtype=float).half()
    return dense(average(a, dims_of(a, dim), keepdim))


def nanmean(input, dim=None, keepdim=False, *, dtype=None):
    return nansum(input, dim, keepdim, dtype=dtype) / sum(input == input, dim, keepdim)


def count_nonzero(input, dim=None):
    return sum(input != 0, dim)


def _count(mask, dim, keepdim):
    """For `any` and `all`, no axes at all do not stand for every axis."""
    return mask.long() if _g.length(dim) == 0 else sum(mask, dim, keepdim)


def any(input, dim=None, keepdim=False):
    return _like_bytes(_count(input.bool(), dim, keepdim) > 0, input)


def all(input, dim=None, keepdim=False):
    return _like_bytes(_count(~input.bool(), dim, keepdim) == 0, input)


def _like_bytes(result, input):
    return result.byte() if input.dtype._numpy.name == "uint8" else result


def equal(input, other):
    return bool(np.array_equal(_g.elements(input), _g.elements(other)))


def allclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False):
    return all(input.isclose(other, rtol, atol, equal_nan)).item()


def _compared(a, dim):
    dims = dims_of(a, dim)
    for k in dims:
        _g.require(a.shape[k] > 0, "bad-value", "{} has no elements to compare", a)
    return dims


def amax(input, dim=None, keepdim=False):
    a = _g.elements(input)
    return dense(reduce("max", a, _compared(a, dim), keepdim))


def amin(input, dim=None, keepdim=False):
    a = _g.elements(input)
    return dense(reduce("min", a, _compared(a, dim), keepdim))


def _position(kind, a, dim, keepdim):
    dims = _compared(a, None if dim is None else _g.constant(dim))
    return reduce(kind, a, dims, keepdim) if a.ndim > 0 else filled((), 0, I64)


def _ordered(input):
    a = _g.elements(input)
    _g.require(a.dtype is not BOOL, "type-mismatch", "{} has no greatest or least element", a)
    return a


def argmax(input, dim=None, keepdim=False):
    return dense(_position("argmax", _ordered(input), dim, keepdim))


def argmin(input, dim=None, keepdim=False):
    return dense(_position("argmin", _ordered(input), dim, keepdim))


def _extreme(kind, a, dim, keepdim):
    position, dims = _position("arg" + kind, a, dim, True), dims_of(a, dim)
    if _g.is_inexact(a) and a.ndim > 0:
        # Of equal elements, the gradient goes to the one whose position is returned.
        is_chosen = along(_g.iota(a.shape[dims[0]]), dims[0], a.ndim) == position
        values = reduce("sum", select(is_chosen, a, -0.0), dims, keepdim)
    else:
        values = reduce(kind, a, dims, keepdim)
    return picked(values, _g.reshape_copy(position, values.shape))


def max(input, dim=None, keepdim=False, *, other=None):
    if _g.is_tensor(dim) or other is not None:
        return input.maximum(dim if other is None else other)
    return amax(input) if dim is None else _extreme("max", _g.elements(input), dim, keepdim)


def min(input, dim=None, keepdim=False, *, other=None):
    if _g.is_tensor(dim) or other is not None:
        return input.minimum(dim if other is None else other)
    return amin(input) if dim is None else _extreme("min", _g.elements(input), dim, keepdim)


def var(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    if type(dim) is bool:
        dim, unbiased = None, dim
    a = floats(input)
    if a.dtype is F16:
        return var(input.float(), dim, unbiased, keepdim, correction=correction).half()
    dims = dims_of(a, dim)
    deviation = _g.full(a.shape, _g.elementwise("abs", a - average(a, dims, True)))
    freedom = product([a.shape[k] for k in dims]) - (unbiased if correction is None else correction)
    freedom = select(freedom > 0, _g.convert(freedom, deviation.dtype), 0)
    return dense(reduce("sum", deviation * deviation, dims, keepdim) / freedom)


def std(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    if floats(input).dtype is F16:
        return std(input.float(), dim, unbiased, keepdim, correction=correction).half()
    return var(input, dim, unbiased, keepdim, correction=correction).sqrt()


def norm(input, p="fro", dim=None, keepdim=False, out=None, dtype=None):
    a = floats(input if dtype is None else input.to(dtype))
    if p == "nuc" or out is not None:
        return _g.unsupported("this norm")
    if a.dtype is F16:
        return norm(_g.tensor(precise(a)), p, dim, keepdim).half()
    dims, p = dims_of(a, dim), 2 if p is None or p == "fro" else p
    sizes = _g.elementwise("abs", a)
    if p == 2:
        return dense(_g.elementwise("sqrt", reduce("sum", sizes * sizes, dims, keepdim)))
    if p == INFINITY or p == -INFINITY:
        return dense(reduce("max" if p > 0 else "min", sizes, _compared(a, dim), keepdim))
    if p == 0:
        return dense(reduce("sum", _g.convert(sizes != 0, sizes.dtype), dims, keepdim))
    if p == 1:
        return dense(reduce("sum", sizes, dims, keepdim))
    return dense(reduce("sum", sizes**p, dims, keepdim) ** (1 / p))


def dist(input, other, p=2):
    return norm(input - other, p)


def _peak(a, dims):
    return _g.frozen(reduce("max", a, dims, True))


def logsumexp(input, dim, keepdim=False):
    a = _g.promoted(True, input)[0]
    dims = dims_of(a, dim)
    peak = _peak(a, dims)
    peak = select(_g.elementwise("abs", peak) == INFINITY, 0, peak)
    total = reduce("sum", _g.elementwise("exp", a - peak), dims, keepdim)
    return dense(_g.elementwise("log", total) + _g.reshape_copy(peak, total.shape))


def softmax(input, dim, dtype=None):
    a = floats(input if dtype is None else input.to(dtype))
    dims = dims_of(a, _g.constant(dim))
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    weights = _g.elementwise("exp", precise(a) - _peak(a, dims))
    return dense(cast(weights / reduce("sum", weights, dims, True), a.dtype))


def log_softmax(input, dim, dtype=None):
    a = floats(input if dtype is None else input.to(dtype))
    dims = dims_of(a, _g.constant(dim))
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    shifted = precise(a) - _peak(a, dims)
    total = reduce("sum", _g.elementwise("exp", shifted), dims, True)
    return dense(cast(shifted - _g.elementwise("log", total), a.dtype))


def _scan(ufunc, a, dim):
    dim = dim_of(a, dim)
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    terms = precise(a)
    totals = getattr(np, ufunc).accumulate(terms, dim, terms.dtype) if a.ndim > 0 else a
    return dense(cast(totals, a.dtype))


def cumsum(input, dim, *, dtype=None):
    return _scan("add", _widened(input, dtype), dim)


def cumprod(input, dim, *, dtype=None):
    return _scan("multiply", _widened(input, dtype), dim)


def logcumsumexp(input, dim):
    return _scan("logaddexp", floats(input), dim)


def diff(input, n=1, dim=-1):
    a = _g.elements(input)
    return ordered_like(dense(np.diff(a, n, dim)), a)
