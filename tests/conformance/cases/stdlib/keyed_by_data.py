"""Dicts whose keys are known only at run time."""

from collections import Counter, defaultdict

import numpy as np


def counts(k):
    seen = {}
    for value in k:
        seen[value] = seen.get(value, 0) + 1
    return np.array(list(seen)), np.array(list(seen.values())), max(seen, key=seen.get)


def most_common(k):
    (value, count), *_ = Counter(k.tolist()).most_common(2)
    return value, count


def group_sums(k, x):
    groups = defaultdict(list)
    for key, value in zip(k, x):
        groups[int(key)].append(value)
    options = {"scale": 2.0}
    return sum(key * options["scale"] * max(values) for key, values in groups.items())


def sparse_product(rows, columns, x):
    matrix = {(int(i), int(j)): 0.5 for i, j in zip(rows, columns)}
    for i in range(len(x)):
        matrix[i, i] = x[i]
    y = np.zeros_like(x)
    for (i, j), weight in matrix.items():
        y[i] += weight * x[j]
    return y


def order_after_removals(k):
    last = {}
    for i, value in enumerate(k):
        if value in last:
            del last[value]
        elif i % 5 == 4:
            last.pop(next(iter(last)), None) if last else None
        last[value] = i
    return np.array([100 * key + i for key, i in last.items()])


def collatz(n, memo):
    if n not in memo:
        memo[n] = 1 + collatz(n // 2 if n % 2 == 0 else 3 * n + 1, memo)
    return memo[n]


def memoized(n):
    memo = {1: 0}
    return max(collatz(k, memo) for k in range(1, n)), len(memo)


def absent(k):
    return {value: 1 for value in k}[-1]


def narrow_floats_as_keys(x):
    tenth, half = np.float32(x / 5), np.float32(x)
    few, named = {0.1, 0.5}, {0.1: 1, 0.5: 2}
    return tenth in few, half in few, tenth in named, named[half], (tenth, 1) in {(0.1, 1)}


def narrow_floats_among_many(n):
    many = {i / 10: i for i in range(n)}
    return np.float32(0.1) in many, many[np.float32(0.5)], np.float32(0.1) in list(many)


# --- cases ---
SIZES = [{"N": 7}, {"N": 60}]
case(counts, Array("i64[N]", high=20), sizes=SIZES, dynamic=True)
case(most_common, Array("i64[N]", high=4))
case(group_sums, Array("i64[N]", high=3), "f64[N]", wrt="x")
case(sparse_product, Array("i64[M]", high="N"), Array("i64[M]", high="N"), "f64[N]", wrt="x")
case(order_after_removals, Array("i64[N]", high=20), sizes=SIZES, dynamic=True)
case(memoized, 30)
raises(absent, "i64[N]")
case(narrow_floats_as_keys, 0.5)
case(narrow_floats_among_many, 8)
