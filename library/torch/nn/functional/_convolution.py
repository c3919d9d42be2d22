"""Convolutions. Each gathers its windows into a matrix, so that one product does the arithmetic."""

import _gnomon as _g

from torch._arguments import product, require_rank, require_shape
from torch._results import along, arbitrary, filled, following_images
from torch.nn.functional._windows import (
    at_offset,
    batched,
    like_input,
    options,
    padded,
    spans,
    window_count,
)


def _operands(input, weight, rank):
    a, w = batched(_g.elements(input), rank), _g.elements(weight)
    require_rank(w, (rank + 2,), "the weight of this convolution")
    message = "the layer has weights of {}, but is given {}"
    _g.require(a.dtype is w.dtype, "type-mismatch", message, w.dtype, input)
    return a, w


def _require_channels(input, a, w, taken, groups):
    message = "the layer takes {} channels, but {} has {}\nthey lie along axis {}"
    given, axis = a.shape[1], input.ndim - a.ndim + 1
    _g.require(given == taken, "shape-mismatch", message, taken, input, given, axis)
    message = "the weight {} does not make {} equal groups"
    _g.require(len(w) % groups == 0, "shape-mismatch", message, w, groups)


def _require_bias(bias, a, channels):
    if bias is not None:
        require_shape(_g.elements(bias), (channels,), "the bias")
        message = "the layer has a bias of {}, but is given {}"
        _g.require(a.dtype is _g.elements(bias).dtype, "type-mismatch", message, bias, a)


def _swapped(a):
    return _g.transpose(a, (1, 0, *_g.unrolled(a.ndim)[2:]))


def _finish(by_channel, bias, input):
    result = _swapped(by_channel)
    if bias is not None:
        result = result + along(_g.elements(bias), 1, result.ndim)
    return like_input(result, _g.elements(input))


def _columns(a, kernel, counts, stride, dilation):
    """The windows of a padded batch, by channel, offset, sample and position."""
    a = _swapped(a)
    columns = filled((len(a), product(kernel), a.shape[1], *counts), 0, a.dtype)
    for offset in range(product(kernel)):
        columns[:, offset] = at_offset(a, offset, kernel, counts, stride, dilation)
    return columns


def _overlapped(columns, sizes, kernel, stride, dilation):
    """The transpose of `_columns`, which leaves the channels first."""
    total = filled((len(columns), columns.shape[2], *sizes), 0, columns.dtype)
    for offset in range(product(kernel)):
        window = at_offset(total, offset, kernel, columns.shape[3:], stride, dilation)
        window += columns[:, offset]
    return total


