"""The functions of each element alone. All are methods too.

This module rebinds `abs`, `pow` and `round`.
"""

import _gnomon as _g
import numpy as np

from torch._arguments import BOOL, F16, INFINITY, as_floats, cast, category
from torch._results import dense, filled, flat_at, select


def _same(formula, *operands):
    return _g.tensor(_g.elementwise(formula, *_g.promoted(False, *operands)))


def add(input, other, *, alpha=None):
    return _same("add", input, other if alpha is None else _scaled(other, alpha, input))


def sub(input, other, *, alpha=None):
    for operand in (input, other):
        message = "`-` does not take booleans\n`~` inverts a mask, and `^` compares two"
        is_mask = type(operand) is bool or (_g.is_tensor(operand) and operand.dtype._numpy is BOOL)
        _g.require(not is_mask, "type-mismatch", message)
    return _same("subtract", input, other if alpha is None else _scaled(other, alpha, input))


def _scaled(other, alpha, input):
    dtype = _g.promoted(False, input, other)[0].dtype
    fits = category(dtype) >= 2 or not _g.is_inexact(_g.unwrapped(alpha))
    _g.require(fits, "type-mismatch", "integers cannot be scaled by {}", alpha)
    return other * alpha


def _scale(formula, input, other):
    a, b = _g.promoted(formula == "divide", input, other)
    if a.dtype is F16 and (_g.is_number(input) or _g.is_number(other) or other.ndim == 0):
        # A single factor is not rounded to float16, in which it may overflow.
        wide = [x if _g.is_number(x) else x.float() for x in (input, other)]
        return _same(formula, *wide).half()
    return _g.tensor(_g.elementwise(formula, a, b))


def mul(input, other):
    return _scale("multiply", input, other)


def div(input, other, *, rounding_mode=None):
    if rounding_mode is None:
        return _scale("divide", input, other)
    if rounding_mode == "floor":
        return floor_divide(input, other)
    _g.require(rounding_mode == "trunc", "bad-value", "'{}' is no rounding mode", rounding_mode)
    a, b = _dividing(input, other)
    if _g.is_inexact(a):
        return _g.tensor(_g.elementwise("trunc", a / b))
    return _g.tensor((a - _g.elementwise("fmod", a, b)) // b)


def _dividing(input, other):
    a, b = _g.promoted(False, input, other)
    if not _g.is_inexact(b) and not _g.only_checks():
        is_defined = np.all(b != 0) or a.size == 0
        _g.require(is_defined, "zero-division", "a tensor of integers is divided by zero")
    return a, b


def floor_divide(input, other):
    return _g.tensor(_g.elementwise("floor_divide", *_dividing(input, other)))


def remainder(input, other):
    return _g.tensor(_g.elementwise("modulo", *_dividing(input, other)))


def fmod(input, other):
    return _g.tensor(_g.elementwise("fmod", *_dividing(input, other)))


def pow(input, exponent):
    a, b = _g.promoted(False, input, exponent)
    if not _g.is_tensor(exponent):
        return _g.tensor(a**b)
    if _g.is_inexact(a):
        return _g.tensor(a ** flat_at((a == 0) & (b == 0), b))
    # A negative power of an integer is truncated.
    of_unit = select((a == 1) | (a == -1), a ** (b & 1), 0)
    return _g.tensor(select(b < 0, of_unit, a ** select(b < 0, 0, b)))


def addcmul(input, tensor1, tensor2, *, value=1):
    return input + value * tensor1 * tensor2


def addcdiv(input, tensor1, tensor2, *, value=1):
    return input + value * tensor1 / tensor2


def lerp(input, end, weight):
    # Going from the nearer end, both ends are met exactly.
    span = end - input
    if _g.is_tensor(weight):
        return (input + weight * span).where(abs(weight) < 0.5, end - (1 - weight) * span)
    return input + weight * span if np.abs(weight) < 0.5 else end - (1 - weight) * span


def neg(input):
    return _g.tensor(-_g.elements(input))


def abs(input):
    return _g.tensor(_g.elementwise("abs", _g.elements(input)))


def sign(input):
    a = _g.elements(input)
    return dense(a) if a.dtype is BOOL else _g.tensor(select(a != a, 0, _g.elementwise("sign", a)))


def square(input):
    return pow(input, 2)


def reciprocal(input):
    return _g.tensor(1 / as_floats(input))


def rsqrt(input):
    return _g.tensor(1 / _g.elementwise("sqrt", as_floats(input)))


def sigmoid(input):
    a = as_floats(input)
    # No exponent is positive, so neither the value nor the slope overflows.
    small = _g.elementwise("exp", select(a < 0, a, -a))
    return _g.tensor(select(a < 0, small, 1) / (1 + small))


def relu(input):
    a = _g.elements(input)
    _g.require(a.dtype is not BOOL, "type-mismatch", "`relu` does not take {}", a)
    return _g.tensor(select(a <= 0, 0, a))


def clamp(input, min=None, max=None):
    _g.require(min is not None or max is not None, "bad-value", "`clamp` needs a bound")
    _g.elements(input)
    a, *bounds = _g.promoted(False, input, *[b for b in (min, max) if b is not None])
    if min is not None:
        a = select((a < bounds[0]) | (bounds[0] != bounds[0]), bounds[0], a)
    if max is not None:
        a = select((a > bounds[-1]) | (bounds[-1] != bounds[-1]), bounds[-1], a)
    return _g.tensor(a)


def clamp_min(input, min):
    return clamp(input, min)


def clamp_max(input, max):
    return clamp(input, None, max)


def _rounded(formula, input):
    a = _g.elements(input)
    return _g.tensor(_g.elementwise(formula, a) if _g.is_inexact(a) else _g.convert(a, a.dtype))


def floor(input):
    return _rounded("floor", input)


def ceil(input):
    return _rounded("ceil", input)


def trunc(input):
    return _rounded("trunc", input)


def round(input, *, decimals=0):
    if decimals == 0:
        return _rounded("rint", input)
    return _g.tensor(np.round(_g.elements(input), decimals))


def frac(input):
    return input - trunc(input)


def isnan(input):
    return ne(input, input)


def isinf(input):
    if input.is_complex():
        return isinf(input.real) | isinf(input.imag)
    return eq(abs(input), INFINITY) if input.is_floating_point() else _everywhere(input, False)


def isfinite(input):
    if input.is_complex():
        return isfinite(input.real) & isfinite(input.imag)
    return lt(abs(input), INFINITY) if input.is_floating_point() else _everywhere(input, True)


def _everywhere(input, truth):
    return _g.tensor(filled(input.shape, truth, BOOL))


def nan_to_num(input, nan=0.0, posinf=None, neginf=None):
    nan = 0.0 if nan is None else nan
    return _g.tensor(np.nan_to_num(_g.elements(input), True, nan, posinf, neginf))


def isclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False):
    return _g.tensor(np.isclose(_g.elements(input), _g.elements(other), rtol, atol, equal_nan))


