"""Functions that bring their own derivative."""

from functools import partial

import _gnomon as _g
from gnomon import _derivatives, _trees
from gnomon._rules import call_with_rule

from torch.autograd._complex import conjugated


class FunctionCtx:
    __incomplete__ = "dirty_tensors mark_dirty next_functions save_for_forward"

    def __init__(self, needs_input_grad):
        self.needs_input_grad, self.saved_tensors = needs_input_grad, ()

    def save_for_backward(self, *tensors):
        self.saved_tensors = tensors

    def mark_non_differentiable(self, *tensors):
        pass

    def set_materialize_grads(self, value):
        pass


def _is_inexact(value):
    return _g.is_tensor(value) and _g.is_inexact(_g.unwrapped(value))


def _forward(cls, args):
    context = FunctionCtx(_g.tuple([_is_inexact(value) for value in args]))
    if not _g.class_has(cls, "setup_context"):
        return cls.forward(context, *args), context
    result = cls.forward(*args)
    cls.setup_context(context, args, result)
    return result, context


def _result(cls, earlier, /, *args):
    """If `forward` changes anything, as a random draw does, `earlier` gets the state before it."""
    before = _g.snapshot(args)
    result = _forward(cls, args)[0]
    if _g.version(before) != _g.version(_g.snapshot(args)):
        earlier.append(before)
    return result


def _unbroadcast(gradient, input):
    if not _g.is_tensor(gradient) or gradient.ndim < input.ndim:
        return gradient
    for _ in _g.unrolled(gradient.ndim - input.ndim):
        gradient = gradient.sum(0)
    for axis, size in enumerate(input.shape):
        if _g.is_constant(size) and size == 1:
            gradient = gradient.sum(axis, keepdim=True)
    return gradient


def _gradients(cls, positions, args, cotangent):
    # The context is made anew, so that what it saves has derivatives of its own.
    context = _forward(cls, args)[1]
    cotangents = cotangent if isinstance(cotangent, tuple) else (cotangent,)
    gradients = cls.backward(context, *conjugated(cotangents))
    gradients = gradients if isinstance(gradients, tuple) else (gradients,)
    return conjugated(_g.tuple([_unbroadcast(gradients[i], args[i]) for i in positions]))


def _weighed(gradients, weights):
    return _trees.inner(weights, gradients()), None


def _backward(cls, earlier, positions, args, kwargs, result, cotangent):
    if len(earlier) == 0:
        return _gradients(cls, positions, args, cotangent)
    # Only `gradient` can run a function in an earlier state. That of `inner(w, g)` in `w` is `g`.
    args_then, globals_then = earlier[0]
    args = _g.tuple([x if i in positions else args_then[i] for i, x in enumerate(args)])
    weighed = partial(_weighed, partial(_gradients, cls, positions, args, cotangent))
    return _derivatives.gradient(weighed, _g.tuple([args[i] for i in positions]), globals_then)[1]


class Function:
    @classmethod
    def apply(cls, *args):
        if _g.only_checks():
            return _forward(cls, args)[0]
        positions = [i for i in _g.unrolled(len(args)) if _is_inexact(args[i])]
        earlier = []
        function, rule = partial(_result, cls, earlier), partial(_backward, cls, earlier)
        return call_with_rule(function, args, {}, positions, rule)
