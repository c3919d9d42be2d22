"""Losses. Each takes the older `size_average` and `reduce` too, in place of `reduction`."""

import _gnomon as _g

import torch
from torch._arguments import (
    I64,
    floats,
    is_surely,
    require_indices,
    require_same_dtype,
    require_shape,
)
from torch._results import along, arbitrary, reduce, select
from torch.nn.functional._activations import logsigmoid

_LEAST_VARIANCE = 1e-12


def _reduction_of(size_average, reduce, reduction):
    if size_average is None and reduce is None:
        is_known = reduction in ("mean", "sum", "none", "batchmean")
        _g.require(is_known, "bad-value", "'{}' is no reduction", reduction)
        return reduction
    return "none" if reduce is False else "sum" if size_average is False else "mean"


def _reduced(losses, size_average, reduce, reduction):
    reduction = _reduction_of(size_average, reduce, reduction)
    if reduction == "none":
        return losses
    if reduction == "batchmean":
        return losses.sum() / (len(losses) if losses.ndim > 0 else 1)
    return losses.mean() if reduction == "mean" else losses.sum()


def _difference(input, target):
    error = _g.tensor(_g.elementwise("subtract", *_g.promoted(False, input, target)))
    if _g.only_checks() and _g.elements(input).ndim != _g.elements(target).ndim:
        if not any(is_surely(x.numel() == error.numel()) for x in (input, target)):
            _g.warn_of_pairs(input, target, error)
    return error


def mse_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    error = _difference(input, target)
    floats(error)
    return _reduced(error * error, size_average, reduce, reduction)


def l1_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    return _reduced(_difference(input, target).abs(), size_average, reduce, reduction)


def _huber(input, target, delta):
    size = _difference(input, target).abs()
    return torch.where(size < delta, 0.5 * size * size, delta * (size - 0.5 * delta))


def smooth_l1_loss(input, target, size_average=None, reduce=None, reduction="mean", beta=1.0):
    losses = _difference(input, target).abs() if beta == 0 else _huber(input, target, beta) / beta
    return _reduced(losses, size_average, reduce, reduction)


def huber_loss(input, target, reduction="mean", delta=1.0):
    return _reduced(_huber(input, target, delta), None, None, reduction)


def _require_targets(input, target):
    require_shape(_g.elements(target), floats(input).shape, "the target")
    message = "the target must hold floats, unlike {}"
    _g.require(target.is_floating_point(), "type-mismatch", message, target)


def binary_cross_entropy(
    input, target, weight=None, size_average=None, reduce=None, reduction="mean"
):
    _require_targets(input, target)
    require_same_dtype(_g.elements(input), _g.elements(target))
    if not _g.only_checks():
        are_valid = ((input >= 0) & (input <= 1) & (target >= 0) & (target <= 1)).all()
        _g.require(are_valid, "bad-value", "probabilities lie between 0 and 1")
    # The slope is (p - target) / (p (1 - p)), and PyTorch bounds that divisor from below.
    fixed = input.detach()
    is_sure = fixed * (1 - fixed) <= _LEAST_VARIANCE
    p, change = torch.where(is_sure, fixed, input), torch.where(is_sure, input - fixed, 0)
    losses = (target - 1) * (-p).log1p().clamp(min=-100) - target * p.log().clamp(min=-100)
    losses = losses + change * (fixed - target) * (1 / _LEAST_VARIANCE)
    return _reduced(losses if weight is None else losses * weight, size_average, reduce, reduction)


def binary_cross_entropy_with_logits(
    input, target, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None
):
    _require_targets(input, target)
    hit = logsigmoid(input)
    if pos_weight is not None:
        hit = hit * (1 + (pos_weight - 1) * target).expand_as(input)
    losses = ((1 - target) * input - hit).type_as(target)
    return _reduced(losses if weight is None else losses * weight, size_average, reduce, reduction)


def _classes(a, weight):
    """The axis of the classes, and their weights along it."""
    _g.require(a.ndim > 0, "shape-mismatch", "{} has no axis of classes", a)
    dim = _g.min(a.ndim - 1, 1)
    if weight is None:
        return dim, _g.convert(1, a.dtype)
    require_shape(_g.elements(weight), (a.shape[dim],), "the weight of the classes")
    require_same_dtype(a, _g.elements(weight))
    return dim, along(_g.elements(weight), dim, a.ndim)


def _require_labels(a, labels, dim):
    shape = (*a.shape[:dim], *a.shape[dim + 1 :])
    message = "the scores are {}, so the target must have the shape {}, but it is {}"
    message += "\nthe classes of the scores lie along axis {}"
    _g.require(labels.ndim == len(shape), "shape-mismatch", message, a, shape, labels, dim)
    for k in _g.unrolled(labels.ndim):
        _g.require(labels.shape[k] == shape[k], "shape-mismatch", message, a, shape, labels, dim)
    is_valid = labels.dtype is I64 or (labels.dtype.name == "uint8" and a.ndim <= 2)
    message = "classes are numbered by i64, but the target is {}\nhelp: convert it with `.long()`"
    _g.require(is_valid, "type-mismatch", message, labels)


