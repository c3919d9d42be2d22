"""The functions that give an array another shape, or its axes another order."""

import _gnomon as _g

import numpy as np
from numpy._arguments import as_shape, as_tuple, axes_of, axis_of, product, replaced
from numpy._indexing import within
from numpy._layout import is_fortran, is_surely, order_named


def shape(a):
    return np.asarray(a).shape


def ndim(a):
    return np.asarray(a).ndim


def size(a, axis=None):
    a = np.asarray(a)
    return product([a.shape[k] for k in axes_of(a, axis)])


def _like(result, a):
    """A NumPy scalar stays one, unless it gains axes."""
    return result[()] if result.ndim == 0 and isinstance(a, np.generic) else result


def reshape(a, /, shape, order="C", *, copy=None):
    if order == "C" and copy is None:
        return _like(_g.reshape(np.asarray(a), as_tuple(shape), False), a)
    return _reshape_with_options(a, shape, order, copy)


def _reshape_with_options(a, shape, order, copy):
    order = order_named(order, "C", ("C", "F", "A"))
    if copy is not None and not copy:
        return _g.unsupported("`reshape` with `copy=False`")
    if order == "F" or (order == "A" and np.isfortran(np.asarray(a))):
        return transpose(reshape(transpose(a), as_tuple(shape)[::-1], copy=copy))
    return _like(reshape(np.array(a, order="C") if copy else a, shape), a)


def ravel(a, order="C"):
    a, order = np.asarray(a), order_named(order, "C")
    if order == "K":
        if _g.axis_order(a) is None:
            return _g.unsupported("the memory order of this array")
        a = _g.transpose(a, _g.axis_order(a))
    elif order == "F" or (order == "A" and is_fortran(a)):
        a = transpose(a)
    return _g.reshape(a, (a.size,), True)


def transpose(a, axes=None):
    array = np.asarray(a)
    if axes is None:
        return _like(_g.transpose(array, _g.unrolled(array.ndim)[::-1]), a)
    axes = as_tuple(axes)
    _g.require(len(axes) == array.ndim, "bad-axis", "the axes {} do not match {}", axes, array)
    return _like(_g.transpose(array, axes_of(array, axes)), a)


permute_dims = transpose


def matrix_transpose(x, /):
    x = np.asarray(x)
    _g.require(x.ndim >= 2, "bad-value", "{} holds no matrices to transpose", x)
    return swapaxes(x, -1, -2)


def swapaxes(a, axis1, axis2):
    a = np.asarray(a)
    first, second = axis_of(a, axis1), axis_of(a, axis2)
    return _g.transpose(a, replaced(replaced(_g.unrolled(a.ndim), first, second), second, first))


def moveaxis(a, source, destination):
    array = np.asarray(a)
    sources, places = axes_of(array, as_tuple(source)), axes_of(array, as_tuple(destination))
    _g.require(len(sources) == len(places), "bad-axis", "each source needs one destination")
    axes = _g.unrolled(array.ndim)
    others = [axis for axis in axes if axis not in sources]
    order = [sources[places.index(k)] if k in places else others.pop(0) for k in axes]
    return _like(_g.transpose(array, order), a)


def rollaxis(a, axis, start=0):
    axis = axis_of(a, axis)
    start = start + a.ndim if start < 0 else start
    _g.require(0 <= start <= a.ndim, "bad-axis", "an axis of {} cannot be rolled so far", a)
    return moveaxis(a, axis, start - (axis < start))


def expand_dims(a, axis):
    a, axis = np.asarray(a), as_tuple(axis)
    rank = a.ndim + len(axis)
    new = axes_of(a, axis, rank)
    return a[(*(None if k in new else slice(None) for k in _g.unrolled(rank)), ...)]


