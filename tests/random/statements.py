"""Random statements, over what is in scope."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable, Iterator

from expressions import BOOL, FLOAT, INT, SIZES, Expressions, Function, Type

PARAMETERS = {
    "x": Type("float", ("N",)),
    "y": Type("float", ("M",)),
    "m": Type("float", ("N", "M")),
    "z": Type("int", ("N",)),
    "s": FLOAT,
    "k": INT,
}
MAX_NESTING = 3


class Writer(Expressions):
    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng, has_narrow_floats=rng.random() < 0.25)
        self.lines: list[str] = []
        self.nesting = 0
        self.in_loop = False
        self.results: list[Type] | None = None  # Of the function, once an early return is allowed.
        self.names = 0
        self.scope.places |= PARAMETERS

    def line(self, text: str) -> None:
        self.lines.append("    " * (self.nesting + 1) + text + "\n")

    def fresh(self, stem: str = "v") -> str:
        self.names += 1
        return f"{stem}{self.names}"

    @contextlib.contextmanager
    def block(self, head: str, **variables: Type) -> Iterator[None]:
        self.line(head + ":")
        outer, in_loop = self.scope, self.in_loop
        self.scope = outer.inner()
        self.scope.places |= variables
        self.in_loop |= head.startswith(("for", "while"))
        self.nesting += 1
        yield
        self.nesting -= 1
        self.scope, self.in_loop = outer, in_loop

    def statements(self, least: int, most: int) -> None:
        for _ in range(self.rng.randint(least, most)):
            rules: list[tuple[float, Callable[[], None]]] = [
                (4 if self.nesting == 0 else 1, self.define),
                (3, self.assign),
                (3, self.update),
                (4, self.write),
                (0.5, self.swap),
                (1, self.write_by_a_call),
                (1, self.vary),
                (1.2, self.container),
                (2 * bool(self.scope.lists or self.scope.optionals), self.change_container),
            ]
            if self.nesting < MAX_NESTING:
                rules += [
                    (2, self.branch),
                    (2.5, self.loop),
                    (1.2 * (self.nesting == 0), self.function),
                ]
                rules += [(0.4, self.accumulate), (0.3, self.generator)]
                rules.append((1.5 if self.in_loop else 0.3, self.leave))
            self.rng.choices([make for _, make in rules], [weight for weight, _ in rules])[0]()

    def place(
        self, suits: Callable[[Type], object] = bool, assigned: bool = True
    ) -> tuple[str, Type]:
        """A place that suits, or else a new one that holds floats."""
        found = [
            (name, t)
            for name, t in self.scope.places.items()
            if suits(t) and not (assigned and name in self.scope.fixed)
        ]
        if not found:
            t = Type("float", self.any_shape(1))
            return self.bind(t, f"({self.of(t)} * 1.0)"), t
        return self.rng.choice(found + found[-3:] * 2)

    def bind(self, t: Type, value: str) -> str:
        name = self.fresh()
        self.line(f"{name} = {value}")
        self.scope.places[name] = t
        return name

    def bounded(self, t: Type) -> str:
        """Values that are fed back must not explode."""
        value = self.of(t)
        if t.kind == "int":
            return f"{value} % 29"
        return f"np.sin({value})" if t.kind == "float" and self.rng.random() < 0.3 else value

    def define(self) -> None:
        boxes = [name for name in self.scope.places if name.endswith(".first")]
        if self.rng.random() < 0.25:
            base, t = self.place(lambda t: t.shape, assigned=False)
            subscript, shape = self.window(t.shape)
            self.bind(t.with_shape(*shape), f"{base}[{subscript}]")
        elif self.rng.random() < 0.1 and any(len(t.shape) == 2 for t in self.scope.places.values()):
            base, t = self.place(lambda t: len(t.shape) == 2, assigned=False)
            flat = base + self.pick("", ".T", "[::-1]") + self.pick(".ravel()", ".reshape(-1)")
            self.bind(t.with_shape(" * ".join(f"({size})" for size in t.shape)), flat)
        elif boxes and self.rng.random() < 0.4:
            box = self.pick(*boxes)
            t = self.scope.places[box]
            self.bind(t, f"{box.removesuffix('first')}exchange({self.of(t)})")
        else:
            t = self.any_type()
            self.bind(t, self.of(t))

    def assign(self) -> None:
        name, t = self.place()
        self.line(f"{name} = {self.bounded(t)}")

    def augmentation(self, t: Type) -> str:
        signs = {"float": ("+", "-", "*"), "int": ("+", "-", "^"), "bool": ("|", "^")}[t.kind]
        return f"{self.pick(*signs)}= {self.operand(t, 1)}" + " % 7" * (t.kind == "int")

    def update(self) -> None:
        name, t = self.place()
        self.line(f"{name} {self.augmentation(t)}")

    def write(self) -> None:
        name, t = self.place(lambda t: t.shape, assigned=False)
        subscript, shape = self.window(t.shape)
        roll = self.rng.random()
        if roll < 0.1:
            subscript, shape = self.of(Type("bool", t.shape), 1), ()
        elif roll < 0.2:
            shape = (self.rng.choice(SIZES), *t.shape[1:])
            subscript = f"{self.of(Type('int', shape[:1]), 1)} % ({t.shape[0]})"
        part = t.with_shape(*shape)
        plain = f"= {self.operand(part, 2)}" + " % 29" * (t.kind == "int")
        self.line(f"{name}[{subscript}] {self.pick(plain, self.augmentation(part))}")

    def write_by_a_call(self) -> None:
        name, t = self.place(lambda t: t.shape and t.kind == "float", assigned=False)
        size = self.rng.choice(SIZES)
        positions = f"{self.of(Type('int', (size,)), 1)} % ({t.shape[0]})"
        self.line(
            self.pick(
                f"np.add.at({name}, {positions}, {self.of(t.with_shape(size, *t.shape[1:]), 1)})",
                f"np.multiply({self.of(t, 1)}, {self.operand(t, 1)}, out={name})",
                f"np.sin({name}[::-1], out={name})",
                f"{name}[1:] {self.pick('=', '+=')} {name}[:-1] * {self.of(FLOAT, 0)}",
                f"{name}[1:-1] += ({name}[2:] - {name}[:-2]) * {self.real()}",
                f"{name}.fill({self.of(FLOAT, 1)})",
                f"{name}.sort(axis=0)",
            )
        )

    def vary(self) -> None:
        """Makes or changes what has a size, or keys, that the data decide."""
        scope, name = self.scope, self.fresh("g")
        if self.rng.random() < 0.3:
            if not scope.tables:
                self.line(f"{name} = {{}}")
                scope.tables[name] = self.pick_result([INT])
            name = self.pick(*scope.tables)
            return self.line(f"{name}[{self.of(INT, 1)} % 3] = {self.bounded(scope.tables[name])}")
        if not scope.ragged:
            self.line(f"{name} = {self.of(Type('float', (self.rng.choice(SIZES),)), 1)}")
            scope.ragged.append(name)
        name, number = self.pick(*scope.ragged), self.of(FLOAT, 1)
        changes = (
            " = {0}[{0} > {1} + 0.013]",
            " = np.append({0}, {1})",
            " = {0}[1:]",
            "[::2] += {1}",
        )
        return self.line(name + self.pick(*changes).format(name, number))

    def accumulate(self) -> None:
        """The total starts as an `int`, whatever is added to it."""
        total, counter, t = self.fresh(), self.fresh("i"), Type("float", self.any_shape())
        self.line(f"{total} = 0")
        with self.block(f"for {counter} in range({self.pick('N', 'M', '2')})", **{counter: INT}):
            self.statements(0, 1)
            self.line(f"{total} += {self.of(t)}")
        self.bind(t, f"{total} + {self.of(t, 0)}")

    def generator(self) -> None:
        name, counter, element, t = *map(self.fresh, "fie"), self.any_type()
        with self.block(f"def {name}()"):
            with self.block(f"for {counter} in range({self.pick('N', '3')})", **{counter: INT}):
                with self.block(f"if {self.of(BOOL, 1)}"):
                    self.line(f"yield {self.of(t)}")
                self.line(f"yield {self.of(t, 1)}")
        with self.block(f"for {element} in {name}()", **{element: t}):
            self.statements(1, 2)

    def swap(self) -> None:
        first, t = self.place()
        second, _ = self.place(lambda other: other == t)
        self.line(f"{first}, {second} = {second}, {self.pick(first, self.bounded(t))}")

    def container(self) -> None:
        name, roll = self.fresh("c"), self.rng.random()
        t, other = self.any_type(), self.any_type()
        first, second = self.of(t, 1), self.of(other, 1)
        if roll < 0.45:
            self.line(f"{name} = [{', '.join([first, self.of(t, 1)][: self.rng.randint(1, 2)])}]")
            self.scope.lists[name] = t
        elif roll < 0.6:
            self.line(f"{name} = None")
            self.scope.optionals[name] = t
        elif roll < 0.75:
            self.line(f"{name} = Box({first}, {second})")
            self.scope.places |= {f"{name}.first": t, f"{name}.second": other}
        elif roll < 0.9:
            self.line(f"{name} = {{'a': {first}, 'b': {second}}}")
            self.scope.places |= {f"{name}['a']": t, f"{name}['b']": other}
        else:
            self.line(f"{name} = ({first}, {second})")
            self.scope.places |= {f"{name}[0]": t, f"{name}[1]": other}
            self.scope.fixed |= {f"{name}[0]", f"{name}[1]"}

    def change_container(self) -> None:
        name = self.pick(*self.scope.lists, *self.scope.optionals)
        if name in self.scope.optionals:
            return self.line(
                f"{name} = {self.pick('None', *[self.of(self.scope.optionals[name])] * 3)}"
            )
        t, roll = self.scope.lists[name], self.rng.random()
        if roll < 0.65:
            return self.line(f"{name}.append({self.bounded(t)})")
        if roll < 0.85:
            return self.line(f"{name}[{self.index(f'len({name})')}] = {self.bounded(t)}")
        with self.block(f"if len({name}) > 1"):
            return self.line(f"{name}.{self.pick('pop', 'pop', 'reverse')}()")

    def branch(self) -> None:
        for head in ("if", "elif", "else")[:: self.rng.choice([1, 2, 2, 3, 3])]:
            with self.block(head if head == "else" else f"{head} {self.of(BOOL)}"):
                self.statements(1, 2)

    def loop(self) -> None:
        counter, element, roll = self.fresh("i"), self.fresh("e"), self.rng.random()
        t = Type(self.pick("float", "float", "int"), self.any_shape(1))
        row = {element: t.with_shape(*t.shape[1:])}
        if roll < 0.55:
            counts = ("N", "M", "1, N", "3", "N - 1, -1, -1", "0, M, 2", f"{self.of(INT, 1)} % 4")
            head, variables = f"for {counter} in range({self.pick(*counts)})", {counter: INT}
        elif roll < 0.7:
            head, variables = f"for {element} in {self.of(t, 1)}", row
        elif roll < 0.8:
            head = f"for {counter}, {element} in enumerate({self.of(t, 1)})"
            variables = row | {counter: INT}
        elif roll < 0.83:
            head = f"for {counter}, {element} in zip(range(M), reversed({self.of(t, 1)}))"
            variables = row | {counter: INT}
        elif roll < 0.88 and self.scope.lists:
            items = self.pick(*self.scope.lists)
            head, variables = f"for {element} in {items}[:3]", {element: self.scope.lists[items]}
        else:
            self.line(f"{counter} = 0")
            head, variables = f"while {counter} < 4 and {self.of(BOOL)}", {counter: INT}
        with self.block(head, **variables):
            if head.startswith("while"):
                self.line(f"{counter} += 1")
                self.scope.fixed.add(counter)
            self.statements(1, 3)
        if self.rng.random() < 0.05:
            with self.block("else"):
                self.statements(1, 1)

    def leave(self) -> None:
        ways = ["break", "continue"] * self.in_loop
        if self.results is not None:
            ways.append("return " + ", ".join(self.of(t, 1) for t in self.results))
        if not ways:
            return self.assign()
        with self.block(f"if {self.of(BOOL)}"):
            return self.line(self.pick(*ways))

    def function(self) -> None:
        """A closure. It may assign and write what it captures, and may call itself."""
        types = [self.any_type() for _ in range(self.rng.randint(1, 2))]
        callee = Function(self.fresh("f"), types, self.pick_result(types))
        parameters = {self.fresh("p"): t for t in types}
        recurses = self.rng.random() < 0.3
        head = ", ".join([*parameters, *["depth=2"] * recurses])
        results, self.results = self.results, [callee.result]
        captured = [name for name in self.scope.places if name.isidentifier()]
        shared = [name for name in self.rng.sample(captured, 1) if self.rng.random() < 0.4]
        with self.block(f"def {callee.name}({head})", **parameters):
            self.scope.fixed |= set(captured) - set(shared)
            if assigned := [*shared, *self.scope.optionals, *self.scope.ragged]:
                self.line(f"nonlocal {', '.join(assigned)}")
            self.statements(0, 2)
            if recurses:
                with self.block("if depth <= 0"):
                    self.line(f"return {self.of(callee.result, 1)}")
                self.bind(callee.result, f"{self.call(callee, 1)[:-1]}, depth - 1)")
            self.line(f"return {self.of(callee.result)}")
        self.results = results
        if self.rng.random() < 0.2:
            other, self.scope = self.scope, self.scope.inner()
            self.scope.places |= parameters
            rival = f"lambda {', '.join(parameters)}: {self.of(callee.result)}"
            self.scope, name = other, self.fresh("f")
            self.line(f"{name} = {callee.name} if {self.of(BOOL, 1)} else {rival}")
            callee = Function(name, types, callee.result)
        self.scope.functions.append(callee)
        if self.rng.random() < 0.7:
            self.bind(callee.result, self.call(callee, 1))

    def pick_result(self, parameters: list[Type]) -> Type:
        return self.rng.choice([*parameters, FLOAT, self.any_type()])

    def main(self) -> str:
        if self.rng.random() < 0.2:
            self.results = [FLOAT, self.any_type()]
        self.statements(3, 7)
        everything = [
            *self.scope.places,
            *self.scope.lists,
            *self.scope.optionals,
            *self.scope.ragged,
        ]
        results = everything if self.results is None else [self.of(t) for t in self.results]
        self.line("return " + ", ".join(results))
        return "".join(self.lines)
