"""The elements of an array in C order, as `a.flat` gives them."""

import _gnomon as _g

import numpy as np
from numpy._indexing import positions, within


def element_index(a, position):
    """The index of the element at a position in C order, which may count from the end."""
    rest, index = _g.position(position, a.size), ()
    for size in a.shape[:0:-1]:
        _g.assume(size > 0)
        rest, index = rest // size, (within(rest % size, size), *index)
    return index if a.ndim == 0 else (within(rest, a.shape[0]), *index)


def flattened(a):
    """A view of the elements in C order, whatever the layout."""
    return _g.reshape_view(a, (a.size,))


def cycled(values, shape):
    """An array of this shape, from a vector with some elements, which repeats as is needed."""
    count = 1
    for size in shape:
        count *= size
    return _g.reshape_copy(values[_g.iota(count) % len(values)], shape)


def _refuse_floats(index):
    """NumPy truncates those that are not in an array, but has deprecated that."""
    if _g.is_number(index) or (type(index) is list and len(index) > 0):
        message = "Gnomon cannot handle a float as an index into `flat`"
        _g.require(np.asarray(index).dtype.kind != "f", "unsupported", message)


class flatiter(_Builtin):
    """The one part is the array. Each iteration starts from its first element."""

    base = property(lambda self: _g.part(self, 0))

    def __array__(self, dtype=None, copy=None):
        return np.asarray(np.ravel(self.base), dtype)

    def __len__(self):
        return self.base.size

    def __iter__(self):
        for position in positions(self.base.shape):
            yield self.base[position]

    def __eq__(self, other):
        return self.copy() == other

    def __ne__(self, other):
        return self.copy() != other

    def __getitem__(self, index):
        _refuse_floats(index)
        if _g.is_number(index):
            return self.base[element_index(self.base, index)]
        return flattened(self.base)[index].copy()

    def __setitem__(self, index, values):
        _refuse_floats(index)
        a = self.base
        if _g.is_number(index):
            a[element_index(a, index)] = values
            return
        values = np.asarray(values, a.dtype)
        if values.ndim == 0:
            flattened(a)[index] = values
        elif values.size > 0:
            flattened(a)[index] = cycled(values.ravel(), flattened(a)[index].shape)

    def copy(self):
        return self.base.flatten()
