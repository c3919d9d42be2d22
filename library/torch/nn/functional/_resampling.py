"""Padding, interpolation, and the exchange of channels for pixels."""

import _gnomon as _g
import numpy as np

from torch._arguments import F32, I64, each, is_surely, replaced
from torch._results import along, arbitrary, dense, following_images, select, take
from torch.nn.functional._pooling import _adaptive_pool
from torch.nn.functional._windows import padded

_RANKS = (("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3))
# Up to this sum of height and width, PyTorch finds nearest neighbours with another kernel.
_SMALL_IMAGE = 128


def _border(a, axis, before, after, mode):
    size = a.shape[axis]
    if mode != "replicate":
        limit = size - 1 if mode == "reflect" else size
        message = "axis {} of {} is too short for a padding of {}"
        _g.require(before <= limit, "shape-mismatch", message, axis, a, before)
        _g.require(after <= limit, "shape-mismatch", message, axis, a, after)
    if _g.only_checks():
        return _g.elements(arbitrary(replaced(a.shape, axis, before + size + after), a.dtype))
    positions = _g.iota(before + size + after) - before
    if mode == "reflect":
        return take(a, size - 1 - abs(size - 1 - abs(positions)), axis)
    if mode == "circular":
        # What a negative amount cuts off does not come round again.
        start = _g.max(-before, 0)
        return take(a, start + (positions - start) % (size - start - _g.max(-after, 0)), axis)
    return take(a, np.clip(positions, 0, size - 1), axis)


def pad(input, pad, mode="constant", value=None):
    a, amounts = _g.elements(input), _g.tuple([_g.index(amount) for amount in pad])
    rank = len(amounts) // 2
    message = "the padding {} is not a pair for each of the last axes of {}"
    _g.require(len(amounts) % 2 == 0 and rank <= a.ndim, "shape-mismatch", message, amounts, a)
    before, after = amounts[::2][::-1], amounts[1::2][::-1]
    if mode == "constant":
        return following_images(dense(padded(a, before, after, 0 if value is None else value)), a)
    is_known = mode in ("reflect", "replicate", "circular")
    _g.require(is_known, "bad-value", "'{}' is no mode of padding", mode)
    message = "this mode pads all the axes after the channels, and {} does not fit {}"
    _g.require(0 < a.ndim - rank < 3 and rank < 4, "shape-mismatch", message, amounts, a)
    for k in _g.unrolled(rank):
        a = _border(a, a.ndim - rank + k, before[k], after[k], mode)
    return following_images(dense(a), _g.elements(input))


def _scaled(size, factor):
    """A factor that is a multiple of 1/64, as the usual ones are, keeps the size a formula."""
    if _g.is_constant(factor) and factor * 64 == int(factor * 64):
        return size * int(factor * 64) // 64
    return int(size * factor)


def _cubic(t):
    """The weights of four neighbours, by Keys' kernel with a = -3/4."""
    near = [(1.25 * x - 2.25) * x * x + 1 for x in (t, 1 - t)]
    far = [((-0.75 * x + 3.75) * x - 6) * x + 3 for x in (t + 1, 2 - t)]
    return ((-1, far[0]), (0, near[0]), (1, near[1]), (2, far[1]))


def _disregards_factor(mode, size, count, counts):
    """Whether PyTorch's kernel for the CPU goes by the sizes of an axis, though it has a factor."""
    if mode == "nearest" and len(counts) == 2:
        return (sum(counts) <= _SMALL_IMAGE) & ((count == size) | (count == 2 * size))
    return mode.endswith("linear") and count == size


def _resample(a, axis, counts, factor, mode, align_corners):
    size, dtype = a.shape[axis], a.dtype if _g.is_inexact(a) else F32
    count = counts[axis - 2]
    positions, step = _g.convert(_g.iota(count), dtype), _g.convert(size, dtype) / count
    if factor is not None:
        given = _g.convert(1 / factor, dtype)
        is_exact = is_surely(factor == int(factor))
        step = (
            given
            if is_exact
            else select(_disregards_factor(mode, size, count, counts), step, given)
        )
    if mode == "nearest" or mode == "nearest-exact":
        sources = (positions if mode == "nearest" else positions + 0.5) * step
        return take(a, np.minimum(_g.convert(sources, I64), size - 1), axis)
    if align_corners:
        sources = positions * (_g.convert(size - 1, dtype) / _g.max(count - 1, 1))
    else:
        sources = (positions + 0.5) * step - 0.5
        sources = sources if mode == "bicubic" else select(sources < 0, 0, sources)
    lower = np.floor(sources)
    t, total = along(sources - lower, axis, a.ndim), 0
    for offset, weight in _cubic(t) if mode == "bicubic" else ((0, 1 - t), (1, t)):
        total = total + weight * take(
            a, np.clip(_g.convert(lower, I64) + offset, 0, size - 1), axis
        )
    return total


def interpolate(
    input,
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=None,
    recompute_scale_factor=None,
    antialias=False,
):
    a = _g.elements(input)
    rank = a.ndim - 2
    _g.require(0 < rank < 4, "shape-mismatch", "{} is not a batch of signals or images", a)
    message = "`interpolate` takes either a size or a factor"
    _g.require((size is None) != (scale_factor is None), "bad-value", message)
    if mode in ("nearest", "nearest-exact", "area"):
        _g.require(align_corners is None, "bad-value", "the mode '{}' has no corners", mode)
    else:
        _g.require((mode, rank) in _RANKS, "shape-mismatch", "'{}' is no mode for {}", mode, a)
    factors = each(scale_factor, rank)
    if size is None:
        counts = [_scaled(a.shape[2 + k], factors[k]) for k in _g.unrolled(rank)]
    else:
        message = "the size {} does not have a value for each axis after the channels of {}"
        _g.require(_g.length(size) in (None, rank), "shape-mismatch", message, size, a)
        counts = [_g.index(count) for count in each(size, rank)]
    if _g.only_checks():
        return following_images(arbitrary((*a.shape[:2], *counts), a.dtype), a)
    if antialias or (not _g.is_inexact(a) and not mode.startswith("nearest")):
        return _g.unsupported("interpolation with `antialias`, or between integers")
    if mode == "area":
        return _adaptive_pool(rank, input, counts, False)
    for k in _g.unrolled(rank):
        factor = None if recompute_scale_factor else factors[k]
        a = _resample(a, 2 + k, counts, factor, mode, align_corners)
    return following_images(dense(a), _g.elements(input))


def upsample(input, size=None, scale_factor=None, mode="nearest", align_corners=None):
    return interpolate(input, size, scale_factor, mode, align_corners)


def pixel_shuffle(input, upscale_factor):
    r = upscale_factor
    blocks = input.unflatten(-3, (-1, r, r)).movedim((-4, -3), (-3, -1))
    return following_images(
        dense(_g.elements(blocks.flatten(-2).flatten(-3, -2))), _g.elements(input)
    )


def pixel_unshuffle(input, downscale_factor):
    r = downscale_factor
    blocks = input.unflatten(-2, (-1, r)).unflatten(-1, (-1, r)).movedim((-3, -1), (-4, -3))
    return following_images(dense(_g.elements(blocks.flatten(-5, -3))), _g.elements(input))
