"""Advanced indexing. The interpreter resolves basic indices itself, and calls these for the rest.

An advanced index is reduced to a view whose leading axes are those that the index arrays pick
from. One loop over the index arrays then moves a whole row of that view at a time.
"""

import _gnomon as _g

import numpy as np


def positions(shape):
    """Every index into the shape, in C order, from one loop for each axis."""
    if len(shape) == 0:
        yield ()
    else:
        for i in range(shape[0]):
            for rest in positions(shape[1:]):
                yield (i, *rest)


def within(index, size):
    """The index, which the library knows to be in range, so that it is not checked again."""
    index = _g.index(index)
    _g.assume(index >= 0)
    _g.assume(index < size)
    return index


def stored(value, shape, dtype):
    """What assigning the value gives an array of this shape. Later writes to it change nothing."""
    result = _g.full(shape, _g.convert(0, dtype))
    result[...] = value
    return result


_I64 = _g.dtype_named("int64")


def true_positions(mask):
    """The index of each true element, as the rows of a matrix."""
    count = _g.count_true(mask)
    # Every index is written and only a true one is kept, so that the loop has no branch.
    found, kept = np.zeros((count + 1, mask.ndim), _I64), 0
    for position in positions(mask.shape):
        kept = within(kept, count + 1)
        for k in _g.unrolled(mask.ndim):
            found[kept, k] = position[k]
        kept += _g.index(mask[position])
    return _g.section(found, 0, 0, count, 1)


def as_array_of_picks(value):
    """`asarray`, where a list of integers whose length varies may also be empty."""
    if isinstance(value, list) and not _g.has_elements(value):
        forms = _g.element_forms(value)
        if all(_g.is_number(form) and _g.result_type(form).kind in "iu" for form in forms):
            return np.asarray(value, _I64)
    return np.asarray(value)


def as_indices(value):
    """An array of integers or booleans. An empty list is one of integers."""
    array = as_array_of_picks(value)
    if _g.has_elements(value) and _g.is_constant(array.size) and array.size == 0:
        return np.zeros(array.shape, _I64)
    message = "indices are integers or booleans, not {}"
    _g.require(array.dtype.kind in ("i", "u", "b"), "bad-index", message, array)
    return array


def integer_indices(value):
    """Indices as i64, for the functions that take booleans for 0 and 1."""
    return np.asarray(as_indices(value), _I64)


def in_mode(indices, size, mode):
    """The indices, brought into range if the mode says how."""
    if mode == "wrap":
        return indices % size
    if mode == "clip":
        return np.minimum(np.maximum(indices, 0), size - 1)
    message = "the mode is `raise`, `wrap` or `clip`, not `{}`"
    _g.require(mode == "raise", "bad-value", message, mode)
    return indices


def _as_item(item):
    if item is None or item is ... or type(item) is slice:
        return item
    if _g.is_number(item) and _g.result_type(item).kind != "b":
        return _g.index(item)
    return as_indices(item)


def _require_listed_in_range(item, a, axis):
    """The constants of a short list are checked before the program runs."""
    if _g.has_elements(item) and len(item) <= _SHORT_LIST:
        for index in item:
            if type(index) is int and _g.is_constant(index):
                _require_in_range(index, a, axis)


_SHORT_LIST = 16


def _require_in_range(index, a, axis):
    message = "index {} is out of range for axis {} of {}"
    _g.require(index < a.shape[axis], "bad-index", message, index, axis, a)
    _g.require(index >= -a.shape[axis], "bad-index", message, index, axis, a)


def _is_mask(item):
    return _g.is_array(item) and item.dtype.kind == "b"


def _axes_taken(item):
    if item is None or item is ...:
        return 0
    return item.ndim if _is_mask(item) else 1


def _require_mask_fits(mask, a, axis):
    message = "the mask {} does not fit {}\nits axis {} is {}, but axis {} of the array is {}"
    for k in _g.unrolled(mask.ndim):
        m, n = mask.shape[k], a.shape[axis + k]
        _g.require(m == n, "bad-index", message, mask, a, k, m, axis + k, n)


def _split(a, items):
    """Applies the basic items. Gives the view, the picks, and where their axes go in the result.

    A pick is (index array or mask, its first axis in the view, its first axis in `a`).
    """
    given, items = items, [_as_item(item) for item in items]
    taken, ellipses = 0, 0
    for item in items:
        taken, ellipses = taken + _axes_taken(item), ellipses + (item is ...)
    _g.require(ellipses <= 1, "bad-index", "an index can have only one `...`")
    message = "too many indices for {}: they take {} axes"
    _g.require(taken <= a.ndim, "bad-index", message, a, taken)

    basic, picks, axis, view_axis = (), (), 0, 0
    # Integers count as advanced here. One run of advanced items stays in place; more go first.
    place, runs, was_advanced = 0, 0, False
    for k, item in enumerate(items):
        is_advanced = _g.is_array(item) or type(item) is int
        if is_advanced and not was_advanced:
            place, runs = (view_axis if runs == 0 else 0), runs + 1
        width = a.ndim - taken if item is ... else _axes_taken(item)
        part = (item,)
        if item is ... or _g.is_array(item):
            part = (slice(None),) * width
        if _g.is_array(item):
            if _is_mask(item):
                _require_mask_fits(item, a, axis)
                if item.ndim == 0:
                    item, part = item[None], (None,)
            else:
                _require_listed_in_range(given[k], a, axis)
            picks = (*picks, (item, view_axis, axis))
        basic, axis, was_advanced = basic + part, axis + width, is_advanced
        view_axis += 0 if type(item) is int else len(part)
    return a[(*basic, ...)], picks, place


