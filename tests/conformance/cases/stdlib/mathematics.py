"""Python's numbers, `math` and `cmath`."""

import cmath
import math
import sys


def integers(n):
    return n.bit_count(), n.bit_length(), (40).bit_length(), n.numerator, pow(n, -1, 101), pow(n, 77, -13)


def parts_of_floats(t):
    remainders = tuple(math.remainder(a, b) for a, b in ((t, 2.0), (5.0, 2.0), (7.0, -2.0), (-t, 0.7)))
    return math.modf(-t), math.frexp(t), math.ldexp(t, 5), math.nextafter(t, 0) - t, math.ulp(t), remainders


def compensated_sums(t, n):
    mixed = sum([1e100, 1, t, True, -1e100], 0.5), sum([1e100, t, -1e100, 1j])
    return sum(t for _ in range(n)) == 1.0, sum([1e100, t, -1e100]), mixed, sum([math.inf, t])


def exact_sums(t):
    ties = tuple(math.fsum([1e16, 1.0, sign * t * 1e-15]) - 1e16 for sign in (1, -1))
    return math.fsum([1e100, 1e50, t, -1e100, -1e50]), ties, math.fsum([]), math.fsum([t, math.inf])


def sums_of_squares(t, n):
    return sum(t * t * k for k in range(n)) + math.fsum(t * t * k for k in range(n))


def sum_of_infinities(t):
    return math.fsum([t * 1e308, -t * 1e308])


def special_functions(t):
    return math.gamma(t), math.lgamma(-t), math.sumprod((t, 2), (3, t)), sys.float_info.epsilon / 2**-52


def pole(t):
    return math.gamma(t)


def complex_functions(t):
    z = cmath.rect(t, 2.0)
    functions = cmath.sqrt, cmath.exp, cmath.log, cmath.sin, cmath.tanh, cmath.acos, cmath.atanh
    return tuple(f(z) for f in functions), cmath.sqrt(-t), cmath.polar(z), cmath.isclose(z, z + 1e-12)


def logarithm_of_zero(t):
    return cmath.log(t - t)


def root_of_a_string(t):
    return t * math.sqrt("4")


def misspelt_function(t):
    return math.sqroot(t)


def gamma_of_integers(n, x):
    errors = [int(math.gamma(i + 1)) - math.factorial(i) for i in range(n)]
    return max(errors), min(errors), math.gamma(23) == 1124000727777607680000.0, math.gamma(x)


# --- cases ---
case(integers, 45)
case(parts_of_floats, 3.3)
case(compensated_sums, 0.1, 10)
case(exact_sums, 0.1)
case(sums_of_squares, 0.1, 10, wrt="t")
raises(sum_of_infinities, 10.0)
case(special_functions, 3.3, wrt="t")
raises(pole, -2.0)
case(complex_functions, 1.5)
raises(logarithm_of_zero, 1.5)
bug(root_of_a_string, 1.5, fix=('"4"', "4"))
bug(misspelt_function, 1.5, fix=("sqroot", "sqrt"))
case(gamma_of_integers, 21, 4.0, wrt="x")
