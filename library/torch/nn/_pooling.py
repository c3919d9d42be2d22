"""The layers that pool, pad and resample."""

from torch._arguments import each
from torch.nn import functional as F
from torch.nn._module import _Layer


class _MaxPool(_Layer):
    def __init__(
        self, kernel_size, stride=None, padding=0, dilation=1, return_indices=False, ceil_mode=False
    ):
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.dilation = padding, dilation
        self.return_indices, self.ceil_mode = return_indices, ceil_mode

    def forward(self, input):
        window = (self.kernel_size, self.stride, self.padding, self.dilation)
        return getattr(F, self._function)(input, *window, self.ceil_mode, self.return_indices)


class _AvgPool(_Layer):
    divisor_override = None

    def __init__(
        self,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        count_include_pad=True,
        divisor_override=None,
    ):
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.ceil_mode = padding, ceil_mode
        self.count_include_pad, self.divisor_override = count_include_pad, divisor_override

    def forward(self, input):
        window = (self.kernel_size, self.stride, self.padding, self.ceil_mode)
        pool = getattr(F, self._function)
        return pool(input, *window, self.count_include_pad, self.divisor_override)


class _AdaptivePool(_Layer):
    def __init__(self, output_size):
        self.output_size = output_size

    def forward(self, input):
        return getattr(F, self._function)(input, self.output_size)


class _Pad(_Layer):
    value = 0

    def __init__(self, padding, value=0):
        is_number = isinstance(padding, int)
        self.padding, self.value = each(padding, 2 * self._rank) if is_number else padding, value

    def forward(self, input):
        return F.pad(input, self.padding, self._mode, self.value)


class MaxPool1d(_MaxPool):
    _function = "max_pool1d"


class MaxPool2d(_MaxPool):
    _function = "max_pool2d"


class MaxPool3d(_MaxPool):
    _function = "max_pool3d"


class AvgPool1d(_AvgPool):
    _function = "avg_pool1d"


class AvgPool2d(_AvgPool):
    _function = "avg_pool2d"


class AvgPool3d(_AvgPool):
    _function = "avg_pool3d"


class AdaptiveAvgPool1d(_AdaptivePool):
    _function = "adaptive_avg_pool1d"


class AdaptiveAvgPool2d(_AdaptivePool):
    _function = "adaptive_avg_pool2d"


class AdaptiveAvgPool3d(_AdaptivePool):
    _function = "adaptive_avg_pool3d"


class AdaptiveMaxPool1d(_AdaptivePool):
    _function = "adaptive_max_pool1d"


class AdaptiveMaxPool2d(_AdaptivePool):
    _function = "adaptive_max_pool2d"


class AdaptiveMaxPool3d(_AdaptivePool):
    _function = "adaptive_max_pool3d"


class ConstantPad1d(_Pad):
    _rank, _mode = 1, "constant"


class ConstantPad2d(_Pad):
    _rank, _mode = 2, "constant"


class ConstantPad3d(_Pad):
    _rank, _mode = 3, "constant"


class ZeroPad1d(ConstantPad1d): ...


class ZeroPad2d(ConstantPad2d): ...


class ZeroPad3d(ConstantPad3d): ...


class ReflectionPad1d(_Pad):
    _rank, _mode = 1, "reflect"


class ReflectionPad2d(_Pad):
    _rank, _mode = 2, "reflect"


class ReflectionPad3d(_Pad):
    _rank, _mode = 3, "reflect"


class ReplicationPad1d(_Pad):
    _rank, _mode = 1, "replicate"


class ReplicationPad2d(_Pad):
    _rank, _mode = 2, "replicate"


class ReplicationPad3d(_Pad):
    _rank, _mode = 3, "replicate"


class Upsample(_Layer):
    def __init__(
        self,
        size=None,
        scale_factor=None,
        mode="nearest",
        align_corners=None,
        recompute_scale_factor=None,
    ):
        self.size, self.scale_factor = size, scale_factor
        self.mode, self.align_corners = mode, align_corners
        self.recompute_scale_factor = recompute_scale_factor

    def forward(self, input):
        return F.interpolate(
            input,
            self.size,
            self.scale_factor,
            self.mode,
            self.align_corners,
            self.recompute_scale_factor,
        )


class UpsamplingNearest2d(Upsample):
    def __init__(self, size=None, scale_factor=None):
        super().__init__(size, scale_factor)


class UpsamplingBilinear2d(Upsample):
    def __init__(self, size=None, scale_factor=None):
        super().__init__(size, scale_factor, "bilinear", True)


class PixelShuffle(_Layer):
    def __init__(self, upscale_factor):
        self.upscale_factor = upscale_factor

    def forward(self, input):
        return F.pixel_shuffle(input, self.upscale_factor)


class PixelUnshuffle(_Layer):
    def __init__(self, downscale_factor):
        self.downscale_factor = downscale_factor

    def forward(self, input):
        return F.pixel_unshuffle(input, self.downscale_factor)


class Unfold(_Layer):
    def __init__(self, kernel_size, dilation=1, padding=0, stride=1):
        self.kernel_size, self.dilation = kernel_size, dilation
        self.padding, self.stride = padding, stride

    def forward(self, input):
        return F.unfold(input, self.kernel_size, self.dilation, self.padding, self.stride)


class Fold(_Layer):
    def __init__(self, output_size, kernel_size, dilation=1, padding=0, stride=1):
        self.output_size, self.kernel_size = output_size, kernel_size
        self.dilation, self.padding = dilation, padding
        self.stride = stride

    def forward(self, input):
        return F.fold(
            input, self.output_size, self.kernel_size, self.dilation, self.padding, self.stride
        )
