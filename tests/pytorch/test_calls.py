"""Holds the calls in calls/*.txt against PyTorch: values, dtypes, shapes, gradients and errors.

A line is statements and then an expression, over the tensors below. A paragraph shares a process.
A line that starts with `!` must fail, and with `~` its gradient is not compared.
One that starts with `?` works in PyTorch, and must be unsupported.
"""

import json
import re
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch

sys.path.append(str(Path(__file__).parents[1] / "conformance"))
import casefile  # noqa: E402
import compare  # noqa: E402
import oracle  # noqa: E402

SIZES = {"B": 2, "N": 3, "D": 4, "T": 5, "H": 7, "W": 6}
# Integers lie between 0 and 2.
TENSORS = {
    "x": "f32[N,D]",
    "y": "f32[N,D]",
    "v": "f32[D]",
    "s": "f32",
    "m": "f32[D,D]",
    "d": "f64[N,D]",
    "seq": "f32[B,T,4]",
    "img": "f32[B,4,H,W]",
    "i": "i64[N]",
    "ij": "i64[N,D]",
    "i32": "i32[N,D]",
    "u": "u8[N,D]",
    "mask": "bool[N,D]",
}
PRELUDE = """\
import copy
import numpy as np
import torch
import torch.nn.functional as F
import torch.utils.checkpoint
from torch import distributions as dist, nn
from torch.nn.utils import rnn
from torch.utils import data
class Reversed(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, scale):
        ctx.save_for_backward(x)
        ctx.scale = scale
        return x.round()
    @staticmethod
    def backward(ctx, gradient):
        return -ctx.scale * gradient * ctx.saved_tensors[0], None
class Noisy(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, draw):
        ctx.noise = draw(x.shape)
        return x * ctx.noise
    @staticmethod
    def backward(ctx, gradient):
        return gradient * ctx.noise, None
class Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx, a, b):
        ctx.save_for_backward(a, b)
        return a * b
    @staticmethod
    def backward(ctx, gradient):
        a, b = ctx.saved_tensors
        return gradient * b.conj(), gradient * a.conj()
class Squashed(dist.Normal):
    mean = property(lambda self: self.loc.tanh())
@torch.no_grad()
def multiples(x):
    for k in range(3):
        yield x * k
class Ones(nn.Linear):
    def reset_parameters(self):
        nn.init.ones_(self.weight)
        nn.init.normal_(self.bias)
class Quiet(nn.BatchNorm1d):
    def reset_parameters(self):
        super().reset_parameters()
        nn.init.constant_(self.weight, 0.1)
"""


def drawn(name: str) -> np.ndarray:
    rng = np.random.default_rng(list(name.encode()))
    kind, _, sizes = TENSORS[name].rstrip("]").partition("[")
    dtype, shape = np.dtype(casefile.DTYPES[kind]), eval(f"[{sizes}]", dict(SIZES))
    if dtype.kind == "f":
        return np.asarray(rng.normal(size=shape), dtype)
    return np.asarray(rng.integers(0, 2 if kind == "bool" else 3, shape), dtype)


def names_in(text: str) -> list[str]:
    return [name for name in TENSORS if re.search(rf"(?<![\w.'\"]){name}\b(?!=)", text)]


