"""The functions that draw random tensors."""

import _gnomon as _g

import torch
from torch import _draws
from torch._arguments import I64, float_dtype, floats, numpy_dtype, require_rank, sizes_of
from torch._results import arbitrary

Generator = _draws.Generator


def manual_seed(seed):
    return (Generator() if _g.only_checks() else torch.default_generator).manual_seed(seed)


def rand(*sizes, size=None, generator=None, dtype=None, device=None, requires_grad=False):
    shape = sizes_of(sizes) if size is None else size
    return _draws.draw_uniform(shape, float_dtype(dtype), 0, 1, generator)


def randn(*sizes, size=None, generator=None, dtype=None, device=None, requires_grad=False):
    shape = sizes_of(sizes) if size is None else size
    return _draws.draw_normal(shape, float_dtype(dtype), 0, 1, generator)


def rand_like(input, *, dtype=None, device=None, requires_grad=False):
    dtype = input.dtype if dtype is None else dtype
    return _draws.draw_like(input, lambda shape: rand(shape, dtype=dtype))


def randn_like(input, *, dtype=None, device=None, requires_grad=False):
    a = _g.elements(input)
    dtype, in_blocks = numpy_dtype(dtype, a.dtype), _g.axis_order(a) in (None, _g.unrolled(a.ndim))
    return _draws.draw_like(
        input, lambda shape: _draws.draw_normal(shape, dtype, 0, 1, None, in_blocks)
    )


def randint(low=0, high=None, size=None, *, generator=None, dtype=None, device=None):
    if size is None:
        low, high, size = 0, low, high
    elif high is None:
        low, high = 0, low
    low, high = _g.index(low), _g.index(high)
    return _draws.draw_integers(sizes_of((size,)), numpy_dtype(dtype, I64), low, high, generator)


def randint_like(input, low=0, high=None, *, dtype=None, device=None):
    dtype = input.dtype if dtype is None else dtype
    return _draws.draw_like(input, lambda shape: randint(low, high, shape, dtype=dtype))


def randperm(n, *, generator=None, dtype=None, device=None):
    _g.require(n >= 0, "bad-value", "there is no order of {} elements", n)
    return _draws.draw_order(_g.index(n), numpy_dtype(dtype, I64), generator)


def normal(mean=0.0, std=1.0, size=None, *, generator=None, dtype=None, device=None):
    if size is not None:
        return _draws.draw_normal(size, float_dtype(dtype), mean, std, generator)
    like = mean + std
    noise = randn(like.shape, dtype=like.dtype, generator=generator)
    return (noise * std + mean).detach()


def bernoulli(input, *, generator=None):
    floats(input)
    return (rand(input.shape, dtype=input.dtype, generator=generator) < input).type_as(input)


def multinomial(input, num_samples, replacement=False, *, generator=None):
    weights = floats(input)
    require_rank(weights, (1, 2), "the weights of `multinomial`")
    _g.require(num_samples > 0, "bad-value", "cannot draw {} samples", num_samples)
    if not replacement:
        message = "cannot draw {} different ones of {} classes"
        count = weights.shape[-1]
        _g.require(num_samples <= count, "bad-value", message, num_samples, count)
    shape = (*weights.shape[:-1], num_samples)
    if _g.only_checks():
        return arbitrary(shape, I64)
    are_valid = ((input >= 0) & input.isfinite()).all() & (input.sum(-1) > 0).all()
    _g.require(are_valid, "bad-value", "the weights must be finite, not negative and not all zero")
    if not replacement or num_samples == 1:
        # The classes race, each for an exponential time, at the speed of its weight.
        times = torch.empty_like(input).exponential_(generator=generator)
        return (input / times).topk(num_samples).indices
    totals = input.cumsum(-1)
    fractions = rand(shape, dtype=torch.float64, generator=generator)
    return torch.searchsorted(totals / totals[..., -1:], fractions)