def squeeze(a, axis=None):
    array = np.asarray(a)
    if axis is None:
        for n in array.shape:
            if not _g.is_constant(n):
                _g.require(n != 1, "unsupported", "Gnomon cannot handle squeezing a variable size")
        axes = [k for k in _g.unrolled(array.ndim) if array.shape[k] == 1]
    else:
        axes = () if array.ndim == 0 and axis in (0, -1) else axes_of(array, axis)
    for k in axes:
        message = "axis {} of {} is not of size 1"
        _g.require(array.shape[k] == 1, "shape-mismatch", message, k, array)
    index = [0 if k in axes else slice(None) for k in _g.unrolled(array.ndim)]
    return _like(array[(*index, ...)], a)


def flip(m, axis=None):
    m = np.asarray(m)
    axes = axes_of(m, axis)
    return m[_g.tuple([slice(None, None, -1 if k in axes else 1) for k in _g.unrolled(m.ndim)])]


def flipud(m):
    return flip(m, 0)


def fliplr(m):
    return flip(m, 1)


def rot90(m, k=1, axes=(0, 1)):
    m, axes = np.asarray(m), as_tuple(axes)
    _g.require(len(axes) == 2, "bad-value", "a rotation takes two axes")
    first, second = axes_of(m, axes)
    if k % 2 == 0:
        return m[...] if k % 4 == 0 else flip(m, axes)
    return swapaxes(flip(m, second) if k % 4 == 1 else flip(m, first), first, second)


def broadcast_to(array, shape, subok=False):
    return _g.broadcast_to(np.asarray(array), as_tuple(shape))


def broadcast_shapes(*args):
    common = ()
    for sizes in args:
        common = _g.broadcast_shapes(common, as_shape(sizes))
    return common


def broadcast_arrays(*args, subok=False):
    arrays = [np.asarray(a) for a in args]
    common = broadcast_shapes(*[a.shape for a in arrays])
    # Only what is stretched cannot be written.
    arrays = [a if a.ndim == len(common) else a[(None,) * (len(common) - a.ndim)] for a in arrays]
    return _g.tuple([a if _has_shape(a, common) else broadcast_to(a, common) for a in arrays])


def _has_shape(a, sizes):
    return a.ndim == len(sizes) and all(is_surely(m, n) for m, n in zip(a.shape, sizes))


class broadcast(_Builtin):
    """The one part is the common shape."""

    def __new__(cls, *arrays):
        return _g.record(cls, broadcast_shapes(*[np.shape(a) for a in arrays]))

    def __iter__(self):
        return _g.unsupported("iteration over a `broadcast`")

    shape = property(lambda self: _g.part(self, 0))
    ndim = property(lambda self: len(self.shape))
    size = property(lambda self: product(self.shape))


def _each(function, arrays):
    results = _g.tuple([function(np.asarray(a)) for a in arrays])
    return results[0] if len(results) == 1 else results


def atleast_1d(*arys):
    return _each(lambda a: a[None] if a.ndim == 0 else a, arys)


def atleast_2d(*arys):
    return _each(lambda a: a[(None,) * (2 - a.ndim)] if a.ndim < 2 else a, arys)


def atleast_3d(*arys):
    return _each(lambda a: atleast_2d(a)[..., None] if a.ndim < 3 else a, arys)


def trim_zeros(filt, trim="fb", axis=None):
    a, trim = np.asarray(filt), trim.lower()
    _g.require(trim in ("fb", "bf", "f", "b"), "bad-value", "'{}' names no ends to trim", trim)
    if not _g.is_array(filt) and a.ndim > 0:
        return _g.unsupported("`trim_zeros` of a list")
    trimmed = filt
    for k in axes_of(a, axis):
        n = a.shape[k]
        is_used = np.any(a, _g.tuple([other for other in _g.unrolled(a.ndim) if other != k]))
        first = np.min(_g.iota(n), where=is_used, initial=n) if "f" in trim else 0
        end = np.max(_g.iota(n) + 1, where=is_used, initial=0) if "b" in trim else n
        count = within(np.maximum(np.subtract(end, first), 0), n + 1)
        trimmed = _g.section(trimmed, k, first, count, 1)
    return trimmed


def iterable(y):
    if _g.is_number(y) or _g.is_array(y):
        return ndim(y) > 0
    return hasattr(y, "__iter__") or hasattr(y, "__getitem__")
