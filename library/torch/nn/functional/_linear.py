"""Dense layers, tables and dropout."""

import _gnomon as _g

import torch
from torch._arguments import I64, require_indices, require_rank
from torch._results import arbitrary, select


def linear(input, weight, bias=None):
    a, w = _g.elements(input), _g.elements(weight)
    _g.require(a.ndim > 0 and 0 < w.ndim < 3, "shape-mismatch", "cannot multiply {} by {}", a, w)
    given, taken = a.shape[-1], w.shape[-1]
    message = "the layer takes {} features, but the last axis of {} is {}"
    _g.require(given == taken, "shape-mismatch", message, taken, a, given)
    message = "the layer has weights of {}, but is given {}"
    _g.require(a.dtype is w.dtype, "type-mismatch", message, w.dtype, a)
    result = _g.matmul(a, _g.transpose(w, (1, 0)) if w.ndim == 2 else w)
    return _g.tensor(result if bias is None else result + _g.convert(_g.elements(bias), a.dtype))


def bilinear(input1, input2, weight, bias=None):
    mixed = linear(input2, weight.flatten(0, 1)).unflatten(-1, weight.shape[:2])
    result = (mixed @ input1[..., None])[..., 0]
    return result if bias is None else result + bias


def embedding(
    input,
    weight,
    padding_idx=None,
    max_norm=None,
    norm_type=2.0,
    scale_grad_by_freq=False,
    sparse=False,
):
    indices, table = _g.elements(input), _g.elements(weight)
    if max_norm is not None or scale_grad_by_freq:
        return _g.unsupported("an embedding that rescales its rows or its gradient")
    is_wide = indices.dtype is I64 or indices.dtype.name == "int32"
    _g.require(is_wide, "type-mismatch", "an embedding takes integers, not {}", indices)
    require_rank(table, (2,), "the table of an embedding")
    if _g.only_checks():
        return arbitrary((*indices.shape, table.shape[1]), table.dtype)
    require_indices(indices, len(table))
    rows = table[indices]
    if padding_idx is not None:
        rows = select(indices[..., None] == padding_idx % len(table), _g.frozen(rows), rows)
    return _g.tensor(rows)


def one_hot(tensor, num_classes=-1):
    indices = _g.elements(tensor)
    _g.require(indices.dtype is I64, "type-mismatch", "`one_hot` takes i64, not {}", indices)
    count = tensor.max().item() + 1 if num_classes == -1 else num_classes
    _g.require(count > 0, "bad-value", "there cannot be {} classes", count)
    require_indices(indices, count)
    return _g.tensor(_g.convert(indices[..., None] == _g.iota(count), I64))


def _drop(input, p, training, inplace, rank):
    """One draw decides for all the elements that share their first `rank` indices."""
    a = _g.elements(input)
    _g.require(0 <= p <= 1, "bad-value", "a probability lies between 0 and 1")
    if _g.only_checks():
        # The result depends on the mode, which a check need not know.
        return input if inplace else _g.tensor(_g.variable(a))
    if not training or p == 0:
        return input
    kept = torch.rand((*a.shape[:rank], *(1,) * (a.ndim - rank))) >= p
    scale = kept.type_as(input) * (0 if p == 1 else 1 / (1 - p))
    return input.mul_(scale) if inplace else input * scale


def dropout(input, p=0.5, training=True, inplace=False):
    return _drop(input, p, training, inplace, input.ndim)


def dropout1d(input, p=0.5, training=True, inplace=False):
    require_rank(_g.elements(input), (2, 3), "the input of `dropout1d`")
    return _drop(input, p, training, inplace, input.ndim - 1)


def dropout2d(input, p=0.5, training=True, inplace=False):
    return _drop(input, p, training, inplace, 2)


def dropout3d(input, p=0.5, training=True, inplace=False):
    return _drop(input, p, training, inplace, 2 if input.ndim == 5 else 1)


def cosine_similarity(x1, x2, dim=1, eps=1e-8):
    return torch.cosine_similarity(x1, x2, dim, eps)


def pairwise_distance(x1, x2, p=2.0, eps=1e-6, keepdim=False):
    return (x1 - x2 + eps).norm(p, -1, keepdim)
