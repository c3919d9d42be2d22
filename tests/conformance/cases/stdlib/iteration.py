"""Iterators, and `itertools`."""

import itertools as it
import operator

import numpy as np


def cursors(x):
    values = iter(x)
    first, second = next(values), next(values, 0.0)
    rest = sum(values)
    return first, second, rest, next(values, -1.0), next(iter({"a": 1.5}.values()))


def pairs_from_one_iterator(x):
    values = iter(x)
    return sum(a * b for a, b in zip(values, values))


def skips_inside_a_loop(x):
    values, total = iter(x), 0.0
    for value in values:
        total += value * next(values, 1.0) if value > 0 else value
    return total


class Stack:
    def __init__(self, *layers):
        self.layers = list(layers)

    def __iter__(self):
        return iter(self.layers)


def unlike_elements(x, v, w):
    for i, weights in zip(it.count(1), Stack(v, w)):
        x = i * x @ weights
    return x


def naturals(log):
    n = 0
    while True:
        log[0] += 1
        yield n
        n += 1


def endless_generators(x):
    log = [0]
    total = sum(v * k for v, k in zip(x, naturals(log)))
    calls = log[0]
    total += sum(it.islice(naturals(log), 2, 9, 3)) + sum(it.takewhile(lambda k: k < 5, naturals(log)))
    return total, calls, log[0]


def endless_iterators(x):
    signs = sum(s * v for s, v in zip(it.cycle((1, -1)), x))
    counter = it.count(0.5, 2)
    for k in counter:
        if k > len(x):
            break
    return signs, next(counter), sum(map(operator.mul, x, it.repeat(3))), sum(it.repeat(2, len(x)))


def two_generators(x, y):
    return sum(a * b for a, b in zip(reversed(x), (v + 1 for v in y)))


def generators_with_effects(x):
    log = []

    def noting(scale):
        for value in x:
            log.append(scale * value)
            yield value

    for _ in zip(noting(1), noting(2)):
        pass
    return np.array(log)


def combinatorics(x, n):
    grid = sum(i * x[j] for i, j in it.product(range(n), range(len(x))))
    pairs = sum(a * b * b for a, b in it.combinations(x, 2))
    repeats = sum(a - 2 * b for a, b in it.combinations_with_replacement(x, 2))
    orders = [a * 100 + b * 10 + c for a, b, c in it.permutations((1, 2, 3))]
    return grid, pairs, repeats, np.array(orders), len(list(it.product((0, 1), repeat=3)))


def running(x):
    sums, peaks = list(it.accumulate(x)), list(it.accumulate(x, max, initial=0.0))
    steps = sum(abs(b - a) for a, b in it.pairwise(x)) + sum(b * a for a, b in it.pairwise(sums))
    return sums[-1], peaks[-1], steps, sum(it.chain(x, (1, 2), it.chain.from_iterable([x, x])))


def selecting(x):
    positive = lambda v: v > 0
    tails = sum(it.dropwhile(positive, x)), sum(it.filterfalse(positive, x)), sum(it.compress(x, x > 0))
    a, b = it.tee(x)
    next(b)
    longest = sum(u * v for u, v in it.zip_longest(x, x[2:], fillvalue=2.0))
    return tails, sum(it.starmap(operator.sub, zip(a, b))), longest, sum(max(c) for c in it.batched(x, 3))


def runs(k):
    return np.array([key * len(list(group)) for key, group in it.groupby(k)])


def shrinking_while_reversed(x):
    items, total = [1.0, 2.0, 3.0], 0.0
    for item in reversed(items):
        total += item * x
        items.clear()
    return total


def exhausted(x):
    values = iter(x[x > 100])
    return next(values)


def next_of_a_list(x):
    return next([x, x])


class Batches:
    def __init__(self, data, size):
        self.data, self.size, self.start = data, size, 0

    def __iter__(self):
        return self

    def __next__(self):
        if self.start >= len(self.data):
            raise StopIteration
        self.start += self.size
        return self.data[self.start - self.size : self.start]