def _truth(input):
    return cast(_g.elements(input), BOOL)


def logical_not(input):
    return _g.tensor(~_truth(input))


def logical_and(input, other):
    return _g.tensor(_truth(input) & _truth(other))


def logical_or(input, other):
    return _g.tensor(_truth(input) | _truth(other))


def logical_xor(input, other):
    return _g.tensor(_truth(input) ^ _truth(other))


def bitwise_not(input):
    return _g.tensor(~_g.elements(input))


def maximum(input, other):
    _g.elements(other)
    return _same("maximum", input, other)


def minimum(input, other):
    _g.elements(other)
    return _same("minimum", input, other)


def logaddexp(input, other):
    return _g.tensor(np.logaddexp(*_g.promoted(True, input, other)))


def deg2rad(input):
    return _g.tensor(as_floats(input) * (np.pi / 180))


def rad2deg(input):
    return _g.tensor(as_floats(input) * (180 / np.pi))


def conj(input):
    return _g.tensor(np.conj(_g.elements(input))) if input.is_complex() else input


def angle(input):
    return _g.tensor(np.angle(as_floats(input)))


def gt(input, other):
    return _same("less", other, input)


def ge(input, other):
    return _same("less_equal", other, input)


def lt(input, other):
    return _same("less", input, other)


def le(input, other):
    return _same("less_equal", input, other)


def eq(input, other):
    return _same("equal", input, other)


def ne(input, other):
    return _same("not_equal", input, other)


def bitwise_and(input, other):
    return _same("and", input, other)


def bitwise_or(input, other):
    return _same("or", input, other)


def bitwise_xor(input, other):
    return _same("xor", input, other)


def bitwise_left_shift(input, other):
    return _same("shift_left", input, other)


def bitwise_right_shift(input, other):
    return _same("shift_right", input, other)


absolute = abs
clip = clamp
divide = div
true_divide = div
multiply = mul
negative = neg
subtract = sub
greater = gt
greater_equal = ge
less = lt
less_equal = le
not_equal = ne
