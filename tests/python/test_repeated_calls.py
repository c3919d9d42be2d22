"""From its third time on, a plain call takes a shortcut. Nothing may tell."""

import gc
import sys
import threading
import weakref

import gnomon
import numpy as np
import pytest

SCALE = 2.0


def helper(x, shift=1.0):
    return x + shift


def scaled(x):
    return helper(x) * SCALE


def warmed(function, *args):
    compiled = gnomon.jit(function)
    for _ in range(4):
        compiled(*args)
    return compiled


def test_other_arguments_are_seen():
    def describe(x, n, how):
        return (x * n if how == "times" else x + n), np.sum(x)

    compiled = warmed(describe, np.ones((2, 2)), 3, "times")
    grid = np.arange(4.0).reshape(2, 2)
    others = [grid, grid.T, grid[::-1], grid.astype(np.float32), grid[0], np.ones((2, 3)), 1.5]
    for args in [(x, 3, "times") for x in others] + [(grid, 4, "times"), (grid, 3, "plus")]:
        for _ in range(4):
            for actual, expected in zip(compiled(*args), describe(*args)):
                np.testing.assert_array_equal(actual, expected, strict=True)
    assert compiled(grid, 3, how="plus")[0].tolist() == (grid + 3).tolist()


def test_a_global_a_default_and_code_are_read_again(monkeypatch):
    compiled = warmed(scaled, 1.0)
    for holder, name, value in [
        (helper, "__defaults__", (5.0,)),
        (helper, "__code__", (lambda x, shift=0: x - shift).__code__),
        (sys.modules[__name__], "helper", lambda x: -x),
        (sys.modules[__name__], "SCALE", 7.0),
    ]:
        monkeypatch.setattr(holder, name, value)
        assert [compiled(1.0) for _ in range(4)] == [scaled(1.0)] * 4


def test_a_cell_and_a_captured_array_are_read_again():
    factor, table = 2, np.ones(2)
    times, dot = warmed(lambda x: x * factor, 1.0), warmed(lambda x: x * table.sum(), 1.0)
    factor, table[0] = 3, 5
    assert (times(1.0), dot(1.0)) == (3, 6)


def test_identity_and_ownership_hold():
    a, b = np.zeros(100), np.zeros(100)
    same = warmed(lambda x, y: x is y, a, b)
    assert (same(a, a), same(a, b)) == (True, False)

    first, second = warmed(lambda x: (x.copy(), x.copy()), a)(a)
    assert not np.shares_memory(first, a) and not np.shares_memory(first, second)


def test_the_result_keeps_its_type():
    def chain(x):
        while x > 1:
            x = np.sqrt(x) - 1
        return x

    compiled = warmed(chain, 9.0)
    assert [(type(compiled(x)), compiled(x)) for x in (9.0, 0.5)] == [
        (np.float64, chain(9.0)),
        (float, 0.5),
    ]


def test_a_fault_is_raised_and_calls_are_counted():
    compiled = warmed(lambda x: 1 / x, 2.0)
    with pytest.raises(ZeroDivisionError):
        compiled(0.0)
    assert (compiled(4.0), compiled.cache_info()) == (0.25, (5, 1, 1))


def test_a_long_scalar_loop_lets_other_threads_run():
    def count(limit):
        total = 0.0
        while total < limit:
            total += 1
        return total

    compiled, turns = warmed(count, 1.0), 0
    thread = threading.Thread(target=compiled, args=(2e8,))
    thread.start()
    while thread.is_alive():
        turns += 1
    assert turns > 100


def test_the_function_is_collected():
    def make():
        def countdown(x):
            return x if x < 1 else compiled(x - 1)

        compiled = gnomon.jit(countdown)
        assert [compiled(2.5) for _ in range(4)] == [0.5] * 4
        return weakref.ref(countdown)

    reference = make()
    gc.collect()
    assert reference() is None
