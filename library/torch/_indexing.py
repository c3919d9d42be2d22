"""Subscripts. They are NumPy's, except that integers are applied before index tensors are, that one
element is a view too, and that a slice cannot run backwards."""

import _gnomon as _g
import numpy as np

from torch._arguments import BOOL, is_surely, require_same_dtype
from torch._results import dense, following, require_unexpanded, stored_as


def _items(index):
    if _g.inherits(_g.type(index), tuple):
        return index
    # A short list that holds anything but numbers is taken for a tuple.
    if _g.has_elements(index):
        for item in index:
            if not _g.is_number(item):
                return index
    return (index,)


def _plain(item):
    """An integer, a slice, None, `...`, or an array of indices or of booleans."""
    if _g.type(item) is slice:
        if item.step is not None:
            message = "the step of a tensor's slice must be positive\nhelp: use `flip`"
            _g.require(_g.index(item.step) > 0, "bad-value", message)
        return item
    if item is None or item is ... or _g.type(item) is int:
        return item
    if _g.is_tensor(item):
        item = _g.elements(item)
    elif _g.is_number(item) and _g.type(item) is not bool:
        return _g.index(item)
    elif not _g.is_array(item):
        from numpy._indexing import as_indices

        item = as_indices(item)
    name = item.dtype.name
    if name == "bool" or name == "uint8":
        return _g.convert(item, BOOL)
    _g.require(not _g.is_inexact(item), "bad-index", "indices are integers, not {}", item)
    return _g.index(item) if item.ndim == 0 else item


def _require_tables_suffice(a, items):
    """`table[:T]` on an axis of constant size, as of positions or a mask, is meant to give `T`
    rows. Fewer would fit nothing of the size `T`, so that there are enough becomes a condition."""
    items, axis = [item for item in items if item is not None], 0
    for item in items:
        stop = item.stop if _g.type(item) is slice else None
        if _g.type(stop) is int and axis < a.ndim and _g.is_constant(a.shape[axis]):
            if _g.is_hopeless(_g.min(stop, a.shape[axis]) == stop) and not _g.is_constant(stop):
                message = "Gnomon cannot handle a slice up to a variable size beyond the end of {}"
                _g.require(stop <= a.shape[axis], "unsupported", message, a)
        axis += a.ndim - len(items) + 1 if item is ... else 1


def _resolve(items, a, use, value):
    """Calls `use` with the view that the basic items select, and the rest of the index or None."""
    basic, rest, is_open, is_advanced = [], [], False, False
    for item in items:
        item = _plain(item)
        if _g.is_array(item):
            basic += (slice(None),) * (item.ndim if item.dtype is BOOL else 1)
            rest.append(item)
            is_advanced = True
        else:
            _g.append(basic, item)
            is_open = is_open or item is ...
            if _g.type(item) is not int:
                _g.append(rest, item if item is ... else slice(None))
    if not _g.is_constant(_g.tuple(basic)):
        _require_tables_suffice(a, basic)
    view = a[_g.tuple(basic) if is_open else (*basic, ...)]
    return use(view, _g.tuple(rest) if is_advanced else None, value)


def get_item(tensor, index):
    return _g.dispatch_each(_resolve, _items(index), _g.elements(tensor), _read, None)


def _read(view, rest, _):
    if rest is None:
        return _g.tensor(view)
    # The order of two axes that are not indexed may be kept.
    return following(dense(view[rest]), view) if view.ndim > 2 else dense(view[rest])


def set_item(tensor, index, value):
    if not _g.is_number(value):
        message = "{} cannot be stored in a tensor"
        _g.require(_g.is_tensor(value), "type-mismatch", message, value)
        value = _g.elements(value)
    require_unexpanded(_g.elements(tensor))
    _g.dispatch_each(_resolve, _items(index), _g.elements(tensor), _write, value)


def _write(view, rest, value):
    if _g.is_number(value):
        value = stored_as(value, view.dtype)
    if rest is None:
        view[...] = value
        return
    # One number under one mask is a fill, which converts it.
    masks = [item.dtype is BOOL for item in rest if _g.is_array(item)]
    if value.ndim > 0 and not (masks == [True] and is_surely(value.size == 1)):
        require_same_dtype(view, value)
    view[rest] = value


def add_items(a, items, values):
    np.add.at(a, _g.tuple([_plain(item) for item in items]), values)
