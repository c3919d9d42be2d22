"""Random expressions of a wanted type, which are valid for all large sizes."""

from __future__ import annotations

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass, field

Shape = tuple[str, ...]
SIZES = ("N", "M", "N - 1", "2", "3")
# The size of which each is all but one.
LONGER = {"N - 1": "N", "2": "3"}


@dataclass(frozen=True)
class Type:
    """Of a number or an array. The width of its dtype, and whether it is NumPy's, are left open."""

    kind: str  # "float", "int" or "bool".
    shape: Shape = ()

    def with_shape(self, *shape: str) -> Type:
        return Type(self.kind, shape)


FLOAT, INT, BOOL = Type("float"), Type("int"), Type("bool")


@dataclass
class Function:
    name: str
    parameters: list[Type]
    result: Type


@dataclass
class Scope:
    """What is certainly defined at a point. A place is a variable, an attribute or an entry."""

    places: dict[str, Type] = field(default_factory=dict)
    fixed: set[str] = field(default_factory=set)  # The places that are not assigned.
    lists: dict[str, Type] = field(default_factory=dict)  # Never empty.
    optionals: dict[str, Type] = field(default_factory=dict)
    tables: dict[str, Type] = field(default_factory=dict)  # Dicts whose keys are computed.
    ragged: list[str] = field(default_factory=list)  # Vectors of floats whose length varies.
    functions: list[Function] = field(default_factory=list)

    def inner(self) -> Scope:
        return Scope(**{name: copy.copy(part) for name, part in vars(self).items()})


Rule = tuple[float, Callable[[], str]]