class Calls:
    """Some lines as one program, whose result is a tuple of theirs."""

    def __init__(self, lines: list[str], config: pytest.Config, folder: Path) -> None:
        self.binary, self.backend = Path(config.option.gnomon).absolute(), config.option.backend
        self.folder, self.names = folder, names_in(" ".join(lines))
        self.source = PRELUDE
        for k, line in enumerate(lines):
            *statements, expression = line.lstrip("!~? ").split("; ")
            copies = [f"{name} = {name}.clone()" for name in names_in(line)]
            seed = ["torch.manual_seed(3)"] if re.search(r"nn\.[A-Zi]|rand", line) else []
            body = "; ".join([*copies, *seed, *statements, f"return ({expression})"])
            self.source += f"def call{k}({', '.join(names_in(line))}): {body}\n"
        calls = "".join(f"call{k}({', '.join(names_in(s))}), " for k, s in enumerate(lines))
        self.source += f"def main({', '.join(self.names)}): return ({calls})\n"
        (folder / "calls.py").write_text(self.source)
        arrays: dict[str, Any] = {name: drawn(name) for name in self.names}
        np.savez(folder / "in.npz", **arrays)

    def in_pytorch(self, tracked: tuple[str, ...] = ()) -> tuple[Any, list[torch.Tensor]]:
        scope: dict[str, Any] = {}
        exec(self.source, scope)
        given = {n: torch.from_numpy(drawn(n)).requires_grad_(n in tracked) for n in self.names}
        with warnings.catch_warnings(action="ignore"):
            return scope["main"](**given), [given[name] for name in tracked]

    def gnomon(self, verb: str, *options: str) -> subprocess.CompletedProcess[str]:
        declared = [f"--arg={name}=torch.{TENSORS[name]}" for name in self.names]
        command = [str(self.binary), verb, "calls.py:main", *declared, "--verify", *options]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300)

    def execute(self, verb: str, wanted: list[np.ndarray], *options: str) -> str:
        files = ["--inputs", "in.npz", "--output", "out.npz", "--backend", self.backend]
        done = self.gnomon(verb, *files, *options)
        if done.returncode:
            return done.stderr[:500]
        with np.load(self.folder / "out.npz") as archive:
            got = [archive[key] for key in archive.files]
        if [(a.dtype, a.shape) for a in got] != [(a.dtype, a.shape) for a in wanted]:
            return f"{verb}: {[(a.dtype.name, a.shape) for a in (*got, *wanted)]}"
        for a, b in zip(got, wanted):
            tolerance = 2e-3 if a.dtype == np.float16 else 5e-5 if a.dtype.kind in "fc" else 0
            if not np.allclose(a, b, tolerance, tolerance, equal_nan=True):
                return f"{verb}: {a.ravel()[:8]}, want {b.ravel()[:8]}"
        return ""

    def judge_type(self) -> str:
        done = self.gnomon("check", "--format", "json")
        if not done.stdout:
            return done.stderr[:500]
        report = json.loads(done.stdout)
        for found in report["diagnostics"]:
            if found["severity"] == "error" or found["code"] == "unsupported":
                return f"check: {found['message']}"
        return compare.types(report["functions"][0]["result"], self.in_pytorch()[0], SIZES, True)

    def judge_values(self) -> str:
        return self.execute(
            "run", [oracle.to_numpy(r) for r in oracle.leaves(self.in_pytorch()[0])]
        )

    def judge_gradients(self) -> str:
        tracked = tuple(name for name in self.names if TENSORS[name].startswith("f"))
        result, inputs = self.in_pytorch(tracked)
        outputs = [r for r in oracle.leaves(result) if oracle.to_numpy(r).dtype.kind in "fc"]
        if not tracked or not outputs:
            return ""
        rng = np.random.default_rng(0)
        weights = [
            np.asarray(rng.normal(size=a.shape), a.dtype) for a in map(oracle.to_numpy, outputs)
        ]
        np.savez(self.folder / "weights.npz", *weights)
        total = sum((r * torch.from_numpy(w)).sum() for r, w in zip(outputs, weights))
        total = total + sum(0 * tensor.sum() for tensor in inputs)
        wanted = [gradient.numpy() for gradient in torch.autograd.grad(total, inputs)]
        return self.execute(
            "grad", wanted, "--wrt", ",".join(tracked), "--cotangent", "weights.npz"
        )

    def judge_failure(self) -> str:
        with pytest.raises(
            (RuntimeError, TypeError, ValueError, IndexError, AssertionError, AttributeError)
        ):
            self.in_pytorch()
        done = self.gnomon("run", "--inputs", "in.npz", "--backend", self.backend)
        is_error = done.returncode == 1 and "[unsupported]" not in done.stderr
        return "" if is_error else f"no error: {done.stderr[:300]}"

    def judge_refusal(self) -> str:
        self.in_pytorch()
        done = self.gnomon("run", "--inputs", "in.npz", "--backend", self.backend)
        return "" if "[unsupported]" in done.stderr else f"not refused: {done.stderr[:300]}"


def paragraphs() -> list[Any]:
    found = []
    for path in sorted(Path(__file__).parent.glob("calls/*.txt")):
        for k, text in enumerate(path.read_text().strip().split("\n\n")):
            found.append(pytest.param(text.splitlines(), id=f"{path.stem}-{k}"))
    return found


@pytest.mark.parametrize("lines", paragraphs())
def test_calls(lines: list[str], pytestconfig: pytest.Config, tmp_path: Path) -> None:
    def complaints(judge: Callable[[Calls], str], some: list[str]) -> list[str]:
        """Lines are told apart only if something is amiss."""
        verdict = judge(Calls(some, pytestconfig, tmp_path)) if some else ""
        if not verdict or len(some) == 1:
            return [f"{some[0]}\n    {verdict}"] if verdict else []
        return complaints(judge, some[: len(some) // 2]) + complaints(judge, some[len(some) // 2 :])

    valid = [line for line in lines if not line.startswith(("!", "?"))]
    found = complaints(Calls.judge_type, valid) + complaints(Calls.judge_values, valid)
    if not found:
        found = complaints(Calls.judge_gradients, [s for s in valid if not s.startswith("~")])
    for line in lines:
        found += complaints(Calls.judge_failure, [line] if line.startswith("!") else [])
        found += complaints(Calls.judge_refusal, [line] if line.startswith("?") else [])
    if found:
        pytest.fail("\n".join(found), pytrace=False)
