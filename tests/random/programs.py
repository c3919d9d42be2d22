"""Random programs with control flow, closures, containers, views and writes. All of them end."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass

from statements import Writer

HEAD = """import math

import numpy as np


class Box:
    def __init__(self, first, second):
        self.first, self.second = first, second

    def exchange(self, first):
        self.first, first = first, self.first
        return first


def main(x, y, m, z, s, k):
    N, M = m.shape
"""
# Each may well make a program fail.
SLIPS = [
    (r"\.T\b", ""),
    (r"\[1:\]", "[2:]"),
    (r"\[:, None\]", ""),
    (r"\bx\b", "y"),
    (r"\bm\b", "x"),
    (r"\bs\b", "None"),
    (r"\bk\b", "s"),
    (r"axis=1", "axis=2"),
    (r" % \([^()]*\)", ""),
    (r"np\.sin\b", "np.sine"),
    (r"\bv(\d+)\b", r"w\1"),
    (r" // \d", " // (k - k)"),
]


@dataclass
class Program:
    source: str
    is_valid: bool = True  # By construction, for large sizes.


def program_for(seed: int) -> Program:
    """One in six has a slip of the pen."""
    rng = random.Random(seed)
    body = Writer(rng).main()
    slips = [(found, new) for old, new in SLIPS for found in re.finditer(old, body)]
    if not slips or rng.random() > 1 / 6:
        return Program(HEAD + body)
    found, new = rng.choice(slips)
    return Program(HEAD + body[: found.start()] + found.expand(new) + body[found.end() :], False)
