"""Runs a fuzzer from seeds of its kind. Its corpus and its findings stay in a folder for next time.

Further arguments go to libFuzzer, such as -max_total_time=900.
"""

import io
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from programs import program_for

CHECKOUT = Path(os.environ.get("BUILD_WORKSPACE_DIRECTORY", "."))
MAX_BYTES = 2500
CALL = """

if __name__ == "__main__":
    main(np.ones(3), np.ones(2), np.ones((3, 2)), np.arange(3), 0.5, 2)
"""


def source() -> Iterator[bytes]:
    for seed in range(40):
        program = program_for(seed).source + CALL
        yield program.encode()
        called = program.replace("main(", "f(").replace('if __name__ == "__main__"', "def main()")
        yield called.encode()
    for path in sorted(CHECKOUT.glob("tests/*/cases/**/*.py")):
        yield path.read_bytes()


def types() -> Iterator[bytes]:
    yield from (b"f32[B, 4*H, (N - 1) // 2 % max(K, 1)]", b"(int, torch.f64) | None", b"[bool]")
    yield from (b"{'a': c64[_], 'b': list[u8[min(N, 3)]]}", b"Point(x=float)", b"(str) -> complex")


def array_files() -> Iterator[bytes]:
    arrays = [np.arange(6.0).reshape(2, 3).T, np.array(True), np.ones(2, ">c8"), np.array("é")]
    for array in arrays:
        for save in (np.save, np.savez, np.savez_compressed):
            file = io.BytesIO()
            save(file, array)
            yield file.getvalue()
    for dtype in ("F32", "BF16", "BOOL"):
        size = {"F32": 8, "BF16": 4, "BOOL": 2}[dtype]
        entry = {"dtype": dtype, "shape": [2, 1], "data_offsets": [0, size]}
        header = json.dumps({"w": entry, "__metadata__": {"a": "b"}}).encode()
        yield len(header).to_bytes(8, "little") + header + bytes(size)


def main() -> None:
    name, fuzzer, *flags = sys.argv[1:]
    folder = Path(tempfile.gettempdir(), f"gnomon-fuzz-{os.getuid()}", name)
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(
        {"source": source, "types": types, "array_files": array_files}[name]()
    ):
        if len(seed) <= MAX_BYTES:
            (corpus / f"seed-{number}").write_bytes(seed)
    defaults = [
        f"-artifact_prefix={folder}/",
        f"-max_len={MAX_BYTES}",
        "-timeout=60",
        "-mutate_depth=2",
    ]
    os.execv(fuzzer, [fuzzer, *defaults, *flags, str(corpus)])


if __name__ == "__main__":
    main()
