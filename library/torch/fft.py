"""`torch.fft`, over NumPy's."""

import _gnomon as _g
import numpy as np

from torch._arguments import as_floats, float_dtype
from torch._results import dense


def fft(input, n=None, dim=-1, norm=None):
    return dense(np.fft.fft(as_floats(input), n, dim, norm))


def ifft(input, n=None, dim=-1, norm=None):
    return dense(np.fft.ifft(as_floats(input), n, dim, norm))


def rfft(input, n=None, dim=-1, norm=None):
    return dense(np.fft.rfft(as_floats(input), n, dim, norm))


def irfft(input, n=None, dim=-1, norm=None):
    return dense(np.fft.irfft(as_floats(input), n, dim, norm))


def fft2(input, s=None, dim=(-2, -1), norm=None):
    return dense(np.fft.fft2(as_floats(input), s, dim, norm))


def ifft2(input, s=None, dim=(-2, -1), norm=None):
    return dense(np.fft.ifft2(as_floats(input), s, dim, norm))


def rfft2(input, s=None, dim=(-2, -1), norm=None):
    return dense(np.fft.rfft2(as_floats(input), s, dim, norm))


def irfft2(input, s=None, dim=(-2, -1), norm=None):
    return dense(np.fft.irfft2(as_floats(input), s, dim, norm))


def fftshift(input, dim=None):
    return dense(np.fft.fftshift(_g.elements(input), dim))


def ifftshift(input, dim=None):
    return dense(np.fft.ifftshift(_g.elements(input), dim))


def fftfreq(n, d=1.0, *, dtype=None, device=None):
    return _g.tensor(_g.convert(np.fft.fftfreq(n, d), float_dtype(dtype)))


def rfftfreq(n, d=1.0, *, dtype=None, device=None):
    return _g.tensor(_g.convert(np.fft.rfftfreq(n, d), float_dtype(dtype)))
