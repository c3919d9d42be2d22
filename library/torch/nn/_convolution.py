"""Convolutions as layers."""

import _gnomon as _g

from torch._arguments import each, product
from torch.nn import functional as F
from torch.nn._module import _Layer
from torch.nn._weights import blank, redraw, start


class _ConvNd(_Layer):
    def _make(self, in_channels, out_channels, window, groups, bias, dtype):
        for channels in (in_channels, out_channels):
            message = "{} channels do not make {} equal groups"
            _g.require(channels % groups == 0, "bad-value", message, channels, groups)
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.padding, self.dilation = [
            option if type(option) is str else each(option, self._rank) for option in window
        ]
        rows, depth = (
            (in_channels, out_channels) if self.transposed else (out_channels, in_channels)
        )
        shape = (rows, depth // groups, *self.kernel_size)
        self.weight = blank(shape, dtype)
        self.bias = blank((out_channels,), dtype) if bias else None

    def reset_parameters(self):
        redraw((self.weight, self.bias), product(self.weight.shape[1:]))


class _Conv(_ConvNd):
    transposed = False

    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        bias=True,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        window = (kernel_size, stride, padding, dilation)
        self._make(in_channels, out_channels, window, groups, bias, dtype)
        self.padding_mode = padding_mode
        start(self)

    def _margins(self):
        if self.padding == "same":
            totals = [d * (k - 1) for d, k in zip(self.dilation, self.kernel_size)]
        else:
            totals = [0] * self._rank if self.padding == "valid" else [2 * p for p in self.padding]
        return [amount for n in totals[::-1] for amount in (n // 2, n - n // 2)]

    def _conv_forward(self, input, weight, bias):
        padding, convolve = self.padding, getattr(F, self._function)
        if self.padding_mode != "zeros":
            input, padding = F.pad(input, self._margins(), self.padding_mode), 0
        return convolve(input, weight, bias, self.stride, padding, self.dilation, self.groups)

    def forward(self, input):
        return self._conv_forward(input, self.weight, self.bias)


class _ConvTranspose(_ConvNd):
    transposed = True

    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        groups=1,
        bias=True,
        dilation=1,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        window = (kernel_size, stride, padding, dilation)
        self._make(in_channels, out_channels, window, groups, bias, dtype)
        self.output_padding = each(output_padding, self._rank)
        start(self)

    def _shortfall(self, input, output_size, k):
        span = self.dilation[k] * (self.kernel_size[k] - 1) + 1
        return output_size[k] - ((input.size(k) - 1) * self.stride[k] - 2 * self.padding[k] + span)

    def forward(self, input, output_size=None):
        extra = self.output_padding
        if output_size is not None:
            axes = _g.unrolled(self._rank)
            extra = [self._shortfall(input, output_size, k - self._rank) for k in axes]
        window = (self.stride, self.padding, extra, self.groups, self.dilation)
        return getattr(F, self._function)(input, self.weight, self.bias, *window)


class Conv1d(_Conv):
    _rank, _function = 1, "conv1d"


class Conv2d(_Conv):
    _rank, _function = 2, "conv2d"


class Conv3d(_Conv):
    _rank, _function = 3, "conv3d"


class ConvTranspose1d(_ConvTranspose):
    _rank, _function = 1, "conv_transpose1d"


class ConvTranspose2d(_ConvTranspose):
    _rank, _function = 2, "conv_transpose2d"


class ConvTranspose3d(_ConvTranspose):
    _rank, _function = 3, "conv_transpose3d"