class _Selection:
    """The rows of `a` that index arrays pick. `shape` is that of the indices, broadcast, and
    `count` its product: one flat loop is cheaper than a nest to analyse and to differentiate."""

    def __init__(self, a, view, picks, place):
        indices, picked, shape, count = (), (), (), 1
        for item, view_axis, axis in picks:
            columns = (item,)
            if _is_mask(item):
                found = true_positions(item)
                columns = [found[:, k] for k in _g.unrolled(item.ndim)]
            for k in _g.unrolled(len(columns)):
                pick = (_g.convert(columns[k], _I64), None if _is_mask(item) else axis + k)
                indices, picked = (*indices, pick), (*picked, view_axis + k)
            shape = _g.broadcast_shapes(shape, columns[0].shape)
        for size in shape:
            count *= size
        others = [k for k in _g.unrolled(view.ndim) if k not in picked]
        self.array, self.shape, self.count, self.place = a, shape, count, place
        # With each, its axis in `a`, or None if it is known to be in range.
        self.indices = _g.tuple(
            [(_g.reshape_copy(_g.broadcast_to(i, shape), (count,)), axis) for i, axis in indices]
        )
        self.rows = _g.transpose(view, (*picked, *others))
        self.row_shape = self.rows.shape[len(picked) :]
        # Any index into an empty axis is an error, which must not be reported if there may be none.
        for size in self.rows.shape[: len(picked)]:
            if _g.is_constant(size == 0) and size == 0:
                _g.require(count == 0, "bad-index", "{} has no elements to pick", a)

    def row_at(self, position):
        """The index into `rows` of the row that is picked at this position."""
        found = ()
        for indices, axis in self.indices:
            index = _g.index(indices[position])
            if axis is None:
                within(index, self.rows.shape[len(found)])
            else:
                _require_in_range(index, self.array, axis)
            found = (*found, index)
        return found

    def operand(self, value, dtype):
        """The value broadcast against the selection, as one row for each position."""
        before, after = self.row_shape[: self.place], self.row_shape[self.place :]
        values = stored(value, (*before, *self.shape, *after), dtype)
        values = _rotated(values, self.place, len(self.shape))
        return _g.reshape_copy(values, (self.count, *self.row_shape))


def _rotated(a, first, second):
    """The array with its `first` leading axes moved behind the `second` that follow them."""
    if first == 0 or second == 0:
        return a
    axes = _g.unrolled(a.ndim)
    return _g.transpose(a, (*axes[first : first + second], *axes[:first], *axes[first + second :]))


def get_item(a, items):
    selection = _Selection(a, *_split(a, items))
    result = _g.full((selection.count, *selection.row_shape), _g.convert(0, a.dtype))
    for position in range(selection.count):
        result[position] = selection.rows[selection.row_at(position)]
    result = _g.reshape_copy(result, (*selection.shape, *selection.row_shape))
    if result.ndim == 0 and not any(item is ... for item in items):
        return result[()]
    return _rotated(result, len(selection.shape), selection.place)


def _as_elements(value, dtype):
    """Unlike a Python number, a NumPy scalar is cast with no check here."""
    if isinstance(value, np.generic):
        return np.asarray(value)
    return stored(value, (), dtype) if _g.is_number(value) else np.asarray(value, dtype)


def set_item(a, items, value):
    view, picks, place = _split(a, items)
    value = value if _g.is_array(value) else _as_elements(value, a.dtype)
    if len(picks) == 1 and _is_mask(picks[0][0]):
        mask, axis, _ = picks[0]
        # A mask over the last axis touches every row anyway.
        if value.ndim == 0 and axis + mask.ndim == view.ndim:
            view[...] = _g.elementwise("select", mask, stored(value, (), a.dtype), view)
            return
        if len(items) == 1 and mask.ndim == a.ndim == view.ndim:
            message = "the values for a mask over the whole of {} must have one axis at most"
            _g.require(value.ndim <= 1, "type-mismatch", message, a)
    selection = _Selection(a, view, picks, place)
    values = selection.operand(value, a.dtype)
    for position in range(selection.count):
        selection.rows[selection.row_at(position)] = values[position]


def update_items(a, items, function, operands):
    """`ufunc.at`: a row that is picked several times is updated each time."""
    selection = _Selection(a, *_split(a, items))
    operands = _g.tuple([selection.operand(x, x.dtype) for x in operands])
    for position in range(selection.count):
        row = selection.row_at(position)
        updated = function(selection.rows[row], *[x[position] for x in operands])
        selection.rows[row] = _g.convert(updated, a.dtype)