def _margins(padding, widths, stride):
    if type(padding) is not str:
        margin = options(len(widths), padding)[0]
        for amount in margin:
            _g.require(amount >= 0, "bad-value", "the padding cannot be {}", amount)
        return margin, margin
    if padding == "valid":
        return (0,) * len(widths), (0,) * len(widths)
    _g.require(padding == "same", "bad-value", "'{}' is no padding", padding)
    _g.require(product(stride) == 1, "bad-value", "the padding 'same' takes no stride")
    return _g.tuple([(n - 1) // 2 for n in widths]), _g.tuple([n // 2 for n in widths])


def _convolve(rank, input, weight, bias, stride, padding, dilation, groups):
    a, w = _operands(input, weight, rank)
    _require_channels(input, a, w, w.shape[1] * groups, groups)
    _require_bias(bias, a, len(w))
    kernel, (stride, dilation) = w.shape[2:], options(rank, stride, dilation)
    widths = spans(kernel, dilation)
    before, after = _margins(padding, widths, stride)
    counts = [
        window_count(a, 2 + k, widths[k], stride[k], before[k] + after[k])
        for k in _g.unrolled(rank)
    ]
    if _g.only_checks():
        shape = (len(a), len(w), *counts)[a.ndim - input.ndim :]
        return following_images(arbitrary(shape, a.dtype), a, w)
    columns = _columns(padded(a, before, after, 0), kernel, counts, stride, dilation)
    depth = w.shape[1] * product(kernel)
    filters = _g.reshape_copy(w, (groups, len(w) // groups, depth))
    result = filters @ _g.reshape_copy(columns, (groups, depth, len(a) * product(counts)))
    result = _g.reshape_copy(result, (len(w), len(a), *counts))
    return following_images(_finish(result, bias, input), a, w)


def _spread(rank, input, weight, bias, stride, padding, output_padding, groups, dilation):
    a, w = _operands(input, weight, rank)
    _require_channels(input, a, w, len(w), groups)
    channels, kernel = w.shape[1] * groups, w.shape[2:]
    _require_bias(bias, a, channels)
    stride, padding, extra, dilation = options(rank, stride, padding, output_padding, dilation)
    widths, whole, sizes = spans(kernel, dilation), [], []
    for k in _g.unrolled(rank):
        message = "the output padding must be less than the stride or the dilation"
        _g.require(extra[k] < _g.max(stride[k], dilation[k]), "bad-value", message)
        whole.append((a.shape[2 + k] - 1) * stride[k] + widths[k] + extra[k])
        sizes.append(whole[k] - 2 * padding[k])
        _g.require(sizes[k] > 0, "shape-mismatch", "the padding leaves nothing of {}", input)
    if _g.only_checks():
        shape = (len(a), channels, *sizes)[a.ndim - input.ndim :]
        return following_images(arbitrary(shape, a.dtype), a, w)
    depth = len(w) // groups
    filters = _g.reshape_copy(w, (groups, depth, w.shape[1] * product(kernel)))
    rows = _g.reshape_copy(_swapped(a), (groups, depth, len(a) * product(a.shape[2:])))
    shape = (channels, product(kernel), len(a), *a.shape[2:])
    columns = _g.reshape_copy(_g.transpose(filters, (0, 2, 1)) @ rows, shape)
    total = _overlapped(columns, whole, kernel, stride, dilation)
    for k in _g.unrolled(rank):
        total = _g.section(total, 2 + k, padding[k], sizes[k], 1)
    return following_images(_finish(total, bias, input), a, w)


def unfold(input, kernel_size, dilation=1, padding=0, stride=1):
    a = batched(_g.elements(input), 2)
    kernel, dilation, padding, stride = options(2, kernel_size, dilation, padding, stride)
    widths = spans(kernel, dilation)
    counts = [window_count(a, 2 + k, widths[k], stride[k], 2 * padding[k]) for k in (0, 1)]
    columns = _columns(padded(a, padding, padding, 0), kernel, counts, stride, dilation)
    shape = (a.shape[1] * product(kernel), len(a), product(counts))
    return like_input(_swapped(_g.reshape_copy(columns, shape)), _g.elements(input)[..., 0])


def fold(input, output_size, kernel_size, dilation=1, padding=0, stride=1):
    a = batched(_g.elements(input), 1)
    sizes, kernel, dilation = options(2, output_size, kernel_size, dilation)
    (padding, stride), widths = options(2, padding, stride), spans(kernel, dilation)
    whole = [sizes[k] + 2 * padding[k] for k in (0, 1)]
    counts = [(whole[k] - widths[k]) // stride[k] + 1 for k in (0, 1)]
    channels = a.shape[1] // product(kernel)
    require_shape(a, (len(a), channels * product(kernel), product(counts)), "the input of `fold`")
    columns = _g.reshape_copy(_swapped(a), (channels, product(kernel), len(a), *counts))
    total = _swapped(_overlapped(columns, whole, kernel, stride, dilation))
    cut = (-padding[0], -padding[1])
    return like_input(padded(total, cut, cut, 0), _g.elements(input)[None])


def conv1d(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
    return _convolve(1, input, weight, bias, stride, padding, dilation, groups)


def conv_transpose1d(
    input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1
):
    return _spread(1, input, weight, bias, stride, padding, output_padding, groups, dilation)


def conv2d(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
    return _convolve(2, input, weight, bias, stride, padding, dilation, groups)


def conv_transpose2d(
    input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1
):
    return _spread(2, input, weight, bias, stride, padding, output_padding, groups, dilation)


def conv3d(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
    return _convolve(3, input, weight, bias, stride, padding, dilation, groups)


def conv_transpose3d(
    input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1
):
    return _spread(3, input, weight, bias, stride, padding, output_padding, groups, dilation)
