"""Holds what Gnomon makes of a program against what CPython does."""

from __future__ import annotations

import copy
import json
import subprocess
import sys
import tempfile
import threading
import traceback
import types
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from programs import Program
from rounding import rough_main
from statements import PARAMETERS

Json = Any
# The first are large and unrelated, as an error promises.
SIZES = [(7, 5), (19, 10), (4, 4), (2, 1), (1, 3), (0, 2), (3, 0)]
CONSTANT_SIZES = [(7, 5), (3, 2), (18, 33)]  # Arrays in registers, and longer than vectors.
FILE = "program.py"
# A request is a check and an inference, and the limit `steps` lets each take a minute.
SECONDS_FOR_AN_ANSWER = 180
DIFFERENTIATED = ("x", "y", "m", "s")


@dataclass(frozen=True)
class Verdict:
    kind: str  # "agrees", "rejected" with reason, "refused" as unsupported, or a kind of fault.
    detail: str = ""

    @property
    def is_fault(self) -> bool:
        return self.kind not in ("agrees", "rejected", "refused")


class DisagreementError(Exception):
    pass


def arguments_for(rng: np.random.Generator, n: int, m: int) -> list[Any]:
    floats = [rng.normal(size=shape) for shape in (n, m, (n, m))]
    return [*floats, rng.integers(-9, 10, n), float(rng.normal()), int(rng.integers(-3, 9))]


def encode(value: Any) -> Json:
    array = np.asarray(value)
    shape = array.shape if isinstance(value, np.ndarray) else None
    return {"dtype": array.dtype.name, "shape": shape, "bytes": array.tobytes().hex()}


def decode(json: Json) -> Any:
    if not isinstance(json, dict):
        return json and [decode(part) for part in json]
    array = np.frombuffer(bytes.fromhex(json["bytes"]), json["dtype"])
    return array.item() if json["shape"] is None else array.reshape(json["shape"])


def leaves(value: Any) -> list[Any]:
    """A sequence is its length and then its parts."""
    if not isinstance(value, tuple | list):
        return [value]
    return [str(len(value)), *(leaf for part in value for leaf in leaves(part))]


def form(leaf: Any) -> object:
    if isinstance(leaf, np.ndarray | np.generic):
        return leaf.dtype.name, leaf.shape
    return leaf if isinstance(leaf, str) else type(leaf).__name__


def is_float(leaf: Any) -> bool:
    return bool(np.asarray(leaf).dtype.kind == "f")


def inhabits(value: Any, kind: Json, sizes: dict[str, int]) -> bool:
    if isinstance(kind, list):
        return (
            isinstance(value, tuple | list)
            and len(value) == len(kind)
            and all(inhabits(part, one, sizes) for part, one in zip(value, kind))
        )
    if isinstance(kind, str):
        name = "None" if value is None else type(value).__name__
        return kind == name and not isinstance(value, np.generic)
    if "members" in kind:
        return any(inhabits(value, member, sizes) for member in kind["members"])
    if "element" in kind:
        return isinstance(value, list) and all(inhabits(x, kind["element"], sizes) for x in value)
    if not isinstance(value, np.ndarray | np.generic) or value.ndim != len(kind["shape"]):
        return False
    # A size that depends on the data has an underscore in its formula.
    pairs = [pair for pair in zip(kind["shape"], value.shape) if "_" not in pair[0]]
    return value.dtype == kind["dtype"] and all(eval(text, dict(sizes)) == n for text, n in pairs)


