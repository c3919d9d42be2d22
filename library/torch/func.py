"""`torch.func`, over Gnomon's own operators."""

from functools import partial

import gnomon
from gnomon._arguments import derived

from torch.autograd._complex import conjugated
from torch.nn._module import _substituted

hessian = gnomon.hessian
jacfwd = gnomon.jacobian
jacrev = gnomon.jacobian
jvp = gnomon.jvp


def grad(func, argnums=0, has_aux=False):
    return derived(_grad, func, argnums, has_aux)


def grad_and_value(func, argnums=0, has_aux=False):
    return derived(_grad_and_value, func, argnums, has_aux)


def _grad(func, argnums, has_aux, /, *args, **kwargs):
    gradient, value = _grad_and_value(func, argnums, has_aux, *args, **kwargs)
    return (gradient, value[1]) if has_aux else gradient


def _grad_and_value(func, argnums, has_aux, /, *args, **kwargs):
    value, gradient = gnomon.value_and_grad(func, argnums, has_aux)(*args, **kwargs)
    return conjugated(gradient), value


def vjp(func, *primals, has_aux=False):
    result, pullback, *aux = gnomon.vjp(func, *primals, has_aux=has_aux)
    return (result, partial(_pull_back, pullback), *aux)


def _pull_back(pullback, cotangents):
    return conjugated(pullback(conjugated(cotangents)))


def vmap(func, in_dims=0, out_dims=0):
    return gnomon.vmap(func, in_dims, out_dims)


def functional_call(module, parameter_and_buffer_dicts, args=(), kwargs=None):
    given, tensors = parameter_and_buffer_dicts, {}
    for part in given if isinstance(given, (tuple, list)) else (given,):
        tensors.update(part)
    parameters = dict(module.named_parameters(remove_duplicate=False))
    names = [name for name in tensors if name in parameters]
    buffers = {n: _exchange(module, n, tensors[n]) for n in tensors if n not in parameters}
    call = partial(module, *(args if type(args) is tuple else (args,)), **(kwargs or {}))
    result = _substituted([parameters[n] for n in names], [tensors[n] for n in names], call)
    for name in buffers:
        _exchange(module, name, buffers[name])
    return result


def _exchange(module, path, tensor):
    owner, _, name = path.rpartition(".")
    old = getattr(module.get_submodule(owner), name)
    setattr(module.get_submodule(owner), name, tensor)
    return old
