"""Makes PyTorch's live objects anew, from the recipes in python/gnomon/_torch.py."""

from functools import partial

import _gnomon as _g
from gnomon import _derivatives
from numpy.random._engines import unseeded_twister

import torch
from torch.autograd._complex import conjugated
from torch.nn._module import Parameter, _substituted, _Variable


def tensor(array):
    return _g.tensor(array)


def _variable(cls, array, requires_grad):
    made = _g.instance(cls)
    made._array, made.requires_grad = array, requires_grad
    return made


def tracked(array):
    return _variable(_Variable, array, True)


def parameter(array, requires_grad):
    return _variable(Parameter, array, requires_grad)


def named(name):
    return getattr(torch, name)


def only_key(mapping):
    """A key is a constant, where any other float would be an input."""
    return _g.keys(mapping)[0]


def generator(state, spare_normal):
    made = _g.instance(torch.Generator)
    made._engine, made._spare_normal = unseeded_twister(), spare_normal
    made._engine._state = state.copy()
    return made


def pulling_back(function):
    return _g.bind(_pull_back, function)


def _pull_back(function, args, kwargs, variables, cotangents):
    """The gradients of tensors that the function may reach in any way. It leaves no trace."""
    weighed = partial(_weighed, partial(function, *args, **kwargs), variables, cotangents)
    values = _g.tuple([_g.tensor(variable._array) for variable in variables])
    (weighed, values), globals_then = _g.snapshot((weighed, values))
    return conjugated(_derivatives.gradient(weighed, values, globals_then)[1])


def _weighed(call, variables, cotangents, values):
    result, total = _substituted(variables, values, call), 0.0
    for path, cotangent in cotangents.items():
        part = result
        for key in path:
            part = getattr(part, key[0]) if type(key) is tuple else part[key]
        total = total + _g.elements((part * conjugated(cotangent)).sum().real.double())
    return total, None
