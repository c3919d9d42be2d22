"""Normalization as layers."""

import _gnomon as _g

import torch
from torch.nn import functional as F
from torch.nn._module import _Layer
from torch.nn._weights import constant, refill, start


def _as_shape(sizes):
    return (sizes,) if _g.is_number(sizes) else (*sizes,)


class _Affine(_Layer):
    def reset_parameters(self):
        refill(self.weight, 1)
        refill(self.bias, 0)


class LayerNorm(_Affine):
    def __init__(
        self,
        normalized_shape,
        eps=1e-5,
        elementwise_affine=True,
        bias=True,
        device=None,
        dtype=None,
    ):
        shape = self.normalized_shape = _as_shape(normalized_shape)
        self.eps, self.elementwise_affine = eps, elementwise_affine
        self.weight = constant(shape, 1, dtype) if elementwise_affine else None
        self.bias = constant(shape, 0, dtype) if elementwise_affine and bias else None
        start(self)

    def forward(self, input):
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class RMSNorm(_Layer):
    def __init__(
        self, normalized_shape, eps=None, elementwise_affine=True, device=None, dtype=None
    ):
        shape = self.normalized_shape = _as_shape(normalized_shape)
        self.eps, self.elementwise_affine = eps, elementwise_affine
        self.weight = constant(shape, 1, dtype) if elementwise_affine else None
        start(self)

    def reset_parameters(self):
        refill(self.weight, 1)

    def forward(self, x):
        return F.rms_norm(x, self.normalized_shape, self.weight, self.eps)


class GroupNorm(_Affine):
    def __init__(self, num_groups, num_channels, eps=1e-5, affine=True, device=None, dtype=None):
        message = "{} channels do not make {} equal groups"
        _g.require(num_channels % num_groups == 0, "bad-value", message, num_channels, num_groups)
        self.num_groups, self.num_channels = num_groups, num_channels
        self.eps, self.affine = eps, affine
        self.weight = constant((num_channels,), 1, dtype) if affine else None
        self.bias = constant((num_channels,), 0, dtype) if affine else None
        start(self)

    def forward(self, input):
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class _Tracking(_Affine):
    """A normalization of each channel, which may keep running statistics."""

    _buffer_names = (("running_mean", True), ("running_var", True), ("num_batches_tracked", True))

    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        device=None,
        dtype=None,
    ):
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.affine, self.track_running_stats = affine, track_running_stats
        self.weight = constant((num_features,), 1, dtype) if affine else None
        self.bias = constant((num_features,), 0, dtype) if affine else None
        self.running_mean = self.running_var = self.num_batches_tracked = None
        if track_running_stats:
            self.running_mean = torch.zeros(num_features, dtype=dtype)
            self.running_var = torch.ones(num_features, dtype=dtype)
            self.num_batches_tracked = torch.zeros((), dtype=torch.int64)
        start(self)

    def reset_running_stats(self):
        refill(self.running_mean, 0)
        refill(self.running_var, 1)
        refill(self.num_batches_tracked, 0)

    def reset_parameters(self):
        self.reset_running_stats()
        super().reset_parameters()

    def _require_rank(self, input):
        rank = _g.elements(input).ndim
        _g.require(rank in self._ranks, "shape-mismatch", "{} does not take {}", self, input)


class _BatchNorm(_Tracking):
    def forward(self, input):
        self._require_rank(input)
        momentum = 0.0 if self.momentum is None else self.momentum
        if not _g.only_checks() and self.training and self.track_running_stats:
            self.num_batches_tracked.add_(1)
            if self.momentum is None:
                momentum = 1 / self.num_batches_tracked.item()
        mean, var = self.running_mean, self.running_var
        if not self.track_running_stats and self.training:
            mean = var = None
        uses_input = self.training or mean is None
        return F.batch_norm(
            input, mean, var, self.weight, self.bias, uses_input, momentum, self.eps
        )


class _InstanceNorm(_Tracking):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=False,
        track_running_stats=False,
        device=None,
        dtype=None,
    ):
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype)

    def forward(self, input):
        self._require_rank(input)
        if input.ndim == self._ranks[0]:
            return self.forward(input[None])[0]
        statistics = (self.running_mean, self.running_var, self.weight, self.bias)
        uses_input = self.training or not self.track_running_stats
        return F.instance_norm(input, *statistics, uses_input, self.momentum or 0.0, self.eps)


class BatchNorm1d(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _ranks = (4,)


class BatchNorm3d(_BatchNorm):
    _ranks = (5,)


class InstanceNorm1d(_InstanceNorm):
    _ranks = (2, 3)


class InstanceNorm2d(_InstanceNorm):
    _ranks = (3, 4)


class InstanceNorm3d(_InstanceNorm):
    _ranks = (4, 5)


class LocalResponseNorm(_Layer):
    def __init__(self, size, alpha=1e-4, beta=0.75, k=1.0):
        self.size, self.alpha = size, alpha
        self.beta, self.k = beta, k

    def forward(self, input):
        return F.local_response_norm(input, self.size, self.alpha, self.beta, self.k)
