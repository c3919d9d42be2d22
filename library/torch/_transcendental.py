"""The transcendental functions, which turn integers into floats. All are methods too."""

import _gnomon as _g
import numpy as np
import scipy

from torch._arguments import as_floats, cast
from torch._results import flat_at, select


def _apply(formula, input):
    return _g.tensor(_g.elementwise(formula, as_floats(input)))


def sqrt(input):
    return _apply("sqrt", input)


def exp(input):
    return _apply("exp", input)


def exp2(input):
    return _apply("exp2", input)


def expm1(input):
    return _apply("expm1", input)


def log(input):
    return _apply("log", input)


def log2(input):
    return _apply("log2", input)


def log10(input):
    return _apply("log10", input)


def log1p(input):
    return _apply("log1p", input)


def sin(input):
    return _apply("sin", input)


def cos(input):
    return _apply("cos", input)


def tan(input):
    return _apply("tan", input)


def asin(input):
    return _apply("asin", input)


def acos(input):
    return _apply("acos", input)


def atan(input):
    return _apply("atan", input)


def sinh(input):
    return _apply("sinh", input)


def cosh(input):
    return _apply("cosh", input)


def tanh(input):
    return _apply("tanh", input)


def asinh(input):
    return _apply("asinh", input)


def acosh(input):
    return _apply("acosh", input)


def atanh(input):
    return _apply("atanh", input)


def erf(input):
    return _apply("erf", input)


def erfc(input):
    return _apply("erfc", input)


def atan2(input, other):
    y, x = _g.promoted(True, input, other)
    is_origin = (y == 0) & (x == 0)
    return _g.tensor(_g.elementwise("atan2", flat_at(is_origin, y), flat_at(is_origin, x)))


def hypot(input, other):
    return _g.tensor(_g.elementwise("hypot", *_g.promoted(True, input, other)))


def copysign(input, other):
    return _g.tensor(_g.elementwise("copysign", *_g.promoted(True, input, other)))


def _from_scipy(name, input):
    a = as_floats(input)
    return _g.tensor(cast(getattr(scipy.special, name)(a), a.dtype))


def erfinv(input):
    return _from_scipy("erfinv", input)


def lgamma(input):
    return _from_scipy("gammaln", input)


def digamma(input):
    return _from_scipy("digamma", input)


def logit(input, eps=None):
    input = input if eps is None else input.clamp(eps, 1 - eps)
    return log(input / (1 - input))


def sinc(input):
    return _g.tensor(np.sinc(as_floats(input)))


def xlogy(input, other):
    a, b = _g.promoted(True, input, other)
    return _g.tensor(select((a == 0) & (b == b), 0, a * _g.elementwise("log", b)))


arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