def iterator_class(x):
    batches = Batches(x, 2)
    first = next(batches)
    rest = sum(i * batch.max() for i, batch in enumerate(batches))
    return first.sum(), rest, next(batches, 0.5), Batches(x, 1).__next__()[0]


class Relay:
    def __init__(self, items):
        self.items = iter(items)

    def __iter__(self):
        return self

    def __next__(self):
        return 2 * next(self.items)


def iterator_that_relays(x):
    return sum(Relay(x))


def best_of_records(x):
    beam = [(v, [i, 2 * i]) for i, v in enumerate(x)]
    return max((h for h in beam if h[0] > -5), key=lambda h: h[0])[1][1], min(beam)[1][0]


def columns_as_lists(x):
    positions, values = zip(*[(i, v) for i, v in enumerate(x)])
    return np.array(values), positions == (-1,), sum(positions)


def column_equals_a_tuple(x):
    positions, _ = zip(*[(i, v) for i, v in enumerate(x)])
    return positions == (0, 1, 2)


def column_joins_a_tuple(x):
    _, values = zip(*[(i, v) for i, v in enumerate(x)])
    return sum(values + (1.0,)), sum((1.0,) + values)


def column_as_a_key(x):
    positions, _ = zip(*[(i, v) for i, v in enumerate(x)])
    return len({positions: 1})


def views_are_read_late(x, n):
    fixed, keyed = {"a": 1, "b": x}, {i: i for i in range(n)}
    values, items = iter(fixed.values()), iter(keyed.items())
    fixed["b"], keyed[n - 1] = 2 * x, 50
    seen = []
    for key, value in zip(keyed.keys(), keyed.values(), strict=True):
        seen.append(key + value)
        keyed[n - 1] += 1
    unlike = tuple(v * k for v, k in zip(iter(fixed.values()), (2, 3)))
    return next(values), next(values), sum(v for _, v in items), np.array(seen), unlike


def grows_after_reversed(x):
    few, many = [1, 2], [v for v in x]
    first, second = reversed(few), reversed(many)
    few.append(3)
    many.append(x[0])
    return np.array(list(first)), np.array(list(second))


def columns_of_ragged_rows(x):
    rows = [[v, v][: 2 - i % 2] for i, v in enumerate(x)]
    return sum(sum(column) for column in zip(*rows))


# --- cases ---
case(cursors, "f64[N]", wrt="x")
case(pairs_from_one_iterator, "f64[N]", wrt="x")
case(skips_inside_a_loop, "f64[N]", wrt="x")
case(unlike_elements, "f64[B,D]", "f64[D,H]", "f64[H,K]", wrt="v,w")
case(endless_generators, "f64[N]")
case(endless_iterators, "f64[N]", wrt="x")
case(two_generators, "f64[N]", "f64[M]", wrt="x,y")
case(generators_with_effects, "f64[N]", dynamic=True, may_refuse=True)
case(combinatorics, "f64[N]", 3, wrt="x")
case(running, "f64[N]", wrt="x")
case(selecting, "f64[N]", wrt="x")
case(runs, Array("i64[N]", high=3), dynamic=True)
case(shrinking_while_reversed, 0.5)
raises(exhausted, "f64[N]")
bug(next_of_a_list, "f64[N]", fix=("next([x, x])", "next(iter([x, x]))"))
case(iterator_class, "f64[N]", wrt="x")
case(iterator_that_relays, "f64[N]", may_refuse=True)
case(best_of_records, "f64[N]")
case(columns_as_lists, "f64[N]", wrt="x")
case(column_equals_a_tuple, "f64[N]", sizes={"N": 3}, may_refuse=True)
case(column_joins_a_tuple, "f64[N]", may_refuse=True)
case(column_as_a_key, "f64[N]", may_refuse=True)
case(views_are_read_late, "f64[N]", 4, wrt="x", dynamic=True)
case(grows_after_reversed, "f64[N]", wrt="x")
case(columns_of_ragged_rows, "f64[N]", may_refuse=True)
