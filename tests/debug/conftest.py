import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

import numpy as np
import pytest

BINARY = Path(os.environ.get("GNOMON", "cli/gnomon")).absolute()
PREAMBLE = "import gnomon\nimport numpy as np\n"


class Gnomon:
    """The command, run in a folder of its own."""

    def load(self, program: str, **arrays: Any) -> None:
        """Writes p.py, where the program starts on line 3, and the inputs of later commands."""
        Path("p.py").write_text(PREAMBLE + textwrap.dedent(program).lstrip("\n"), "utf-8")
        np.savez("in.npz", **arrays)

    def words(self, line: str) -> list[str]:
        return [str(BINARY), *shlex.split(line), "--inputs", "in.npz", "--verify"]

    def __call__(self, line: str, status: int = 0) -> str:
        """Returns standard output on success, and else standard error."""
        self.last = subprocess.run(
            self.words(line), stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
        )
        assert self.last.returncode == status, self.last.stderr
        return self.last.stderr if status else self.last.stdout


@pytest.fixture
def gnomon(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # `dot` is beside the interpreter.
    path = [BINARY.parent, Path(sys.executable).parent, os.environ.get("PATH", os.defpath)]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, path)))
    # It complains if it has nowhere to cache its fonts, as in a sandbox on a new machine.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp()))
    return Gnomon()
