"""Holds Gnomon against itself: what a gradient, symbolic sizes and a second thread change.

The exit status is 1 if a figure misses its goal.
"""

import argparse
import sys
from typing import Any

import gnomon
import inputs
import numpy as np
import workloads
from timing import free_blas, samples_of

MAX_GRADIENT_COST = 5
MAX_SYMBOLIC_COST = 1.3
MIN_GAIN_OF_TWO_THREADS = {"nbody": 1.6, "gmm": 1.6}
# A shorter call is mostly the overhead of calling.
MIN_SECONDS = 100e-6


def compiled(name: str, gradient: bool, threads: int = 0) -> gnomon.Function[..., Any]:
    function, argnums = getattr(workloads, name), tuple(range(inputs.draw(name)[1]))
    derived = gnomon.value_and_grad(function, argnums) if gradient else function
    return gnomon.jit(derived, threads=threads)


def least(function: Any, args: tuple[Any, ...], seconds: float) -> float:
    function(*args)
    return min(samples_of(function, args, seconds))


def report(name: str, seconds: float) -> bool:
    args, larger = inputs.draw(name)[0], inputs.draw(name, growth=10)[0]
    value = least(compiled(name, gradient=False), args, seconds)
    if value < MIN_SECONDS or all(np.shape(a) == np.shape(b) for a, b in zip(args, larger)):
        return True
    both = least(compiled(name, gradient=True), args, seconds)
    large_value = least(compiled(name, gradient=False), larger, seconds)
    # The sizes in which two calls have differed are symbols from then on.
    general = compiled(name, gradient=True)
    large_both = least(general, larger, seconds)
    symbolic = least(general, args, seconds) / both
    gain = least(compiled(name, gradient=True, threads=1), args, seconds) / both
    costs = both / value, large_both / large_value
    print(
        f"{name:12}{value * 1e6:10.0f}{costs[0]:9.1f}x{costs[1]:9.1f}x{symbolic:9.2f}x{gain:9.2f}x"
    )
    return (
        max(costs) <= MAX_GRADIENT_COST
        and symbolic <= MAX_SYMBOLIC_COST
        and gain >= MIN_GAIN_OF_TWO_THREADS.get(name, 0)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"of: {', '.join(inputs.NAMES)}")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each measurement")
    options = parser.parse_args()
    if unknown := [name for name in options.workloads if name not in inputs.NAMES]:
        parser.error(f"no such workload: {', '.join(unknown)}")
    free_blas()
    headings = ("value, µs", "gradient", "at 10x", "symbolic", "threads")
    print(f"{'':12}" + "".join(f"{heading:>10}" for heading in headings))
    outcomes = [report(name, options.seconds) for name in options.workloads or inputs.NAMES]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