def _of_labels(input, target, weight, ignore_index, reduction, smoothing):
    a, labels = floats(input), _g.elements(target)
    dim, weights = _classes(a, weight)
    if a.ndim == 1 and labels.ndim == 1:
        labels = _g.reshape(labels, (), False)
    _require_labels(a, labels, dim)
    if _g.only_checks():
        return arbitrary(labels.shape if reduction == "none" else (), a.dtype)
    column = _g.reshape_copy(_g.convert(labels, I64), (*a.shape[:dim], 1, *a.shape[dim + 1 :]))
    counts = column != ignore_index
    require_indices(select(counts, column, 0), a.shape[dim])
    is_label = counts & (along(_g.iota(a.shape[dim]), dim, a.ndim) == column)
    losses = -reduce("sum", select(is_label, a * weights, 0), (dim,))
    if smoothing != 0:
        spread = -reduce("sum", select(counts, a * weights, 0), (dim,)) / a.shape[dim]
        losses = (1 - smoothing) * losses + smoothing * spread
    if reduction == "none":
        return _g.tensor(losses)
    total = _g.tensor(losses).sum()
    shares = select(counts if weight is None else is_label, weights, 0)
    return total if reduction == "sum" else total / _g.tensor(shares).sum()


def nll_loss(
    input, target, weight=None, size_average=None, ignore_index=-100, reduce=None, reduction="mean"
):
    reduction = _reduction_of(size_average, reduce, reduction)
    return _of_labels(input, target, weight, ignore_index, reduction, 0)


def cross_entropy(
    input,
    target,
    weight=None,
    size_average=None,
    ignore_index=-100,
    reduce=None,
    reduction="mean",
    label_smoothing=0.0,
):
    reduction, a = _reduction_of(size_average, reduce, reduction), floats(input)
    dim, weights = _classes(a, weight)
    scores = input.log_softmax(dim)
    if _g.elements(target).ndim != a.ndim or not target.is_floating_point():
        return _of_labels(scores, target, weight, ignore_index, reduction, label_smoothing)
    require_shape(_g.elements(target), a.shape, "a target of probabilities")
    target = target * (1 - label_smoothing) + label_smoothing / a.shape[dim]
    return _reduced(-(scores * target * _g.tensor(weights)).sum(dim), None, None, reduction)


def kl_div(input, target, size_average=None, reduce=None, reduction="mean", log_target=False):
    losses = (
        target.exp() * (target - input) if log_target else target.xlogy(target) - target * input
    )
    return _reduced(losses, size_average, reduce, reduction)


def poisson_nll_loss(input, target, log_input=True, *, eps=1e-8, reduction="mean"):
    rate, log_rate = (input.exp(), input) if log_input else (input, (input + eps).log())
    return _reduced(rate - target * log_rate, None, None, reduction)


def gaussian_nll_loss(input, target, var, full=False, eps=1e-6, reduction="mean"):
    if _g.is_number(var):
        _g.require(var >= 0, "bad-value", "a variance cannot be {}", var)
        var = torch.full_like(input, var)
    var = var[..., None] if var.ndim < input.ndim else var
    var = var + (var.clamp(min=eps) - var).detach()
    losses = 0.5 * (var.log() + (input - target) ** 2 / var)
    return _reduced(losses + 0.9189385332046727 if full else losses, None, None, reduction)


def soft_margin_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    return _reduced(-logsigmoid(input * target), size_average, reduce, reduction)


def hinge_embedding_loss(input, target, margin=1.0, *, reduction="mean"):
    losses = (margin - input).clamp(min=0) * (target != 1) + input * (target != -1)
    return _reduced(losses, None, None, reduction)


def margin_ranking_loss(input1, input2, target, margin=0, *, reduction="mean"):
    is_alike = input1.ndim == input2.ndim and input1.ndim == target.ndim
    message = "{}, {} and {} differ in their number of axes"
    _g.require(is_alike, "shape-mismatch", message, input1, input2, target)
    return _reduced((margin - target * (input1 - input2)).clamp(min=0), None, None, reduction)


def cosine_embedding_loss(input1, input2, target, margin=0, *, reduction="mean"):
    message = "the target {} must have one axis fewer than {}"
    _g.require(target.ndim == input1.ndim - 1, "shape-mismatch", message, target, input1)
    cosine = torch.cosine_similarity(input1, input2, -1)
    losses = (1 - cosine) * (target == 1) + (cosine - margin).clamp(min=0) * (target == -1)
    return _reduced(losses, None, None, reduction)


def triplet_margin_loss(
    anchor, positive, negative, margin=1.0, p=2, eps=1e-6, swap=False, *, reduction="mean"
):
    near, far = [(anchor - other + eps).norm(p, -1) for other in (positive, negative)]
    if swap:
        far = far.minimum((positive - negative + eps).norm(p, -1))
    return _reduced((margin + near - far).clamp(min=0), None, None, reduction)
