"""Normalization over features, batches, groups and instances."""

import _gnomon as _g

from torch._arguments import F32, cast, floats, precise, product, require_same_dtype, require_shape
from torch._results import along, arbitrary, average, dense, following_images


def _moments(a, dims):
    """The deviations from the mean, the mean and the biased variance."""
    mean = average(precise(a), dims, True)
    deviation = a - mean
    return deviation, mean, average(deviation * deviation, dims, True)


def _standardized(a, dims, eps):
    deviation, _, variance = _moments(a, dims)
    return deviation / _g.elementwise("sqrt", variance + eps)


def _require_dtype(a, parameter):
    if a.itemsize == 2 and parameter.dtype is F32:
        _g.require(_g.only_checks(), "unsupported", "Gnomon cannot handle mixed precision")
    else:
        require_same_dtype(a, parameter)


def _require_statistics(a, shape, tensors):
    for tensor in tensors:
        if tensor is not None:
            _require_dtype(a, _g.elements(tensor))
            require_shape(_g.elements(tensor), shape, "a parameter of the normalization")


def _trailing(a, normalized_shape):
    count = len(normalized_shape)
    message = "the layer normalizes the last sizes {}, but is given {}"
    shape = (*normalized_shape,)
    _g.require(0 < count <= a.ndim, "shape-mismatch", message, shape, a)
    for k in _g.unrolled(count):
        _g.require(a.shape[k - count] == shape[k], "shape-mismatch", message, shape, a)
    return _g.unrolled(a.ndim)[-count:]


def layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5):
    a = floats(input)
    dims = _trailing(a, normalized_shape)
    _require_statistics(a, (*normalized_shape,), (weight, bias))
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    result = _standardized(a, dims, eps)
    result = result if weight is None else result * _g.elements(weight)
    return dense(cast(result if bias is None else result + _g.elements(bias), a.dtype))


def rms_norm(input, normalized_shape, weight=None, eps=None):
    a = precise(floats(input))
    eps = 2.0 ** (-52 if a.itemsize == 8 else -23) if eps is None else eps
    square = average(a * a, _trailing(a, normalized_shape), True)
    result = _g.tensor(a / _g.elementwise("sqrt", square + eps))
    return (result if weight is None else result * weight).type_as(input)


def _channels(input, tensors):
    a = floats(input)
    _g.require(a.ndim >= 2, "shape-mismatch", "{} has no axis of channels", a)
    for tensor in tensors:
        if tensor is not None:
            given, taken = a.shape[1], tensor.numel()
            message = "the layer takes {} channels, but axis 1 of {} is {}"
            _g.require(given == taken, "shape-mismatch", message, taken, a, given)
            _require_dtype(a, _g.elements(tensor))
    return a


def _per_channel(tensor, a):
    return along(_g.reshape_copy(_g.elements(tensor), (a.shape[1],)), 1, a.ndim)


def _affine(a, weight, bias, dtype):
    a = a if weight is None else a * _per_channel(weight, a)
    return dense(cast(a if bias is None else a + _per_channel(bias, a), dtype))


def _track(running, statistic, momentum):
    if running is not None:
        old = _g.detached(_g.elements(running))
        old[...] = (1 - momentum) * old + momentum * _g.reshape_copy(statistic, old.shape)


def _normalize(a, dims, running_mean, running_var, uses_input, momentum, eps):
    if not uses_input:
        message = "without statistics of the input, the running ones are needed"
        _g.require(running_mean is not None and running_var is not None, "bad-value", message)
        mean, variance = _per_channel(running_mean, a), _per_channel(running_var, a)
        return (precise(a) - mean) / _g.elementwise("sqrt", precise(variance) + eps)
    deviation, mean, variance = _moments(a, dims)
    count = _g.convert(product([a.shape[k] for k in dims]), mean.dtype)
    if a.size > 0:
        _track(running_mean, average(mean, (0,)), momentum)
        _track(running_var, average(variance, (0,)) * (count / (count - 1)), momentum)
    return deviation / _g.elementwise("sqrt", variance + eps)


def _require_several(a, dims, uses_input):
    if uses_input:
        message = "a channel of {} has only one value, which has no variance to train on"
        _g.require(product([a.shape[k] for k in dims]) != 1, "bad-value", message, a)


def batch_norm(
    input, running_mean, running_var, weight=None, bias=None, training=False, momentum=0.1, eps=1e-5
):
    a = _channels(input, (running_mean, running_var, weight, bias))
    dims = (0, *_g.unrolled(a.ndim)[2:])
    _require_several(a, dims, training)
    if _g.only_checks():
        return following_images(arbitrary(a.shape, a.dtype), a)
    standard = _normalize(a, dims, running_mean, running_var, training, momentum, eps)
    return following_images(_affine(standard, weight, bias, a.dtype), a)


def instance_norm(
    input,
    running_mean=None,
    running_var=None,
    weight=None,
    bias=None,
    use_input_stats=True,
    momentum=0.1,
    eps=1e-5,
):
    a = _channels(input, (running_mean, running_var, weight, bias))
    dims = _g.unrolled(a.ndim)[2:]
    _require_several(a, dims, use_input_stats)
    if _g.only_checks():
        return arbitrary(a.shape, a.dtype)
    standard = _normalize(a, dims, running_mean, running_var, use_input_stats, momentum, eps)
    return _affine(standard, weight, bias, a.dtype)


def group_norm(input, num_groups, weight=None, bias=None, eps=1e-5):
    a = _channels(input, (weight, bias))
    message = "the channels of {} do not make {} equal groups"
    _g.require(a.shape[1] % num_groups == 0, "shape-mismatch", message, a, num_groups)
    if _g.only_checks():
        return following_images(arbitrary(a.shape, a.dtype), a)
    size = a.shape[1] // num_groups * product(a.shape[2:])
    groups = _g.reshape_copy(a, (len(a), num_groups, size))
    standard = _g.reshape_copy(_standardized(groups, (2,), eps), a.shape)
    return following_images(_affine(standard, weight, bias, a.dtype), a)


def local_response_norm(input, size, alpha=1e-4, beta=0.75, k=1.0):
    from torch.nn.functional import pad

    _g.require(input.ndim >= 3, "shape-mismatch", "{} has no axes after its channels", input)
    squares = pad((input * input).movedim(1, -1), (size // 2, (size - 1) // 2))
    return input / (squares.unfold(-1, size, 1).mean(-1).movedim(-1, 1) * alpha + k) ** beta


def normalize(input, p=2.0, dim=1, eps=1e-12):
    return input / input.norm(p, dim, True).clamp(min=eps)
