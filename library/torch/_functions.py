"""The functions of several tensors, and the others that are no methods.

This module rebinds `complex`.
"""

import _gnomon as _g
import numpy as np
from numpy._assembly import Concatenation, Stacking, join

import torch
from torch._arguments import BOOL, I64, cast, floats, is_surely, require_rank, require_same_dtype
from torch._results import dense, filled, following_images, select


def is_tensor(obj):
    return _g.is_tensor(obj)


def _join(tensors, combine, dim):
    message = "the tensors must come as a list or a tuple, not as {}"
    _g.require(isinstance(tensors, (tuple, list)), "type-mismatch", message, tensors)
    _g.require(len(tensors) > 0, "bad-value", "there are no tensors to join")
    if _g.has_elements(tensors):
        return _g.dispatch_each(_join_all, tensors, combine, dim)
    dtype = _g.elements(tensors[0]).dtype
    if not _g.is_constant(dtype):
        for tensor in tensors:
            dtype = _g.dispatch(_promote, dtype, tensor)
    if combine is Concatenation and not _g.is_constant(tensors[0].ndim):
        given, tensors = tensors, []
        for tensor in given:
            _g.dispatch(_keep, _g.elements(tensor), tensors)
        message = "Gnomon cannot handle a list that may hold matrices, and has only empty vectors"
        _g.require(len(tensors) > 0, "unsupported", message)
    return _g.dispatch(_join_as, dtype, tensors, combine, dim)


def _keep(a, kept):
    if a.ndim != 1 or len(a) > 0:
        kept.append(_g.tensor(a))


def _promote(dtype, tensor):
    return _g.promoted(False, _g.tensor(filled((1,), 0, dtype)), tensor[None])[0].dtype


def _join_as(dtype, tensors, combine, dim):
    def part(tensor):
        return cast(_g.elements(tensor), dtype)

    joined = join(tensors, part, combine, dim, None, None, "same_kind")
    return following_images(dense(joined), joined)


def _join_all(tensors, combine, dim):
    for tensor in tensors:
        _g.elements(tensor)
    parts = _g.promoted(False, *tensors)
    if combine is Concatenation:
        # An empty vector stands for nothing, whatever the others are.
        parts = [a for a in parts if a.ndim != 1 or not is_surely(len(a) == 0)] or parts[:1]
        if parts[0].ndim == 1 and is_surely(len(parts[0]) == 0):
            return dense(parts[0])
        if any([a.ndim > 1 for a in parts]):
            parts = [a for a in parts if a.ndim != 1 or not _must_be_empty(a)]
    dim = combine.axis(parts[0], dim)
    joined = _g.concatenate([combine.fitted(a, parts[0], dim) for a in parts], dim)
    return following_images(dense(joined), parts[0])


def _must_be_empty(vector):
    """Beside a matrix, a vector that can be empty is required to be."""
    if _g.is_hopeless(len(vector) == 0):
        return False
    _g.require(len(vector) == 0, "shape-mismatch", "cannot join {} and a matrix", vector)
    return True


def cat(tensors, dim=0):
    return _join(tensors, Concatenation, dim)


concat = cat
concatenate = cat


def stack(tensors, dim=0):
    return _join(tensors, Stacking, dim)


def _widen(name, tensors):
    if len(tensors) == 1 and isinstance(tensors[0], (tuple, list)):
        return [_widen(name, (tensor,)) for tensor in tensors[0]]
    widened = _g.tuple([_g.tensor(getattr(np, name)(_g.elements(t))) for t in tensors])
    return widened[0] if len(widened) == 1 else widened


def atleast_1d(*tensors):
    return _widen("atleast_1d", tensors)


def atleast_2d(*tensors):
    return _widen("atleast_2d", tensors)


def atleast_3d(*tensors):
    return _widen("atleast_3d", tensors)


def vstack(tensors):
    return cat(atleast_2d(tensors))


def hstack(tensors):
    return cat(atleast_1d(tensors), 0 if tensors[0].ndim <= 1 else 1)


def dstack(tensors):
    return cat(atleast_3d(tensors), 2)


def column_stack(tensors):
    return cat([t.reshape(-1, 1) if t.ndim <= 1 else t for t in tensors], 1)


def where(condition, input=None, other=None):
    if input is None and other is None:
        return condition.nonzero(as_tuple=True)
    mask = _g.elements(condition)
    message = "the condition must hold booleans, unlike {}"
    _g.require(mask.dtype.name in ("bool", "uint8"), "type-mismatch", message, mask)
    return _g.tensor(select(cast(mask, BOOL), *_g.promoted(False, input, other)))


def broadcast_shapes(*shapes):
    return torch.Size(np.broadcast_shapes(*shapes))


def broadcast_tensors(*tensors):
    shape = np.broadcast_shapes(*[(*tensor.shape,) for tensor in tensors])
    return _g.tuple([tensor.broadcast_to(shape) for tensor in tensors])


