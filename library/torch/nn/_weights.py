"""The parameters that layers start with."""

import _gnomon as _g

from torch._arguments import float_dtype
from torch._draws import draw_uniform
from torch._results import filled
from torch.nn._module import Parameter


def _parameter(array):
    parameter = _g.instance(Parameter)
    _g.store_attribute(parameter, "_array", array)
    return parameter


def constant(shape, value, dtype):
    return _parameter(_g.full(shape, _g.convert(value, float_dtype(dtype))))


def uniform(shape, fan_in, dtype):
    """Within one over the root of the number of inputs."""
    if _g.only_checks():
        return _parameter(_g.variable(filled(shape, 0, float_dtype(dtype))))
    bound = _g.max(fan_in, 1) ** -0.5
    return Parameter(draw_uniform(shape, float_dtype(dtype), -bound, bound))


def redraw(parameters, fan_in):
    for parameter in parameters:
        if parameter is not None:
            parameter.detach().copy_(uniform(parameter.shape, fan_in, parameter.dtype))
