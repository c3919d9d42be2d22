"""The `math` module. Where the C library gives NaN or infinity, these raise."""

import _gnomon as _g

_ABSENT = ""

e = 2.718281828459045
inf = float("inf")
nan = float("nan")
pi = 3.141592653589793
tau = 6.283185307179586


def _real(x):
    _g.require(type(x) is not str, "type-mismatch", "a string is not a number")
    return float(x)


def _compute(formula, *operands):
    is_binary = formula in ("atan2", "copysign", "fmod", "power", "hypot")
    message = "the function takes {} arguments, but is given {}"
    _g.require(len(operands) == 1 + is_binary, "bad-call", message, 1 + is_binary, len(operands))
    return _g.item(_g.elementwise(formula, *[_real(x) for x in operands]))


def _total(formula):
    """A function that is finite wherever its operands are."""
    return _g.bind(_compute, formula)


def _partial(formula, code):
    return _g.bind(_g.bind(_compute_checked, formula), code)


def _compute_checked(formula, code, *operands):
    result = _compute(formula, *operands)
    is_excused = False
    for x in operands:
        is_excused = is_excused | isnan(x) | (isinf(x) & (code == "overflow" or result == result))
    message = "math range error" if code == "overflow" else "math domain error"
    _g.require(isfinite(result) | is_excused, code, message)
    return result


atan = _total("atan")
atan2 = _total("atan2")
tanh = _total("tanh")
asinh = _total("asinh")
cbrt = _total("cbrt")
copysign = _total("copysign")
erf = _total("erf")
erfc = _total("erfc")
fabs = _total("abs")
sqrt = _partial("sqrt", "bad-value")
log2 = _partial("log2", "bad-value")
log10 = _partial("log10", "bad-value")
log1p = _partial("log1p", "bad-value")
sin = _partial("sin", "bad-value")
cos = _partial("cos", "bad-value")
tan = _partial("tan", "bad-value")
asin = _partial("asin", "bad-value")
acos = _partial("acos", "bad-value")
acosh = _partial("acosh", "bad-value")
atanh = _partial("atanh", "bad-value")
fmod = _partial("fmod", "bad-value")
_log = _partial("log", "bad-value")
pow = _partial("power", "bad-value")
exp = _partial("exp", "overflow")
exp2 = _partial("exp2", "overflow")
expm1 = _partial("expm1", "overflow")
sinh = _partial("sinh", "overflow")
cosh = _partial("cosh", "overflow")


def log(x, base=None):
    return _log(x) if base is None else _log(x) / _log(base)


def isnan(x):
    return float(x) != float(x)


def isinf(x):
    return abs(float(x)) == inf


def isfinite(x):
    return abs(float(x)) < inf


def _to_integer(x, formula, method):
    if _g.is_number(x):
        return int(x) if _kind(x) != "f" else int(_compute(formula, x))
    return getattr(x, method)() if _has_method(x, method) else int(_compute(formula, x))


def floor(x):
    return _g.dispatch(_to_integer, x, "floor", "__floor__")


def ceil(x):
    return _g.dispatch(_to_integer, x, "ceil", "__ceil__")


def trunc(x):
    return _g.dispatch(_to_integer, x, "trunc", "__trunc__")


def modf(x):
    x = _real(x)
    whole = _compute("trunc", x)
    return copysign(0.0 if isinf(x) else x - whole, x), whole


def remainder(x, y):
    """`x - n * y` for the nearest integer `n`, and the even one of two."""
    x, y = _real(x), abs(_real(y))
    rest = abs(fmod(x, y))
    is_odd = abs(fmod(x, 2 * y)) >= y
    if rest > y - rest or (rest == y - rest and is_odd):
        rest -= y
    return copysign(1.0, x) * rest


def frexp(x):
    import numpy as np

    mantissa, exponent = np.frexp(_real(x))
    return float(mantissa), int(exponent)


def ldexp(x, i):
    import numpy as np

    result = float(np.ldexp(_real(x), _g.max(_g.min(i, 4096), -4096)))
    _g.require(isfinite(result) | (not isfinite(x)), "overflow", "math range error")
    return result


def nextafter(x, y):
    import numpy as np

    return float(np.nextafter(_real(x), _real(y)))


def ulp(x):
    x = abs(_real(x))
    if not isfinite(x):
        return x
    return nextafter(x, inf) - x if isfinite(nextafter(x, inf)) else x - nextafter(x, 0.0)