class Oracle:
    """One call in CPython."""

    def __init__(self, program: Program, arguments: list[Any], rng: np.random.Generator) -> None:
        namespace: dict[str, Any] = {}
        with warnings.catch_warnings(action="ignore"):
            exec(compile(program.source, FILE, "exec"), namespace)
        self.source, self.main, self.arguments = program.source, namespace["main"], arguments
        self.is_narrow = "float32" in program.source
        self.direction = {
            name: rng.normal(size=np.shape(value)) if np.ndim(value) else float(rng.normal())
            for name, value in zip(PARAMETERS, arguments)
            if name in DIFFERENTIATED
        }
        self.outcome = self.run(0)

    def run(self, step: float, main: Callable[..., Any] | None = None) -> Any:
        """The result and the arguments as it leaves them, or the exception."""
        moved = [
            value + step * self.direction[name] if name in self.direction else copy.copy(value)
            for name, value in zip(PARAMETERS, self.arguments)
        ]
        try:
            with warnings.catch_warnings(action="ignore"):
                return [(main or self.main)(*moved), moved]
        except Exception as error:
            return error

    def run_roughly(self, step: float) -> Any:
        """With errors on the way too, since a loop may forget its arguments and then be chaotic."""
        with warnings.catch_warnings(action="ignore"):
            return self.run(step, rough_main(self.source, step))

    def run_noisily(self, size: float) -> Any:
        """Before each line, every element of every variable gets a relative error of its own."""
        rng = np.random.default_rng(0)

        def visit(frame: types.FrameType) -> None:
            variables = frame.f_locals
            for value in leaves(list(variables.values())):
                if isinstance(value, np.ndarray) and is_float(value) and value.flags.writeable:
                    value *= rng.normal(1, size, value.shape)
            for name, value in variables.items():
                if isinstance(value, float):
                    variables[name] = value * float(rng.normal(1, size))

        return self.watch(visit)

    def watch(self, visit: Callable[[types.FrameType], None]) -> Any:
        """Runs the call, and visits each line of the program."""

        def trace(frame: types.FrameType, event: str, argument: Any) -> Any:
            if frame.f_code.co_filename != FILE:
                return None
            visit(frame)
            return trace

        sys.settrace(trace)
        outcome = self.run(0)
        sys.settrace(None)
        return outcome

    def reaches(self, line: int, begin: int, end: int) -> bool:
        """Whether the call runs an instruction within those columns."""
        steps = set()

        def visit(frame: types.FrameType) -> None:
            frame.f_trace_opcodes = True
            steps.add((frame.f_code, frame.f_lasti // 2))

        sys._getframe().f_trace_opcodes = True  # CPython 3.12 asks this of some frame beforehand.
        self.watch(visit)
        positions = [list(code.co_positions())[step] for code, step in steps]
        return any(at == line and begin <= (a or 0) <= (b or 0) <= end for at, _, a, b in positions)

    def fails_at(self, line: int) -> bool:
        frames = traceback.extract_tb(getattr(self.outcome, "__traceback__", None))
        return [frame.lineno for frame in frames if frame.filename == FILE][-1:] == [line]

    def must_fail(self) -> bool:
        """Not if rounding decides it, as it does an index made from the sine of a huge number."""
        with warnings.catch_warnings(action="ignore"):
            rough = [rough_main(self.source, step * 1e-15) for step in range(-10, 11)]
        outcomes = (self.run(0, main) for main in rough)
        return not isinstance(self.outcome, MemoryError) and all(
            isinstance(outcome, Exception) for outcome in outcomes
        )

    def is_long(self) -> bool:
        """Any line may visit each element of the matrix, which the interpreter does one by one."""
        lines: list[types.FrameType] = []
        self.watch(lines.append)
        return bool(len(lines) * self.arguments[2].size > 500_000)

    def explodes(self) -> bool:
        """Whether some variable grows so large that it swamps the other terms of a gradient."""
        sizes: list[float] = []

        def visit(frame: types.FrameType) -> None:
            floats = filter(is_float, leaves(list(frame.f_locals.values())))
            sizes.extend(np.max(np.abs(value), initial=0) for value in floats)

        self.watch(visit)
        return not np.max(sizes) < 1e9

    def compare(self, actual: Any) -> None:
        """Rounding may change a result many times as much as nudging the arguments does."""
        epsilon = 1e-6 if self.is_narrow else 1e-13
        try:
            self.compare_within(actual, epsilon, [30, -100])
        except DisagreementError:
            # Chaos may end in a fixed point, and two nudged runs may both happen to find it.
            self.compare_within(actual, epsilon, range(-100, 101, 10))

    def compare_within(self, actual: Any, epsilon: float, steps: Iterable[int]) -> None:
        wanted, got = leaves(self.outcome), leaves(actual)
        nudged = [leaves(self.run_roughly(step * epsilon)) for step in steps]
        if any(list(map(form, other)) != list(map(form, wanted)) for other in nudged):
            return
        if list(map(form, got)) != list(map(form, wanted)):
            raise DisagreementError(f"{list(map(form, got))}, not {list(map(form, wanted))}")
        for ours, theirs, *others in zip(got, wanted, *nudged):
            if is_float(theirs):
                noise = max(np.max(np.abs(other - theirs), initial=0) for other in others)
                size = np.max(np.abs(theirs), initial=1)
                margin = 30 * noise + 300 * epsilon * size
                fits = not np.isfinite(margin) or bool(np.all(np.abs(ours - theirs) <= margin))
            else:
                is_steady = all(np.array_equal(other, theirs) for other in others)
                fits = np.array_equal(ours, theirs) or not is_steady
            if not fits:
                raise DisagreementError(f"{ours!r}, not {theirs!r}")

    def compare_gradients(self, gradients: list[Any]) -> None:
        """Along one direction, where the sum of the result's floats is smooth."""

        def total(outcome: Any) -> float:
            parts = [np.nan] if isinstance(outcome, Exception) else leaves(outcome[0])
            return float(sum(np.sum(part) for part in parts if is_float(part)))

        centre = total(self.outcome)
        slopes = [(total(self.run(step)) - centre) / step for step in (1e-6, -1e-6, 1e-7, -1e-7)]
        margin = 1e-4 * (1 + abs(slopes[0])) + 1e-7 * abs(centre)
        if not np.ptp(slopes) < margin:
            return
        ours = sum(np.sum(g * d) for g, d in zip(gradients, self.direction.values(), strict=True))
        error = abs(ours - np.mean(slopes))
        if error <= 3 * margin or self.explodes():
            return
        # What magnifies noise has huge adjoints. They may cancel, as when an unstable stencil runs
        # over equal elements, but their rounding errors do not.
        noise = abs(total(self.run_noisily(1e-13)) - centre)
        if not error <= noise:
            raise DisagreementError(f"a slope of {ours}, not {np.mean(slopes)}")


class Judge:
    def __init__(self, driver: str) -> None:
        self.driver = driver
        self.process: subprocess.Popen[str] | None = None
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def close(self) -> None:
        if self.process is not None:
            self.process.communicate()
        self.log.close()

    def ask(self, request: Json) -> Json | None:
        """None if the driver has crashed or hung."""
        if self.process is None:
            self.log.seek(0)
            self.log.truncate()
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                [self.driver], stdin=pipe, stdout=pipe, stderr=self.log, text=True
            )
        assert self.process.stdin and self.process.stdout
        watchdog = threading.Timer(SECONDS_FOR_AN_ANSWER, self.process.kill)
        watchdog.start()
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        watchdog.cancel()
        if answer:
            return json.loads(answer)
        self.process.communicate()
        self.process = None
        return None

    def verdict(self, program: Program, seed: int) -> Verdict:
        """The seed chooses the data, whether sizes are symbols, and what runs the gradient."""
        rng = np.random.default_rng(seed)
        is_symbolic = seed % 3 > 0
        sizes = SIZES if is_symbolic else [CONSTANT_SIZES[seed // 6 % len(CONSTANT_SIZES)]] * 2
        try:
            oracles = [Oracle(program, arguments_for(rng, *pair), rng) for pair in sizes]
        except (SyntaxError, NameError):  # Shrinking may break the top level.
            return Verdict("rejected")
        n, m = ("N", "M") if is_symbolic else sizes[0]
        request = {
            "source": program.source,
            "types": [f"f64[{n}]", f"f64[{m}]", f"f64[{n}, {m}]", f"i64[{n}]", "float", "int"],
            "calls": [list(map(encode, oracle.arguments)) for oracle in oracles],
            "wrt": [] if oracles[0].is_narrow else DIFFERENTIATED,
            "gradient_on": "native" if seed % 2 else "reference",
        }
        answer = self.ask(request)
        if answer is None:
            self.log.seek(0)
            return Verdict("crash", self.log.read()[:2000])
        with np.errstate(all="ignore"):
            verdict = _static_verdict(program, answer, oracles)
            # A slip may relate two symbols. They never stretch, whatever sizes a call has.
            return verdict or _verdict_of_runs(answer, oracles if program.is_valid else oracles[:2])


def _static_verdict(program: Program, answer: Json, oracles: list[Oracle]) -> Verdict | None:
    large = oracles[0]
    errors = [e for e in answer["errors"] + answer["check"] if e["code"] != "unsupported"]
    if errors and not isinstance(large.outcome, Exception):
        for error in errors:
            if not program.is_valid and oracles[1].fails_at(error["line"]):
                continue  # The first sizes happen to fit, as `N - 2` and `M` do.
            if program.is_valid or large.reaches(error["line"], *error["columns"]):
                return Verdict("false error", f"line {error['line']}: {error['message']}")
    if "runs" in answer:
        return None
    return Verdict("rejected") if errors else Verdict("refused", answer["errors"][0]["message"])


def _verdict_of_runs(answer: Json, oracles: list[Oracle]) -> Verdict:
    verdict = Verdict("agrees")
    runs = answer["runs"] | {"gradient": answer.get("gradients", [])}
    for name, outcomes in runs.items():
        for oracle, outcome in zip(oracles, outcomes):
            n, m = oracle.arguments[2].shape
            where = f"{name}, N={n}, M={m}: "
            fault = outcome["fault"] if isinstance(outcome, dict) else None
            if fault == "timeout" and name != "native" and oracle.is_long():
                verdict = Verdict("refused", "too much work for the interpreter")
                continue
            if fault in ("internal", "timeout"):
                return Verdict("crash", where + outcome["message"])
            if isinstance(oracle.outcome, Exception):
                if fault is None and oracle.must_fail():
                    return Verdict("missed error", where + repr(oracle.outcome))
            elif fault == "unsupported":
                verdict = Verdict("refused", outcome["message"].partition("]: ")[2].split("\n")[0])
            elif fault is not None:
                return Verdict("false fault", where + outcome["message"])
            elif not inhabits(oracle.outcome[0], answer["type"], {"N": n, "M": m}):
                return Verdict("wrong type", where + json.dumps(answer["type"]))
            else:
                try:
                    if name == "gradient":
                        oracle.compare_gradients(decode(outcome)[0])
                    else:
                        oracle.compare(decode(outcome))
                except DisagreementError as error:
                    kind = "wrong gradient" if name == "gradient" else "wrong answer"
                    return Verdict(kind, where + str(error))
    return verdict
