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


def blank(shape, dtype):
    """One that `reset_parameters` has yet to draw."""
    return _parameter(_g.variable(filled(shape, 0, float_dtype(dtype))))


def start(layer, method="reset_parameters"):
    """Ends a constructor. A subclass may have a method of its own; ours change no type."""
    if not (_g.only_checks() and _g.is_from_library(type(layer))):
        getattr(layer, method)()


def redraw(parameters, fan_in):
    """Within one over the root of the number of inputs."""
    for parameter in () if _g.only_checks() else parameters:
        if parameter is not None:
            bound, dtype = _g.max(fan_in, 1) ** -0.5, parameter.dtype._numpy
            parameter.detach().copy_(draw_uniform(parameter.shape, dtype, -bound, bound))


def refill(tensor, value):
    if tensor is not None:
        tensor.detach().fill_(value)
