"""Loops that write into slices, or compute with tiny arrays, which the backend rewrites most."""

import gnomon
import inputs
import kernels
import numpy as np
import pytest
from agreement import agrees


@pytest.mark.parametrize("name", inputs.KERNELS)
def test_the_kernels_of_the_benchmark(name):
    agrees(getattr(kernels, name), *inputs.draw(name)[0])


def pairwise(x):
    force = np.zeros_like(x)
    for i in range(len(x)):
        for j in range(i):
            d = x[i] - x[j]
            force[i] += d / np.sum(d * d) ** 1.5
            force[j, ::-1] -= d * np.max(d)
    return np.sum(force * x)


def rotated(x):
    p = x[0, :2].copy()
    for row in x:
        c, s = np.cos(row[0]), np.sin(row[1])
        turn = np.array([[c, -s], [s, c]])
        p = turn @ p if row[2] > 0 else np.sum(turn.T * p, axis=0)
        p[0] += p[1]
    return p @ p


def searched(x):
    best = None
    for row in x:
        if row[0] > 0 and (best is None or row[1] > best[1]):
            best = np.concatenate((row[:1] * 2, row[1:]))
    return 0.0 if best is None else np.prod(best)


def filled(x):
    total = np.ones(3)
    for i in range(len(x)):
        total = total * np.tanh(x[i])
        total[i % 3] += 1
    return total.sum()


@pytest.mark.parametrize("function", [pairwise, rotated, searched, filled])
def test_tiny_arrays(function):
    x, direction = np.random.default_rng(3).normal(size=(2, 7, 3))
    for points in (x, -np.abs(x)):
        agrees(function, points)
        slope = (function(points + 1e-6 * direction) - function(points - 1e-6 * direction)) / 2e-6
        assert np.sum(gnomon.grad(function)(points) * direction) == pytest.approx(slope, rel=1e-5)


def test_an_array_that_a_loop_updates_is_still_seen_as_it_was():
    def snapshots(a, times):
        before, history = a.copy(), []
        for t in range(times):
            for i in range(1, len(a)):
                a[i] += before[i - 1]
            if t % 2:
                history.append(a.copy())
        return before, history

    compiled = gnomon.jit(snapshots)
    for times in (0, 1, 5):
        ours, theirs = np.arange(9.0), np.arange(9.0)
        np.testing.assert_equal((compiled(ours, times), ours), (snapshots(theirs, times), theirs))


def test_stencils_of_each_rank_and_size():
    def smooth(u):
        before = u[1:]
        u[1:-1, ..., 2:] += u[2:, ..., :-2] - u[:-2, ..., 1:-1]
        u[:-3] = u[3:] * u[:-3]
        return before.sum()

    compiled = gnomon.jit(smooth)
    for shape in [(40, 50), (0, 3), (2, 2), (3, 3), (4, 1), (19, 23), (5, 2, 21), (30, 1, 4)]:
        ours, theirs = (np.arange(np.prod(shape)).reshape(shape) % 17 for _ in range(2))
        np.testing.assert_equal((compiled(ours), ours), (smooth(theirs), theirs))


@pytest.mark.parametrize("length", [1, 7, 8, 37])
def test_reversed_and_neighbouring_rows(length):
    def mirror(a):
        for i in range(1, len(a)):
            a[i, ::-1] += a[i - 1]
            a[i] -= a[i, ::-1]
            a[i, 1:] *= a[i, 0]

    a = np.random.default_rng(0).uniform(size=(5, length))
    agrees(mirror, a)
    agrees(mirror, a.astype(np.float32))