class Expressions:
    def __init__(self, rng: random.Random, has_narrow_floats: bool) -> None:
        self.rng = rng
        self.has_narrow_floats = has_narrow_floats
        self.scope = Scope()

    def pick(self, *options: str) -> str:
        return self.rng.choice(options)

    def apply(self, rules: list[Rule]) -> str:
        return self.rng.choices([make for _, make in rules], [weight for weight, _ in rules])[0]()

    def any_shape(self, lowest_rank: int = 0) -> Shape:
        """Mostly one that is in use already, so that values meet."""
        known = [t.shape for t in self.scope.places.values() if len(t.shape) >= lowest_rank]
        if known and self.rng.random() < 0.75:
            return self.rng.choice(known)
        return tuple(self.rng.choices(SIZES, k=self.rng.randint(lowest_rank, 2)))

    def any_type(self) -> Type:
        return Type(self.rng.choices(["float", "int", "bool"], [14, 5, 1])[0], self.any_shape())

    def real(self) -> str:
        return str(self.rng.choice([-1, 1]) * self.rng.randint(11, 199) / 101)[:5]

    def index(self, size: str) -> str:
        """One that is in range unless the axis is empty."""
        return self.pick("0", "-1", *[f"{self.of(INT, 1)} % ({size})"] * 3)

    def window(self, shape: Shape) -> tuple[str, Shape]:
        """A subscript that gives a view or an element, and the shape of that."""
        parts, sizes = [], []
        for size in shape:
            shorter = [short for short, long in LONGER.items() if long == size]
            roll = self.rng.random()
            if roll < 0.4:
                parts.append(self.index(size))
            else:
                is_short = roll < 0.7 and shorter
                parts.append(
                    self.pick("1:", ":-1", ":0:-1") if is_short else self.pick(":", "::-1")
                )
                sizes.append(shorter[0] if is_short else size)
        return ", ".join(parts), tuple(sizes)

    def operand(self, wanted: Type, depth: int) -> str:
        """Something that broadcasts to the type, and promotes to no higher a kind."""
        kind = "int" if wanted.kind == "float" and self.rng.random() < 0.1 else wanted.kind
        shape, roll = wanted.shape, self.rng.random()
        if len(shape) == 2 and roll < 0.2:
            return f"{self.of(Type(kind, shape[:1]), depth)}[:, None]"
        return self.of(Type(kind, shape if roll > 0.5 else shape[self.rng.randint(0, 2) :]), depth)

    def of(self, wanted: Type, depth: int = 2) -> str:
        """It binds as tightly as a name does."""
        if depth <= 0 or self.rng.random() < 0.15:
            return self.leaf(wanted)
        by_kind = {"float": self.floats, "int": self.ints, "bool": self.bools}[wanted.kind]
        by_rank = [self.scalars, self.vectors, self.matrices][len(wanted.shape)]
        depth -= 1
        return self.apply(
            by_kind(wanted, depth) + by_rank(wanted, depth) + self.common(wanted, depth)
        )

    def leaf(self, wanted: Type) -> str:
        names = [name for name, t in self.scope.places.items() if t == wanted]
        if names and self.rng.random() < 0.8:
            return self.rng.choice(names)
        shape, kind = wanted.shape, wanted.kind
        if kind == "bool":
            return f"({self.leaf(Type('float', shape))} > {self.real()})"
        if not shape:
            return f"({self.real()})" if kind == "float" else self.pick("1", "2", "5", "(-3)", "N")
        if len(shape) == 2:
            rows, columns = (self.leaf(wanted.with_shape(size)) for size in shape)
            return f"({rows}[:, None] {self.pick('+', '*')} {columns})"
        ramp = f"np.arange({shape[0]})"
        if kind == "int":
            return ramp
        return self.pick(f"np.cos({ramp})", f"np.full({shape[0]}, {self.real()})")

    def common(self, t: Type, d: int) -> list[Rule]:
        of, scope = self.of, self.scope
        rules: list[Rule] = [(1, lambda: f"({of(t, d)} if {of(BOOL, d)} else {of(t, d)})")]
        callees = [f for f in scope.functions if f.result == t]
        if callees:
            rules.append((12, lambda: self.call(self.rng.choice(callees), d)))
        if lists := [name for name, element in scope.lists.items() if element == t]:
            items = self.rng.choice(lists)
            rules.append((8, lambda: f"{items}[{self.index(f'len({items})')}]"))
            if t.kind != "bool":
                rules.append((3, lambda: f"sum({items})"))
        if optionals := [name for name, inside in scope.optionals.items() if inside == t]:
            maybe = self.rng.choice(optionals)
            rules.append((8, lambda: f"({of(t, d)} if {maybe} is None else {maybe})"))
        if tables := [name for name, entry in scope.tables.items() if entry == t]:
            rules.append((8, lambda: f"{self.pick(*tables)}.get({of(INT, 1)} % 3, {of(t, d)})"))
        if t == FLOAT and scope.ragged:
            uses = (
                "{0}.sum()",
                "({0} @ {0}[::-1])",
                "(len({0}) / 3)",
                "np.cumsum({0})[1::2].sum()",
            )
            rules.append((8, lambda: self.pick(*uses).format(self.pick(*scope.ragged))))
        if t.shape:
            mask = Type("bool", t.shape)
            rules += [
                (1.5, lambda: f"np.where({of(mask, d)}, {of(t, d)}, {self.operand(t, d)})"),
                (1.5, lambda: of(t, d) + self.pick("[::-1]", ".copy()", "[..., ::-1]")),
                (0.4, lambda: f"np.roll({of(t, d)}, {of(INT, 0)}, axis=0)"),
                (0.3, lambda: f"np.sort({of(t, d)})"),
                (0.3, lambda: f"np.{self.pick('zeros', 'ones')}_like({of(t, d)})"),
                (0.4, lambda: f"{of(t, d)}[{of(Type('int', t.shape[:1]), 0)} % ({t.shape[0]})]"),
            ]
            if longer := LONGER.get(t.shape[0]):
                whole = t.with_shape(longer, *t.shape[1:])
                rules.append((12, lambda: f"{of(whole, d)}[{self.pick('1:', ':-1')}]"))
        return rules

    def call(self, callee: Function, depth: int) -> str:
        return f"{callee.name}({', '.join(self.of(t, depth) for t in callee.parameters)})"

    def floats(self, t: Type, d: int) -> list[Rule]:
        of, pick, operand = self.of, self.pick, self.operand
        rules: list[Rule] = [
            (5, lambda: f"({of(t, d)} {pick('+', '-', '*')} {operand(t, d)})"),
            (2, lambda: f"({operand(t, d)} {pick('+', '-', '*')} {of(t, d)})"),
            (3, lambda: f"np.{pick('sin', 'cos', 'tanh', 'arctan', 'abs')}({of(t, d)})"),
            (1, lambda: f"({of(t, d)} / (1.5 + {operand(t, d)} ** 2))"),
            (1, lambda: f"np.{pick('sqrt', 'log')}(0.7 + abs({of(t, d)}))"),
            (0.5, lambda: f"np.exp(-{of(t, d)} ** 2)"),
            (1, lambda: f"np.{pick('maximum', 'minimum')}({of(t, d)}, {operand(t, d)})"),
            (0.3, lambda: f"np.clip({of(t, d)}, -0.83, 0.91)"),
            (0.7, lambda: f"({of(Type(pick('int', 'bool'), t.shape), d)} * {self.real()})"),
        ]
        if self.has_narrow_floats:
            narrow = "{}.astype(np.float32)" if t.shape else "np.float32({})"
            rules.append((3, lambda: narrow.format(of(t, d))))
        return rules

    def ints(self, t: Type, d: int) -> list[Rule]:
        of, pick, operand = self.of, self.pick, self.operand
        real = Type("float", t.shape)
        cast = "({} * 2.37 + 0.21).astype(np.int64)" if t.shape else "int({} * 2.37 + 0.21)"
        rules: list[Rule] = [
            (4, lambda: f"({of(t, d)} {pick('+', '-', '&', '|', '^')} {operand(t, d)})"),
            (1, lambda: f"({of(t, d)} * {operand(t, d)} % 23)"),
            (2, lambda: f"({of(t, d)} {pick('//', '%')} {pick('2', '3', '-4')})"),
            (0.7, lambda: f"({of(t, d)} {pick('<<', '>>')} {pick('1', '2')})"),
            (1, lambda: f"({pick('-', '~', 'abs')}({of(t, d)}))"),
            (1, lambda: cast.format(f"np.sin({of(real, d)})")),
            (0.5, lambda: f"({of(Type('bool', t.shape), d)} + {of(t, d)})"),
        ]
        if t.shape:
            rules += [
                (1, lambda: f"{of(t, d)}.astype(np.int32)"),
                (1, lambda: f"({of(t, d)}.astype(np.{pick('u', '')}int8) * 99).astype(np.int64)"),
            ]
        return rules

    def bools(self, t: Type, d: int) -> list[Rule]:
        of, pick, operand = self.of, self.pick, self.operand
        real, whole = Type("float", t.shape), Type("int", t.shape)
        return [
            (8, lambda: f"({of(real, d)} {pick('<', '>=')} {operand(real, d)} + {self.real()})"),
            (6, lambda: f"({of(whole, d)} {pick('<', '==', '!=', '>=')} {operand(whole, d)})"),
            (1, lambda: f"({of(t, d)} {pick('&', '|', '^')} {operand(t, d)})"),
        ]

    def scalars(self, t: Type, d: int) -> list[Rule]:
        of, pick = self.of, self.pick
        array = Type(t.kind, self.any_shape(1))
        vector = array.with_shape(array.shape[0])

        def element() -> str:
            return f"{of(array, d)}[{', '.join(map(self.index, array.shape))}]"

        if t.kind == "bool":
            return [
                (1, element),
                (2, lambda: f"({of(t, d)} {pick('and', 'or')} {of(t, d)})"),
                (1, lambda: f"(not {of(t, d)})"),
                (1, lambda: f"{of(array, d)}.{pick('any', 'all')}()"),
            ]
        flags, reals = Type("bool", vector.shape), Type("float", vector.shape)
        rules: list[Rule] = [
            (4, element),
            (3, lambda: f"np.{pick('sum', 'sum', 'max', 'min')}({of(array, d)})"),
            (1, lambda: f"({of(vector, d)} @ {of(vector, d)})"),
            (1, lambda: f"{pick('min', 'max')}({of(t, d)}, {of(t, d)})"),
            (0.7, lambda: f"{t.kind}({of(t, d)})"),
            (0.7, lambda: f"{of(vector, d)}[{of(flags, d)}].sum()"),
            (
                0.4,
                lambda: f"{of(vector, d)}[{of(INT, 0)}:{of(INT, 0)}:{pick('', '2', '-1')}].sum()",
            ),
            (0.5, lambda: f"sum([{self.over(vector, t, d)}], {of(t, 0)})"),
        ]
        if t.kind == "float":
            return [
                *rules,
                (1, lambda: f"math.{pick('sin', 'tanh', 'atan')}({of(t, d)})"),
                (0.7, lambda: f"np.{pick('mean', 'var')}({of(array, d)})"),
            ]
        rules += [(1, lambda: f"len({of(array, d)})"), (0.5, lambda: f"np.argmax({of(reals, 0)})")]
        if self.scope.lists:
            rules.append((3, lambda: f"len({pick(*self.scope.lists)})"))
        return rules

    def over(self, array: Type, result: Type, depth: int, filtered: float = 0.3) -> str:
        """The inside of a comprehension."""
        source, outer = self.of(array, depth), self.scope
        self.scope, name = outer.inner(), f"e{len(outer.places)}"
        self.scope.places[name] = array.with_shape(*array.shape[1:])
        test = f" if {self.of(BOOL, 1)}" if self.rng.random() < filtered else ""
        element = self.of(result, depth)
        self.scope = outer
        return f"{element} for {name} in {source}{test}"

    def vectors(self, t: Type, d: int) -> list[Rule]:
        of, pick, size = self.of, self.pick, t.shape[0]
        other = self.rng.choice(SIZES)
        wide, tall = t.with_shape(size, other), t.with_shape(other, size)
        rules: list[Rule] = [
            (1.5, lambda: f"{of(tall, d)}[{self.index(other)}]"),
            (1.5, lambda: f"{of(wide, d)}[:, {self.index(other)}]"),
            (0.3, lambda: f"np.diag({of(t.with_shape(size, size), d)}).copy()"),
            (0.5, lambda: f"np.concatenate(({of(t, d)}[1:], {of(t, d)}[:1]))"),
        ]
        if not size.isdigit():
            rules.append((0.6, lambda: f"np.array([{self.over(t, Type(t.kind), d, 0)}], {t.kind})"))
        else:
            rules.append(
                (
                    4,
                    lambda: (
                        f"np.array([{', '.join(of(Type(t.kind), d) for _ in range(int(size)))}])"
                    ),
                )
            )
        if t.kind == "bool":
            return rules
        return [
            *rules,
            (1, lambda: f"{of(wide, d)}.{pick('sum', 'sum', 'max')}(axis=1)"),
            (1, lambda: f"np.{pick('sum', 'sum', 'min')}({of(tall, d)}, 0)"),
            (1, lambda: f"({of(wide, d)} @ {of(t.with_shape(other), d)})"),
            (0.5, lambda: f"({of(t.with_shape(other), d)} @ {of(tall, d)})"),
            (0.6, lambda: f"np.cumsum({of(t, d)})"),
        ]

    def matrices(self, t: Type, d: int) -> list[Rule]:
        of, (rows, columns) = self.of, t.shape
        other, flipped = self.rng.choice(SIZES), t.with_shape(columns, rows)
        rules: list[Rule] = [
            (3, lambda: f"{of(flipped, d)}.T"),
            (1, lambda: f"{of(flipped, d)}.reshape({rows}, {columns})"),
            (0.4, lambda: f"np.{self.pick('triu', 'tril')}({of(t, d)})"),
        ]
        if rows.isdigit():
            row = t.with_shape(columns)
            rules.append(
                (3, lambda: f"np.stack([{', '.join(of(row, d) for _ in range(int(rows)))}])")
            )
        if t.kind == "bool":
            return rules
        left, right = t.with_shape(rows, other), t.with_shape(other, columns)
        return [
            *rules,
            (1.5, lambda: f"({of(left, d)} @ {of(right, d)})"),
            (1, lambda: f"np.outer({of(t.with_shape(rows), d)}, {of(t.with_shape(columns), d)})"),
            (0.6, lambda: f"({of(left, d)}[:, :, None] * {of(right, d)}).sum(axis=1)"),
            (0.3, lambda: f"np.einsum('ik,kj->ij', {of(left, d)}, {of(right, d)})"),
            (0.4, lambda: f"np.cumsum({of(t, d)}, axis={self.pick('0', '-1')})"),
            (0.5, lambda: f"({of(t, d)} - {of(t, d)}.sum(axis=1, keepdims=True))"),
        ]
