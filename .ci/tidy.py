"""Runs clang-tidy on the given files, many at a time: tidy.py FILE... -- FLAG...

Nearly all of a file's time goes to its headers, so files that do not use each other's private names
are joined into one. Joining can only add complaints: a batch that has any is halved and tried
again, and only those of a single file count. The libraries' headers that many files include are
precompiled.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Larger batches save little more, and cost more to halve.
_MOST_FILES = 24
# How many files must include a header for it to be precompiled.
_COMMON = 8

_NOT_CODE = re.compile(
    r'R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'|//[^\n]*', re.S
)
_UNQUALIFIED = re.compile(r"(?<![\w.])(?<!->)(?<!::)[A-Za-z_]\w*")
_UNNAMED_NAMESPACE = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.M | re.S)
# What namespaces hold is not indented, so each of these starts a line.
_DECLARATION = re.compile(
    r"^(?:(?:class|struct|enum class|enum|concept) (\w+)"
    r"|(?!template|using|namespace)\w[^=\n]*?[ *&](\w+)(?: =|[(\[{;]))",
    re.M,
)
_ANYWHERE = re.compile(r"^(?:(?:using|namespace) (\w+) =|#define (\w+)|int (main)\()", re.M)
_BORROWED = re.compile(r"^using [\w:]*::(\w+);", re.M)
_INCLUDE = re.compile(r"^#include \S+", re.M)
_OF_A_LIBRARY = re.compile(r'^#include (?:<\w+>|"(?:absl|gmock|gtest)/\S+)', re.M)


class File:
    def __init__(self, path: str) -> None:
        self.path = path
        self.text = Path(path).read_text("utf-8")
        unnamed = _UNNAMED_NAMESPACE.findall(self.text)
        code = _NOT_CODE.sub("", self.text)
        declared = _DECLARATION.findall(_NOT_CODE.sub("", "\n".join(unnamed)))
        self.private = {"".join(name) for name in declared + _ANYWHERE.findall(code)}
        self.mentions = set(_UNQUALIFIED.findall(code))
        # A use in a later file would hide that a using-declaration is idle.
        self.stays_alone = not self.mentions.issuperset(_BORROWED.findall(code))
        self.folder = Path(path).parts[0]

    def goes_with(self, other: "File") -> bool:
        return (
            self.folder == other.folder
            and not (self.stays_alone or other.stays_alone)
            and self.private.isdisjoint(other.mentions)
            and other.private.isdisjoint(self.mentions)
        )


def batches_of(files: list[File]) -> list[list[File]]:
    batches: list[list[File]] = []
    for file in files:
        for batch in batches:
            if len(batch) < _MOST_FILES and all(map(file.goes_with, batch)):
                batch.append(file)
                break
        else:
            batches.append([file])
    return sorted(batches, key=len, reverse=True)


def joined(batch: list[File]) -> str:
    """The texts themselves, for some checks look at nothing but the main file."""
    included: set[str] = set()
    lines = []
    for file in batch:
        earlier = set(included)
        for line in file.text.splitlines(keepends=True):
            if include := _INCLUDE.match(line):
                included.add(include[0])
                if include[0] in earlier and not include[0].endswith('.def"'):
                    earlier.remove(include[0])  # A second one in this file is a finding.
                    continue
            lines.append(line)
    return "".join(lines)


def precompile(files: list[File], flags: list[str], output: str) -> list[str]:
    """Returns the flags that use the result."""
    uses = Counter(line for file in files for line in _OF_A_LIBRARY.findall(file.text))
    text = "".join(f"{line}\n" for line, count in uses.items() if count >= _COMMON)
    Path(f"{output}.h").write_text(text, "utf-8")
    command = ["clang", *flags, "-fpch-instantiate-templates", "-c", "-x", "c++-header"]
    subprocess.run([*command, f"{output}.h", "-o", output], check=True)
    return [*flags, "-include-pch", output]


def tidy(path: str, flags: list[str]) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", path, "--", *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def is_clean(batch: list[File], flags: list[str]) -> bool:
    if len(batch) == 1:
        result = tidy(batch[0].path, flags)
        if result.returncode:
            print(result.stdout, end="", flush=True)
        return result.returncode == 0
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cc") as file:
        file.write(joined(batch))
        file.flush()
        if tidy(file.name, flags).returncode == 0:
            return True
    middle = len(batch) // 2
    return all([is_clean(batch[:middle], flags), is_clean(batch[middle:], flags)])


def main(arguments: list[str]) -> int:
    end = arguments.index("--")
    files = [File(path) for path in arguments[:end]]
    tests = [file for file in files if file.folder == "tests"]
    others = [file for file in files if file.folder != "tests"]
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cores) as pool:
        verdicts = []
        for name, group in (("tests", tests), ("others", others)):
            flags = precompile(group, arguments[end + 1 :], f"{scratch}/{name}")
            verdicts += [pool.submit(is_clean, batch, flags) for batch in batches_of(group)]
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
