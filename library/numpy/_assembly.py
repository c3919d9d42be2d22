"""How arrays are joined. Their number may be known only at run time."""

import _gnomon as _g

import numpy as np
from numpy._arguments import axis_of, deliver_whole, replaced, require_shape
from numpy._indexing import within
from numpy._layout import following, in_order, is_surely


def join(arrays, prepare, combine, axis, out, dtype, casting):
    """Applies `prepare` to each item, finds the dtype, and leaves the rest to `combine`."""
    if not isinstance(arrays, (tuple, list, np.ndarray, range)):
        is_sequence = _g.class_has(type(arrays), "__getitem__") and not isinstance(arrays, dict)
        _g.require(is_sequence, "type-mismatch", "the arrays must come as a list or a tuple")
        arrays = list(arrays)
    message = "the second argument is the axis, not {}\nthe arrays go together in one list"
    _g.require(_g.length(axis) is None, "type-mismatch", message, axis)
    _g.require(len(arrays) > 0, "bad-value", "there are no arrays to join")
    _g.require(out is None or dtype is None, "bad-call", "`out` and `dtype` cannot both be given")
    wanted = out.dtype if out is not None else None if dtype is None else np.dtype(dtype)
    if _g.has_elements(arrays):
        arrays, prepare = _g.tuple([prepare(a) for a in arrays]), np.asarray
    common = prepare(arrays[0]).dtype
    if _g.has_elements(arrays) or not _g.is_constant(common):
        for a in arrays:
            common = _g.result_type(common, prepare(a))
    if wanted is None and casting == "same_kind":
        return _g.dispatch(_join_as, common, arrays, prepare, combine, axis)

    def checked(a):
        a = prepare(a)
        fits = np.can_cast(a.dtype, common if wanted is None else wanted, casting)
        _g.require(fits, "type-mismatch", "{} cannot be cast by the rule '{}'", a, casting)
        return a

    dtype = common if wanted is None else wanted
    return deliver_whole(_g.dispatch(_join_as, dtype, arrays, checked, combine, axis), out)


def _join_as(dtype, arrays, prepare, combine, axis):
    def part(a):
        return np.asarray(prepare(a), dtype)

    if _g.has_elements(arrays):
        return _g.dispatch_each(_join_all, [part(a) for a in arrays], combine, axis)
    return _g.dispatch(_join_in_loop, part(arrays[0]), arrays, part, combine, axis)


def _join_all(parts, combine, axis):
    axis = combine.axis(parts[0], axis)
    return _g.concatenate([combine.fitted(part, parts[0], axis) for part in parts], axis)


def _join_in_loop(first, arrays, prepare, combine, axis):
    axis = combine.axis(first, axis)

    def fitted(i):
        return _g.dispatch(combine.fitted, prepare(arrays[i]), first, axis)

    count, shape = len(arrays), combine.fitted(first, first, axis).shape
    # Two reads give one formula only if all the elements share it.
    is_even = issubclass(combine, Stacking) or is_surely(
        prepare(arrays[-1]).shape[axis], shape[axis]
    )
    total = count * shape[axis] if is_even else 0
    if not is_even:
        for i in range(count):
            total += fitted(i).shape[axis]
        total = _g.max(total, 0)
    joined, start = np.empty(replaced(shape, axis, total), first.dtype), 0
    for i in range(count):
        part = fitted(i)
        length = part.shape[axis]
        _g.section(joined, axis, i * length if is_even else start, length, 1)[...] = part
        start = 0 if is_even else within(start + length, total + 1)
    return following(joined, first)


class Concatenation:
    @staticmethod
    def axis(first, axis):
        _g.require(first.ndim > 0, "shape-mismatch", "{} has no axis to join along", first)
        return axis_of(first, axis)

    @staticmethod
    def fitted(part, first, axis):
        message = "cannot join {} and {} along axis {}"
        _g.require(part.ndim == first.ndim, "shape-mismatch", message, first, part, axis)
        message += "\naxis {} is {} in one and {} in the other"
        for k in _g.unrolled(first.ndim):
            if k != axis:
                m, n = first.shape[k], part.shape[k]
                _g.require(m == n, "shape-mismatch", message, first, part, axis, k, m, n)
        return part


class Stacking:
    @staticmethod
    def axis(first, axis):
        return axis_of(first, axis, first.ndim + 1)

    @staticmethod
    def fitted(part, first, axis):
        require_shape(part.shape, first.shape, "cannot stack {} on {}", part, first)
        return part[(*(slice(None),) * axis, None)]


class _Nesting(Stacking):
    @staticmethod
    def fitted(part, first, axis):
        message = "an array cannot be made of both {} and {}"
        require_shape(part.shape, first.shape, message, first, part)
        return part[None]


def stack_rows(rows, dtype):
    """The array that `numpy.array` makes of a sequence."""
    stacked = join(rows, lambda row: np.asarray(row, dtype), _Nesting, 0, None, None, "same_kind")
    return _g.dispatch(in_order, stacked, "C")


def adapted(items):
    """The items, with each Python number in the dtype that the others give it."""
    items = [item if _g.is_number(item) else np.asarray(item) for item in items]
    common = _g.result_type(*items)
    return [np.asarray(x, common) if type(x) in (int, float, complex) else x for x in items]
