"""How PyTorch's functions compute on the arrays inside tensors, and wrap what comes of it.

When a program is only checked, a function whose values are dear to interpret stops once it has
checked its arguments, and returns `arbitrary` elements of the right type.
"""

import _gnomon as _g

from torch._arguments import category, is_surely, product

_BYTE = _g.dtype_named("uint8")


def stored_as(value, dtype):
    """What a tensor holds once it is given the value. Bytes take negative integers, and wrap."""
    if dtype is _BYTE and type(value) is int and -256 < value < 0:
        value += 256
    return _g.convert(value, dtype)


def filled(shape, value, dtype):
    return _g.full(shape, stored_as(value, dtype))


def arbitrary(shape, dtype):
    """A tensor of whose elements nothing is known."""
    return _g.tensor(_g.variable(_g.full(shape, _g.convert(0, dtype))))


def arbitrary_number(dtype, what):
    """What a check takes for a number that Gnomon does not keep."""
    if not _g.only_checks():
        return _g.unsupported(what)
    return _g.item(_g.variable(_g.convert(0, dtype)))


def dense(a):
    """A new tensor in C order, as PyTorch returns most results."""
    return _g.tensor(_g.reshape_copy(a, a.shape))


def ordered_like(result, a):
    """A new tensor in C order, with its axes moved in memory to lie as those of the array do."""
    order = _g.axis_order(a)
    if order == _g.unrolled(a.ndim):
        return result
    return _g.tensor(_g.laid_out(_g.unwrapped(result), order))


def following(result, a):
    """A new tensor, for a function of which only some kernels keep the order of the array."""
    if _g.axis_order(a) == _g.unrolled(a.ndim):
        return result
    return _g.tensor(_g.laid_out(_g.unwrapped(result), None))


def following_images(result, *sources):
    """The same, where the only order that may be kept is that with the channels last."""
    for a in sources:
        order = _g.axis_order(a)
        if a.ndim > 3 and (order is None or order[-1] == 1 or is_surely(a.shape[-1] == 1)):
            result = following(result, a)
    return result


def select(condition, a, b):
    return _g.elementwise("select", condition, a, b)


def flat_at(condition, a):
    """The same values, with no gradient where the condition holds."""
    return select(condition, _g.frozen(a), a)


def reduce(kind, a, dims, keepdim=False):
    result = _g.reduce(kind, a, dims) if a.ndim > 0 else a
    if not keepdim:
        return result
    return _g.reshape_copy(result, [1 if k in dims else a.shape[k] for k in _g.unrolled(a.ndim)])


def average(a, dims, keepdim=False):
    return reduce("sum", a, dims, keepdim) / product([a.shape[k] for k in dims])


def along(vector, dim, rank):
    """The vector, shaped to broadcast along one axis."""
    return _g.reshape_copy(vector, (len(vector), *(1,) * (rank - dim - 1)))


def take(a, positions, dim):
    return a[(*(slice(None),) * dim, positions)]


def require_unexpanded(a):
    """PyTorch can fill an expanded tensor, or part of it. Here such a view is read-only."""
    strides = _g.strides(a)
    if strides is None or is_surely(a.size == 0):
        return
    for k in _g.unrolled(a.ndim):
        repeats = is_surely(strides[k] == 0) and not is_surely(a.shape[k] == 1)
        _g.require(not repeats, "unsupported", "Gnomon cannot handle a write to an expanded tensor")


def store(tensor, result):
    """Finishes an operation in place."""
    a, values = _g.elements(tensor), _g.elements(result)
    if values.dtype is not a.dtype:
        message = "the result is {}, which cannot be written in place to {}"
        _g.require(category(values.dtype) <= category(a.dtype), "type-mismatch", message, values, a)
        values = _g.convert(values, a.dtype)
    _g.store_result(a, values)
    return tensor


class Picked(tuple):
    """The elements that a function picks along an axis, and their positions."""

    __incomplete__ = "n_fields n_sequence_fields n_unnamed_fields"

    values = _part(0)
    indices = _part(1)


def picked(values, indices):
    return _g.tuple((dense(values), dense(indices)), Picked)