def _special(name, x):
    from scipy import special

    x = _real(x)
    is_pole = (x <= 0) & (x == _compute("floor", x)) & (isfinite(x) | (name == "gamma"))
    _g.require(not is_pole, "bad-value", "math domain error")
    result = abs(x) if isinf(x) else float(getattr(special, name)(x))
    _g.require(isfinite(result) | (not isfinite(x)), "overflow", "math range error")
    return result


def gamma(x):
    result, x = _special("gamma", x), _real(x)
    # Up to 22!, a float holds each factorial exactly.
    if 1 <= x <= 23 and x == _compute("floor", x):
        exact = 1.0
        for k in range(2, int(x)):
            exact *= k
        result += _compute("stop_gradient", exact - result)
    return result


def lgamma(x):
    return _special("gammaln", x)


def sumprod(p, q):
    return sum(a * b for a, b in zip(p, q, strict=True))


def hypot(*coordinates):
    length = 0.0
    for x in coordinates:
        length = _compute("hypot", length, x)
    return length


def dist(p, q):
    length = 0.0
    for a, b in zip(p, q, strict=True):
        length = _compute("hypot", length, float(a) - float(b))
    return length


def degrees(x):
    return float(x) * (180.0 / pi)


def radians(x):
    return float(x) * (pi / 180.0)


def isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0):
    a, b = float(a), float(b)
    if a == b or isinf(a) or isinf(b):
        return a == b
    return abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


def prod(iterable, *, start=1):
    for item in iterable:
        start = start * item
    return start


def fsum(iterable):
    """Shewchuk's exact sum, kept as floats whose digits do not overlap, the smallest first."""
    parts = [0.0]
    infinite, has_nan = 0.0, False
    for item in iterable:
        x = _real(item)
        if isfinite(x):
            _absorb(parts, x)
        elif isinf(x):
            infinite += x
        else:
            has_nan = True
    _g.require(not isnan(infinite), "bad-value", "infinities of both signs have no sum")
    return nan if has_nan else _rounded(parts) if infinite == 0 else infinite


def _absorb(parts, x):
    kept = 0
    for i in range(len(parts)):
        x, lost = x + parts[i], _rounding_error(x, parts[i])
        if lost != 0:
            parts[kept] = lost
            kept += 1
    _g.require(isfinite(x), "overflow", "a partial sum is too large for a float")
    del parts[kept:]
    parts.append(x)


def _rounded(parts):
    total, lost = parts.pop(), 0.0
    while parts and lost == 0:
        part = parts.pop()
        total, lost = total + part, _rounding_error(total, part)
    # What looked like a tie is none if the smaller parts pull the same way.
    is_pulled = len(parts) > 0 and (lost < 0) == (parts[-1] < 0)
    return total + 2 * lost if is_pulled and (total + 2 * lost) - total == 2 * lost else total


def factorial(n):
    _g.require(n >= 0, "bad-value", "a negative number has no factorial")
    return prod(k + 1 for k in _count_to(_g.index(n)))


def perm(n, k=None):
    k = n if k is None else k
    _g.require(n >= 0 and k >= 0, "bad-value", "the counts cannot be negative")
    return 0 if k > n else prod(_g.index(n) - i for i in _count_to(_g.index(k)))


def comb(n, k):
    n, k = _g.index(n), _g.index(k)
    _g.require(n >= 0 and k >= 0, "bad-value", "the counts cannot be negative")
    ways = int(k <= n)
    for i in _count_to(_g.min(k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways


def gcd(*integers):
    a = 0
    for integer in integers:
        a = _gcd(a, abs(_g.index(integer)))
    return a


def _gcd(a, b):
    if _g.is_constant((a, b)):
        return a if b == 0 else _gcd(b, a % b)
    while b:
        a, b = b, a % b
    return a


def lcm(*integers):
    a = 1
    for integer in integers:
        b = abs(_g.index(integer))
        a = 0 if a == 0 or b == 0 else a // _gcd(a, b) * b
    return a


def isqrt(n):
    n = _g.index(n)
    _g.require(n >= 0, "bad-value", "a negative number has no square root")
    # The float's root is off by at most one, and only upwards.
    root = int(_compute("sqrt", n))
    return root - (root > 0 and root > n // root)
