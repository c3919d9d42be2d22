"""`functools` and `operator`."""

import functools
import operator
from functools import cached_property, partial, reduce, total_ordering

import numpy as np


def affine(x, scale=1.0, shift=0.0):
    return scale * x + shift


double = partial(affine, scale=2.0)


def partials(x, s):
    shifted = partial(double, shift=s)
    return shifted(x), shifted(x, scale=s), partial(operator.mul, x)(3), len(shifted.keywords) > 0


def reductions(x, n):
    product = reduce(operator.mul, range(1, n + 1), 1)
    return product, reduce(np.maximum, x), reduce(operator.add, (v * v for v in x))


def reduces_nothing(x):
    return reduce(operator.add, [v for v in x if v > 100])


def halved(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs) / 2

    return wrapper


class Sample:
    def __init__(self, data):
        self.data, self.calls = data, 0

    @cached_property
    def mean(self):
        self.calls += 1
        return self.data.mean()

    @halved
    def spread(self):
        return ((self.data - self.mean) ** 2).sum()


def wrapped_and_cached(x):
    sample = Sample(x)
    return sample.spread(), sample.mean, sample.calls, halved(affine).__name__ == "affine"


@total_ordering
class Ranked:
    def __init__(self, rank):
        self.rank = rank

    def __eq__(self, other):
        return self.rank == other.rank

    def __ge__(self, other):
        return self.rank >= other.rank


def derived_orderings(a, b):
    pairs = (Ranked(a), Ranked(b)), (Ranked(b), Ranked(a)), (Ranked(a), Ranked(a))
    return tuple((u < v, u <= v, u > v, u >= v) for u, v in pairs)


def comparison_as_key(x):
    ordered = sorted(x, key=functools.cmp_to_key(lambda a, b: abs(b) - abs(a)))
    return ordered[0], ordered[-1]


@functools.lru_cache(maxsize=None)
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


def memoized(n):
    calls = []

    @functools.cache
    def square(k):
        calls.append(k)
        return k * k

    return paths(n, n), sum(square(i % 3) for i in range(n)), len(calls)


def in_place_operators(x):
    y = x.copy()
    operator.iadd(y, 1)
    return y, operator.methodcaller("sum", axis=0)(x), operator.countOf((1, 2, 1), 1)


def changes_keywords(x):
    scaled = partial(affine, scale=2.0)
    scaled.keywords["scale"] = 3.0
    return scaled(x)


def reads_keywords(x):
    return affine(x, **double.keywords), double.keywords == {"scale": 2.0}, double.keywords["scale"]


@functools.cache
def squared(t):
    return t * t


def equal_float_keys(x, y):
    return squared(x) + 3 * squared(y)


def constant_float_key(x):
    return squared(x) + 3 * squared(2.0)


@functools.cache
def chance(n, k, p):
    if n == 0:
        return 1.0 if k == 0 else 0.0
    return p * chance(n - 1, k - 1, p) + (1 - p) * chance(n - 1, k, p)


def hands_a_float_down(n, p):
    return sum(k * k * chance(n, k, p) for k in range(n + 1))


def captured_by_the_cached(x, n):
    @functools.cache
    def scaled(t):
        return t * x, n

    return sum(scaled(0.5 * (i % 2))[0] for i in range(n))


# --- cases ---
case(partials, "f32[N]", 0.3, wrt="x,s")
case(reductions, "f64[N]", 5, wrt="x")
raises(reduces_nothing, "f64[N]")
case(wrapped_and_cached, "f64[N]", wrt="x")
case(derived_orderings, 1, 2)
case(comparison_as_key, "f64[N]")
case(memoized, 25)
case(in_place_operators, "f64[N]")
case(changes_keywords, "f64[N]", may_refuse=True)
case(reads_keywords, "f64[N]")
case(equal_float_keys, 2.0, 2.0)
case(equal_float_keys, 2.0, 3.0, wrt="x,y")
case(equal_float_keys, 2.0, 2.0, wrt="x,y", may_refuse=True)
case(constant_float_key, 2.0, wrt="x", may_refuse=True)
case(hands_a_float_down, 30, 0.3, wrt="p")
case(captured_by_the_cached, "f32[N]", 5, wrt="x")
