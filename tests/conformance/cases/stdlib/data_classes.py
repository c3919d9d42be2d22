"""Dataclasses and named tuples."""

import dataclasses
from collections import namedtuple
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, replace
from typing import ClassVar, NamedTuple, Optional

import numpy as np


@dataclass
class Base:
    scale: float
    shift: float = 1.0
    history: list = field(default_factory=list, compare=False)
    limit: ClassVar[int] = 3


@dataclass
class Derived(Base):
    shift: float = 2.0
    seed: InitVar[int] = 0
    _: KW_ONLY
    power: int = 2
    total: float = field(init=False)

    def __post_init__(self, seed):
        self.total = self.scale + self.shift + seed


def inherited_fields(x, s):
    a, b = Derived(s), Derived(s, 0.5, [1], 4, power=3)
    a.history.append(x.sum())
    names = [f.name for f in fields(b)]
    return a.total, b.total, x**b.power, len(a.history), len(Derived(s).history), len(names), a.limit


@dataclass(order=True, frozen=True)
class Version:
    major: int
    minor: int = 0
    note: str = field(default="", compare=False)


def ordering(a, b):
    u, v = Version(a, b, "x"), Version(b, a)
    best = max(u, v, Version(1))
    return u < v, u <= v, u > v, u >= v, u == v, u != Version(a, b), u == (a, b), best.minor


def conversions(x, n):
    inner = Version(n)
    outer = Base(x, inner)
    plain = asdict(outer)
    plain["scale"][0] = 7
    return x, plain["shift"]["major"], astuple(inner)[:2], dataclasses.is_dataclass(inner)


def matching(a, b):
    match replace(Version(a), minor=b):
        case Version(0, _):
            return 0
        case Version(major, minor=5):
            return major
        case _:
            return -1


def text_of_constants():
    return repr(Version(1, 2)) == "Version(major=1, minor=2, note='')", str(Pair(1)) == "Pair(a=1, b=2)"


def text_of_a_local_class():
    class Outer:
        @dataclass
        class Inner:
            a: int

    return repr(Outer.Inner(1)) == "text_of_a_local_class.<locals>.Outer.Inner(a=1)"


def local_dataclass(x, n):
    @dataclass
    class Running:
        total: np.ndarray
        count: int = 0

    state = Running(np.zeros_like(x))
    for i in range(n):
        state = Running(state.total + i * x, state.count + 1)
    return state.total / state.count


@dataclass
class Node:
    value: float
    rest: Optional["Node"] = None


def linked(x):
    head = None
    for value in x:
        head = Node(value, head)
    total = 0.0
    while head is not None:
        total, head = 2 * total + head.value, head.rest
    return total


Pair = namedtuple("Pair", "a, b", defaults=[2])


class Point(NamedTuple):
    x: float
    y: float = 0.5

    def norm(self):
        return (self.x**2 + self.y**2) ** 0.5


def named_tuples(x, t):
    p = Point(y=t, x=x[0])
    q = Point._make(x[:2])._replace(x=1.0)
    a, b = Pair(*p)
    return p.norm(), q, a * b, p._asdict()["y"], len(Point._fields), p == (x[0], t), Pair(1) + p


def list_of_named_tuples(x):
    points = [Point(v, 2 * v) for v in x if v > 0]
    return sum(p.norm() for p in points)


def misspelt_field(x):
    return Base(x, shfit=2.0).scale


def missing_field(x):
    return Point(y=x)


def frozen(n):
    version = Version(n)
    version.minor = 2
    return version.minor


def misspelt_attribute(x):
    return Point(x).nrom()


# --- cases ---
case(inherited_fields, "f64[N]", 0.3, wrt="x,s")
case(ordering, 2, 3)
case(conversions, "f64[N]", 4)
case(matching, 2, 5)
case(text_of_constants)
case(text_of_a_local_class)
case(local_dataclass, "f32[N]", 4)
case(linked, "f64[N]", wrt="x")
case(named_tuples, "f64[N]", 0.3, wrt="x,t")
case(list_of_named_tuples, "f64[N]", wrt="x")
bug(misspelt_field, "f64[N]", fix=("shfit", "shift"))
bug(missing_field, "f64[N]", fix=("Point(y=x)", "Point(x=x)"))
bug(frozen, 2, fix=("version.minor = 2", "version = replace(version, minor=2)"))
bug(misspelt_attribute, "f64[N]", fix=("nrom", "norm"))
