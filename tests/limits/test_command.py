"""The command, given files that are hostile or merely saved in another way, on a poor machine."""

import io
import json
import resource
import signal
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

BINARY = Path("cli/gnomon").absolute()
PROGRAM = '''\
"""Größen."""
import numpy as np

def double(größe):  # Verdoppelt.
    if größe.ndim == 1:
        return größe * \\
            2
    return größe

def wrong(x):
    größe = "é"; return x @ x
'''


def gnomon(*words, limits=()):
    def confine():
        for limit, value in limits:
            resource.setrlimit(limit, (value, value))

    done = subprocess.run([BINARY, *words], capture_output=True, text=True, preexec_fn=confine)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.py").write_text(PROGRAM)
    np.save("x.npy", np.arange(3.0))


SAVED = {
    "a BOM": b"\xef\xbb\xbf" + PROGRAM.encode(),
    "CRLF": PROGRAM.replace("\n", "\r\n").encode(),
    "CR": PROGRAM.replace("\n", "\r").encode(),
    "no final newline": PROGRAM.rstrip().encode(),
    "form feeds": PROGRAM.replace("\n\ndef", "\n\f\ndef").encode(),
    "trailing blanks": PROGRAM.replace(":\n", ": \t\n").replace("\n\n", "\n   \n").encode(),
    "UTF-8, declared": PROGRAM.replace('"""Größen."""', "# -*- coding: utf-8 -*-").encode(),
    "Latin-1": PROGRAM.replace('"""Größen."""', "# coding: latin-1").encode("latin-1"),
    "tabs": PROGRAM.replace("    ", "\t").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_source_as_people_save_it(way):
    path = Path("mes modèles", f"é {way}.py")
    path.parent.mkdir()
    path.write_bytes(SAVED[way])
    assert gnomon("run", f"{path}:double", "--arg", "größe=@x.npy") == (0, "[0. 2. 4.]\n")
    status, output = gnomon("check", f"{path}:wrong", "--arg", "x=f64[2, 3]", "--format=json")
    (error,) = json.loads(output)["diagnostics"]
    assert (status, error["line"], error["column"]) == (1, 11, 22 if way == "tabs" else 25)


def test_a_source_without_end():
    status, output = gnomon("check", "/dev/zero")
    assert status == 2 and "more than 67108864 bytes (the limit `source-bytes`)" in output


@pytest.mark.parametrize("line", [b"x = 1\n", b"\r\n"])
def test_an_import_that_is_too_large(line):
    Path("big.py").write_bytes(b"x = 1\n" + line * 1000)
    Path("q.py").write_text("import big\ndef main():\n    return big.x\n")
    assert gnomon("run", "q.py:main") == (0, "1\n")
    status, output = gnomon("run", "q.py:main", "--limit", "source-bytes=100")
    assert status == 1 and "more than 100 bytes (the limit `source-bytes`)" in output


def test_limits_are_set_by_name():
    words = ("run", "p.py:double", "--arg", "größe=@x.npy", "--limit")
    assert "(the limit `steps`)" in gnomon(*words, "steps=1")[1]
    assert "(the limit `archive-bytes`)" in gnomon(*words, "archive-bytes=100")[1]
    assert gnomon(*words, "steps=1000")[0] == 0
    for setting in ("steps", "steps=many", "steps=0", "stops=1"):
        assert gnomon(*words, setting)[0] == 2


def test_a_call_has_a_timeout_and_a_cap_on_memory():
    Path("q.py").write_text(
        "import numpy as np\n"
        "def spin(x):\n while x >= 0: x = (x + 1) % 7\n return x\n"
        "def hoard(n):\n return np.ones(n)\n"
    )
    late = gnomon("run", "q.py:spin", "--arg", "x=1.0", "--timeout", "0.01")
    assert late == (2, "gnomon: error: the call ran out of time\n")
    status, output = gnomon("run", "q.py:hoard", "--arg", "n=1000000", "--memory", "1MB")
    assert status == 1 and "q.py:6:9: error[out-of-memory]" in output


def test_an_archive_that_lies_or_explodes():
    header = io.BytesIO()
    fields = {"descr": "<f8", "fortran_order": False, "shape": (10**15,)}
    np.lib.format.write_array_header_1_0(header, fields)
    with zipfile.ZipFile("lie.npz", "w") as archive:
        archive.writestr("größe.npy", header.getvalue())
    status, output = gnomon("run", "p.py:double", "--inputs", "lie.npz")
    assert status == 2 and "promises 8000000000000000 bytes of data, but 0 follow" in output

    np.savez_compressed("bomb.npz", größe=np.zeros(10**6))
    status, output = gnomon(
        "run", "p.py:double", "--inputs=bomb.npz", "--limit=archive-bytes=99999"
    )
    assert status == 2 and "holds more than 99999 bytes" in output


def test_no_program_reaches_a_file_a_process_or_the_network():
    attempts = {
        "open": "open('made', 'w')",
        "save": "np.save('made', np.ones(1))",
        "tofile": "np.ones(1).tofile('made')",
        "system": "os.system('touch made')",
        "spawn": "subprocess.run(['touch', 'made'])",
        "evaluate": "exec(\"open('made', 'w')\")",
        "listen": "socket.socket()",
    }
    functions = "".join(f"def {name}_():\n return {call}\n" for name, call in attempts.items())
    script = "".join(f"{call}\n" for call in attempts.values())
    Path("q.py").write_text(f"import os, socket, subprocess, numpy as np\n{functions}{script}")
    assert gnomon("check", "q.py")[0] == 0
    for name in attempts:
        status, output = gnomon("run", f"q.py:{name}_")
        assert status == 1 and "error[unsupported]" in output
    assert not list(Path().glob("made*"))


def test_a_full_disk_spares_the_old_file():
    np.save("x.npy", np.ones(10_000))
    Path("out.npz").write_text("old")
    words = ("run", "p.py:double", "--arg", "größe=@x.npy", "--output", "out.npz")
    status, output = gnomon(*words, limits=[(resource.RLIMIT_FSIZE, 1000)])
    assert status == 2 and "cannot write `out.npz`" in output
    assert Path("out.npz").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["out.npz", "p.py", "x.npy"]


def test_a_kill_leaves_the_old_file_or_the_whole_new_one():
    Path("q.py").write_text("import numpy as np\ndef big():\n return np.ones(10**7)\n")
    Path("out").mkdir()
    target = Path("out/big.npy").absolute()
    target.write_text("old")

    def is_writing(pid):
        try:
            links = [link.readlink() for link in Path(f"/proc/{pid}/fd").iterdir()]
        except OSError:
            return False
        return any(link.parent == target.parent for link in links)

    with subprocess.Popen([BINARY, "run", "q.py:big", "--output", target]) as process:
        while process.poll() is None and not is_writing(process.pid):
            pass
        process.send_signal(signal.SIGKILL)
    assert target.read_bytes() == b"old" or np.load(target).sum() == 10**7
