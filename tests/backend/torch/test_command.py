"""The `torch` backend as the command's user meets it."""

import os
import resource
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

PLAIN = Path("cli/gnomon").absolute()
FULL = Path("cli/gnomon_full").absolute()
PLUGIN = Path("backend/torch/libgnomon_torch.so").absolute()

PROGRAM = """\
import numpy as np
import scipy.linalg

def shown(n):
    x = np.arange(n)[::-1] * 1.5
    print(x)
    return x @ x

def digits(n):
    return np.arange(n, dtype=np.uint64) % 10

def modes(n):
    return scipy.linalg.eigh(np.eye(n))

def counts(n):
    return np.ones((2, n), np.int64) @ np.arange(n * 3).reshape(n, 3)

def written(n):
    x = np.zeros((n, n))
    x[0, 1] = 1
    return x

def returned(n):
    return np.ones((n, n))

def draws(n):
    rng = np.random.default_rng(7)
    return rng.normal(size=n), rng.integers(0, 100, n), rng.permutation(n)

def draw():
    return np.random.RandomState(3).rand()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GNOMON_TORCH_PLUGIN", raising=False)
    Path("p.py").write_text(PROGRAM)


def call(words, status=0, binary=FULL, **variables):
    done = subprocess.run(
        [binary, *shlex.split(words)], capture_output=True, text=True, env=os.environ | variables
    )
    assert done.returncode == status, done.stderr
    return done


@pytest.mark.parametrize(("backend", "is_loaded"), [("torch", True), ("native", False)])
def test_libtorch_is_loaded_only_when_chosen(backend, is_loaded):
    done = call(f"run p.py:shown --arg n=3 --backend {backend} --threads 1", LD_DEBUG="files")
    assert done.stdout == "[3.  1.5 0. ]\n11.25\n"
    assert ("libtorch_cpu" in done.stderr) == is_loaded


def test_the_plain_command_says_how_to_get_the_plugin_and_then_takes_it():
    words = "run p.py:shown --arg n=2 --backend torch"
    (advice,) = call(words, status=2, binary=PLAIN).stderr.splitlines()
    assert "./bazelw build //cli:gnomon_full" in advice and "GNOMON_TORCH_PLUGIN" in advice
    assert call(words, binary=PLAIN, GNOMON_TORCH_PLUGIN=str(PLUGIN)).stdout.endswith("2.25\n")


@pytest.mark.parametrize(
    ("backend", "device"), [("torch", "abacus"), ("torch", "meta"), ("native", "cuda")]
)
def test_a_device_that_cannot_serve_is_the_callers_fault(backend, device):
    words = f"run p.py:shown --arg n=2 --backend {backend} --device {device}"
    (line,) = call(words, status=2).stderr.splitlines()
    assert f"device `{device}`" in line


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [("digits", 10, "`modulo` on arrays of u64"), ("modes", 13, "SciPy")],
)
def test_what_aten_lacks_is_rejected_with_its_line(entry, line, cause):
    message = call(f"run p.py:{entry} --arg n=3 --backend torch", status=1).stderr
    assert message.startswith(f"p.py:{line}:12: error[backend]: the `torch` backend cannot")
    assert cause in message and "help: `native` or `reference` can" in message


def test_checking_needs_no_plugin():
    words = "--arg n=int --backend torch"
    call(f"check p.py:counts {words}", binary=PLAIN)
    assert "p.py:10:12" in call(f"check p.py:digits {words}", status=1, binary=PLAIN).stderr


@pytest.mark.parametrize(
    ("entry", "n", "line"),
    [("written", 10**6, 20), ("returned", 10**6, 23), ("returned", 10**10, 24)],
)
def test_an_array_beyond_memory_is_located(entry, n, line, request):
    # The first two are within `array-bytes`, and must fail even where memory is overcommitted.
    before = resource.getrlimit(resource.RLIMIT_AS)
    request.addfinalizer(lambda: resource.setrlimit(resource.RLIMIT_AS, before))
    if before[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (2**40, before[1]))
    message = call(f"run p.py:{entry} --arg n={n} --backend torch", status=1).stderr
    assert message.startswith(f"p.py:{line}:") and "error[out-of-memory]" in message


def test_random_streams_are_numpys():
    call("run p.py:draws --arg n=9 --backend torch --output out.npz")
    scope = {}
    exec(PROGRAM, scope)
    with np.load("out.npz") as got:
        for key, want in zip(got.files, scope["draws"](9), strict=True):
            np.testing.assert_allclose(got[key], want, rtol=1e-14)


def test_arrays_are_converted_though_the_signature_has_none():
    assert call("run p.py:draw --backend torch").stdout == f"{np.random.RandomState(3).rand()}\n"
