"""What convolution and pooling share: a kernel that slides over the last axes of an array."""

import _gnomon as _g

from torch._arguments import each, product
from torch._results import filled

# A kernel with at most this many offsets is unrolled, so that its reads fuse into one loop.
_MAX_UNROLLED = 9


def batched(a, rank):
    """The array with a batch axis, which a single sample lacks."""
    message = "the layer takes {} or {} axes, but is given {}"
    _g.require(0 < a.ndim - rank < 3, "shape-mismatch", message, rank + 1, rank + 2, a)
    return a if a.ndim == rank + 2 else a[None]


def like_input(result, a):
    """A new tensor, with a batch axis if `a` has one."""
    return _g.tensor(_g.reshape_copy(result, result.shape[result.ndim - a.ndim :]))


def padded(a, before, after, value):
    """Pads the last axes. A negative amount cuts."""
    if _g.is_constant((before, after)) and not any(before) and not any(after):
        return a
    first = a.ndim - len(before)
    sizes = [a.shape[first + k] + before[k] + after[k] for k in _g.unrolled(len(before))]
    result = filled((*a.shape[:first], *sizes), value, a.dtype)
    if _g.only_checks():
        return _g.variable(result)
    inside = result
    for k in _g.unrolled(len(before)):
        cut = _g.max(-before[k], 0)
        count = _g.max(a.shape[first + k] - cut - _g.max(-after[k], 0), 0)
        a = _g.section(a, first + k, cut, count, 1)
        inside = _g.section(inside, first + k, _g.max(before[k], 0), count, 1)
    inside[...] = a
    return result


def window_count(a, axis, span, stride, padding, ceil_mode=False):
    """How often a kernel fits into the axis, which has this much padding in all."""
    _g.require(stride > 0, "bad-value", "a stride cannot be {}", stride)
    size = a.shape[axis]
    room = size + padding - span + (stride - 1 if ceil_mode else 0)
    message = "a kernel that spans {} is larger than axis {} of {}, which is {} with its padding"
    _g.require(room >= 0, "shape-mismatch", message, span, axis, a, size + padding)
    if not ceil_mode:
        return room // stride + 1
    # The last window starts before the trailing padding.
    return _g.min(room // stride, (size + padding // 2 - 1) // stride) + 1


def spans(kernel, dilation):
    return [dilation[k] * (kernel[k] - 1) + 1 for k in _g.unrolled(len(kernel))]


def offsets(kernel):
    count = product(kernel)
    return _g.unrolled(count) if _g.is_constant(count) and count <= _MAX_UNROLLED else range(count)


def at_offset(a, offset, kernel, counts, stride, dilation):
    """A view of the element that each window has at this offset into the flattened kernel."""
    for k in _g.unrolled(len(kernel))[::-1]:
        start, offset = offset % kernel[k] * dilation[k], offset // kernel[k]
        a = _g.section(a, a.ndim - len(kernel) + k, start, counts[k], stride[k])
    return a


def options(rank, *given):
    return [each(option, rank) for option in given]
