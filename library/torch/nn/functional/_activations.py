"""Activations. At a kink, each has the slope that PyTorch gives it."""

import _gnomon as _g

import torch
from torch._arguments import floats
from torch._results import along, select


def _result(values, input, inplace):
    return input.copy_(_g.tensor(values)) if inplace else _g.tensor(values)


def _exp(a):
    return _g.elementwise("exp", a)


def _softplus(a):
    """No exponent is positive, so neither the value nor the slope overflows."""
    return select(a < 0, 0, a) + _g.elementwise("log1p", _exp(select(a < 0, a, -a)))


def _between(a, low, high):
    return select(a <= low, _g.convert(low, a.dtype), select(a >= high, high, a))


def relu(input, inplace=False):
    return input.relu_() if inplace else torch.relu(input)


def relu_(input):
    return input.relu_()


def hardtanh(input, min_val=-1.0, max_val=1.0, inplace=False):
    return _result(_between(_g.elements(input), min_val, max_val), input, inplace)


def relu6(input, inplace=False):
    return hardtanh(input, 0, 6, inplace)


def threshold(input, threshold, value, inplace=False):
    a = _g.elements(input)
    return _result(select(a <= threshold, _g.convert(value, a.dtype), a), input, inplace)


def leaky_relu(input, negative_slope=0.01, inplace=False):
    a = floats(input)
    return _result(select(a > 0, a, a * negative_slope), input, inplace)


def prelu(input, weight):
    a, slopes = floats(input), floats(weight)
    if slopes.size != 1:
        message = "{} does not have a slope for each channel of {}"
        _g.require(a.ndim > 1 and slopes.size == a.shape[1], "shape-mismatch", message, slopes, a)
    slopes = along(slopes, 1, a.ndim) if a.ndim > 1 else _g.reshape_copy(slopes, ())
    return _g.tensor(select(a > 0, a, a * slopes))


def _exponential(a, alpha, width):
    return select(a > 0, a, alpha * _g.elementwise("expm1", select(a > 0, 0, a) / width))


def elu(input, alpha=1.0, inplace=False):
    return _result(_exponential(floats(input), alpha, 1), input, inplace)


def celu(input, alpha=1.0, inplace=False):
    return _result(_exponential(floats(input), alpha, alpha), input, inplace)


def selu(input, inplace=False):
    values = 1.0507009873554805 * _exponential(floats(input), 1.6732632423543772, 1)
    return _result(values, input, inplace)


def gelu(input, approximate="none"):
    a = floats(input)
    if approximate == "none":
        return _g.tensor(0.5 * a * (1 + _g.elementwise("erf", a * 0.7071067811865476)))
    _g.require(approximate == "tanh", "bad-value", "'{}' is no approximation", approximate)
    inner = 0.7978845608028654 * (a + 0.044715 * a * a * a)
    return _g.tensor(0.5 * a * (1 + _g.elementwise("tanh", inner)))


def silu(input, inplace=False):
    return _result(floats(input) * _g.elements(torch.sigmoid(input)), input, inplace)


def mish(input, inplace=False):
    a = floats(input)
    return _result(a * _g.elementwise("tanh", _softplus(a)), input, inplace)


def softplus(input, beta=1.0, threshold=20.0):
    a = floats(input)
    return _g.tensor(select(a * beta > threshold, a, _softplus(a * beta) / beta))


def logsigmoid(input):
    return _g.tensor(-_softplus(-floats(input)))


def hardsigmoid(input, inplace=False):
    return _result(_between(floats(input) + 3, 0, 6) / 6, input, inplace)


def hardswish(input, inplace=False):
    a = floats(input)
    return _result(a * _between(a + 3, 0, 6) / 6, input, inplace)


def hardshrink(input, lambd=0.5):
    a = floats(input)
    return _g.tensor(select(abs(a) <= lambd, 0, a))


def softshrink(input, lambd=0.5):
    a = floats(input)
    return _g.tensor(select(abs(a) <= lambd, 0, a - _g.elementwise("sign", a) * lambd))


def softsign(input):
    return input / (1 + input.abs())


def tanhshrink(input):
    return input - input.tanh()


def sigmoid(input):
    return torch.sigmoid(input)


def tanh(input):
    return torch.tanh(input)


def glu(input, dim=-1):
    size = input.size(dim)
    _g.require(size % 2 == 0, "shape-mismatch", "cannot halve axis {} of {}", dim, input)
    return input.narrow(dim, 0, size // 2) * input.narrow(dim, size // 2, size // 2).sigmoid()


def _class_axis(input, dim):
    if dim is not None:
        return dim
    return 0 if _g.elements(input).ndim in (0, 1, 3) else 1


def softmax(input, dim=None, _stacklevel=3, dtype=None):
    return torch.softmax(input, _class_axis(input, dim), dtype)


def log_softmax(input, dim=None, _stacklevel=3, dtype=None):
    return torch.log_softmax(input, _class_axis(input, dim), dtype)


def softmin(input, dim=None, _stacklevel=3, dtype=None):
    return softmax(-input, dim, dtype=dtype)


def gumbel_softmax(logits, tau=1, hard=False, eps=1e-10, dim=-1):
    noise = -torch.empty_like(logits).exponential_().log()
    soft = ((logits + noise) / tau).softmax(dim)
    if not hard:
        return soft
    return torch.zeros_like(soft).scatter(dim, soft.argmax(dim, True), 1.0) - soft.detach() + soft