def meshgrid(*tensors, indexing="ij"):
    if len(tensors) == 1 and isinstance(tensors[0], (tuple, list)):
        tensors = tensors[0]
    arrays = [_g.elements(tensor) for tensor in tensors]
    for a in arrays:
        require_rank(a, (0, 1), "a side of a grid")
        require_same_dtype(arrays[0], a)
    sides = np.meshgrid(*arrays, copy=False, sparse=True, indexing=indexing or "ij")
    return broadcast_tensors(*[_g.tensor(side) for side in sides])


def _sums_one_operand(equation):
    """Whether some label is removed by a sum, which widens integers, and not by a product."""
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    for label in _g.characters(inputs.replace(",", "")):
        is_kept = label in output if arrow else label == "." or inputs.count(label) == 1
        if not is_kept and len([term for term in inputs.split(",") if label in term]) == 1:
            return True
    return False


def einsum(equation, *operands):
    if len(operands) == 1 and isinstance(operands[0], (tuple, list)):
        operands = operands[0]
    if _g.is_tensor(equation):
        return _g.unsupported("`einsum` with lists of numbers for subscripts")
    arrays = _g.promoted(False, *operands)
    if not _g.is_inexact(arrays[0]) and _sums_one_operand(equation):
        arrays = [cast(a, I64) for a in arrays]
    inputs, arrow, output = equation.partition("->")
    if arrow and "..." in inputs and "..." not in output:
        result = np.asarray(np.einsum(inputs + "->..." + output, *arrays))
        hidden = _g.unrolled(result.ndim - len(output.replace(" ", "")))
        result = np.sum(result, hidden, result.dtype)
    else:
        result = np.einsum(equation, *arrays)
    # Where PyTorch leaves the axes depends on how it contracts.
    return _g.tensor(_g.laid_out(result, None) if result.ndim > 1 and len(operands) > 1 else result)


def tensordot(a, b, dims=2):
    require_same_dtype(_g.elements(a), _g.elements(b))
    return dense(np.tensordot(_g.elements(a), _g.elements(b), dims))


def cdist(x1, x2, p=2.0):
    for points in (x1, x2):
        _g.require(points.ndim >= 2, "shape-mismatch", "{} holds no rows of points", points)
    message = "the points of {} and {} differ in length"
    _g.require(x1.size(-1) == x2.size(-1), "shape-mismatch", message, x1, x2)
    return (x1[..., :, None, :] - x2[..., None, :, :]).norm(p, -1)


def cosine_similarity(x1, x2, dim=1, eps=1e-8):
    x1, x2 = broadcast_tensors(x1, x2)
    x1, x2 = [x / x.norm(2, dim, True).clamp(min=eps) for x in (x1, x2)]
    return (x1 * x2).sum(dim)


def var_mean(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    variance = input.var(dim, unbiased, keepdim, correction=correction)
    return variance, input.mean(None if type(dim) is bool else dim, keepdim)


def std_mean(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    deviation = input.std(dim, unbiased, keepdim, correction=correction)
    return deviation, input.mean(None if type(dim) is bool else dim, keepdim)


def searchsorted(sorted_sequence, input, *, right=False, side=None):
    if sorted_sequence.ndim > 1:
        return _below(sorted_sequence[..., None, :], input[..., None], right or side == "right")
    side = side or ("right" if right else "left")
    return _g.tensor(np.searchsorted(_g.elements(sorted_sequence), _g.unwrapped(input), side))


def _below(table, queries, or_equal):
    return (table <= queries if or_equal else table < queries).sum(-1)


def bucketize(input, boundaries, *, right=False):
    return searchsorted(boundaries, input, right=right)


def isin(elements, test_elements, *, assume_unique=False, invert=False):
    return _g.tensor(np.isin(_g.unwrapped(elements), _g.unwrapped(test_elements), invert=invert))


def real(input):
    return _g.tensor(_g.elements(input).real) if input.is_complex() else input


def imag(input):
    _g.require(input.is_complex(), "type-mismatch", "{} has no imaginary part", input)
    return _g.tensor(_g.elements(input).imag)


def complex(real, imag):
    require_same_dtype(floats(real), floats(imag))
    return _g.tensor(_g.elementwise("complex", floats(real), floats(imag)))


def polar(abs, angle):
    return complex(abs * angle.cos(), abs * angle.sin())


def view_as_complex(input):
    _g.require(input.size(-1) == 2, "shape-mismatch", "the last axis of {} must be 2", input)
    return _standing_in(input, complex(input[..., 0], input[..., 1]))


def view_as_real(input):
    return _standing_in(input, stack((real(input), imag(input)), -1))


def _standing_in(input, copy):
    return _g.tensor(_g.stand_in(_g.elements(input), _g.elements(copy)))


def inverse(input):
    return torch.linalg.inv(input)


def det(input):
    return torch.linalg.det(input)


def vmap(func, in_dims=0, out_dims=0):
    return torch.func.vmap(func, in_dims, out_dims)


def relu_(input):
    return input.relu_()
