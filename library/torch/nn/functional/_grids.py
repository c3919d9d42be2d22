"""Sampling images at computed positions."""

import _gnomon as _g

import torch
from torch._arguments import floats, require_same_dtype, require_shape
from torch._results import arbitrary


def _centres(count, dtype, align_corners):
    """The pixels of an axis, between -1 and 1."""
    steps = 2 * torch.arange(count, dtype=dtype) + 1 - count
    return steps / (_g.max(count - 1, 1) if align_corners else count)


def affine_grid(theta, size, align_corners=None):
    if len(size) != 4:
        return _g.unsupported("a grid for volumes")
    require_shape(floats(theta), (size[0], 2, 3), "the transform")
    y, x = torch.meshgrid([_centres(count, theta.dtype, align_corners) for count in size[2:]])
    return torch.stack((x, y, torch.ones_like(x)), -1) @ theta.transpose(1, 2)[:, None]


def _neighbours(coordinates, size, mode, padding_mode, align_corners):
    """For each pixel of an axis that a position reads: its index, its weight, and if it exists."""
    at = (coordinates + 1) * (size - 1) / 2 if align_corners else ((coordinates + 1) * size - 1) / 2
    at = at.clamp(0, size - 1) if padding_mode == "border" else at
    low = at.floor()
    pairs = ((at.round(), 1),) if mode == "nearest" else ((low, low + 1 - at), (low + 1, at - low))
    return [(i.clamp(0, size - 1).long(), weight, (i >= 0) & (i < size)) for i, weight in pairs]


def grid_sample(input, grid, mode="bilinear", padding_mode="zeros", align_corners=None):
    a = floats(input)
    require_same_dtype(a, floats(grid))
    _g.require(a.ndim in (4, 5), "shape-mismatch", "{} is not a batch of images", a)
    message = "the grid {} must have as many axes as {}"
    _g.require(grid.ndim == a.ndim, "shape-mismatch", message, grid, a)
    require_shape(_g.elements(grid), (len(a), *grid.shape[1:-1], a.ndim - 2), "the grid")
    if _g.only_checks():
        return arbitrary((*a.shape[:2], *grid.shape[1:-1]), a.dtype)
    if a.ndim == 5 or mode not in ("bilinear", "nearest") or padding_mode == "reflection":
        return _g.unsupported("this way of sampling")
    total, samples = 0, torch.arange(len(a))[:, None, None]
    options = (mode, padding_mode, align_corners)
    for row, of_row, has_row in _neighbours(grid[..., 1], a.shape[2], *options):
        for column, of_column, has_column in _neighbours(grid[..., 0], a.shape[3], *options):
            term = input[samples, :, row, column].movedim(-1, 0) * of_row * of_column
            total = total + torch.where(has_row & has_column, term, 0)
    return total.transpose(0, 1).contiguous()
