"""Follows pages of the manual from top to bottom, each in a folder with the files of docs/cli.md.

A Python block that starts with its file's name is saved. Each `gnomon` or `python3` line of a shell
block must succeed, and each `$` line of a text block must print what follows it. A JSON block
is what the last command printed.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PATH = os.pathsep.join(map(str, [Path("cli").absolute(), Path(sys.executable).parent, os.defpath]))
PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in ("checking", "differentiation", "limits", "pytorch", "stablehlo")
    ),
]


def run(line, folder):
    return subprocess.run(
        line,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": PATH},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def follow(page, folder):
    """What each command printed."""
    outputs = {}
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", Path(page).read_text("utf-8"), re.M | re.S)
    for language, text in blocks:
        if language == "json":
            assert json.loads(text) == json.loads([*outputs.values()][-1])
        if language == "python" and (name := re.match(r"# (\w+\.py)\n", text)):
            (folder / name[1]).write_text(text, "utf-8")
        for line in re.findall(r"^(?:gnomon|python3) .*", text if language == "sh" else "", re.M):
            done = run(line, folder)
            assert done.returncode == 0, done.stdout
            outputs[" ".join(line.split())] = done.stdout
        for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
            outputs[line] = run(line, folder).stdout
            assert outputs[line] == shown
    return outputs


@pytest.fixture
def outputs(tmp_path):
    return follow("docs/cli.md", tmp_path)


def test_the_command_line(outputs, tmp_path):
    def output_of(start):
        return next(text for line, text in outputs.items() if line.startswith(start))

    assert "(w: f32[D], x: f32[N, D]) -> f32" in output_of("gnomon check model.py")
    assert float(output_of("gnomon run model.py")) == pytest.approx(2.2)
    np.testing.assert_array_equal(np.load(tmp_path / "gradient.npz")["w"], [2, 2])
    saved = {name: array.tolist() for name, array in np.load(tmp_path / "step.npz").items()}
    assert saved == {"params.layers.0.w": [[2, 0], [-1, 0]], "params.layers.1.w": [[2], [0]]}


@pytest.mark.parametrize("page", PAGES)
def test_another_page(outputs, tmp_path, page):
    assert follow(page, tmp_path)
