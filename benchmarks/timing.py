"""Times calls within one process."""

import os
import time
from collections.abc import Callable
from typing import Any

BATCH_SECONDS = 0.01
MIN_BATCHES = 3


def free_blas() -> None:
    """Where a machine has settings for OpenBLAS, it may not pick the kernels for its processor."""
    for name in [name for name in os.environ if name.startswith("OPENBLAS_")]:
        del os.environ[name]


def samples_of(function: Callable[..., Any], args: tuple[Any, ...], seconds: float) -> list[float]:
    """The seconds for a call, in each batch of calls."""

    def per_call(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            function(*args)
        return (time.perf_counter() - start) / repeats

    repeats, samples = max(1, int(BATCH_SECONDS / per_call(2))), list[float]()
    deadline = time.perf_counter() + seconds
    while len(samples) < MIN_BATCHES or time.perf_counter() < deadline:
        samples.append(per_call(repeats))
    return samples
