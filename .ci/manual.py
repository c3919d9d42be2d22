"""Holds the manual against the checkout, which no Bazel test can see whole.

Tests run the manual's programs and `gnomon` commands. What is left is checked here: each link
leads to a file and a heading, each Bazel target and `--config` exists, and the code that
docs/contributing.md quotes is in the source.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
QUOTING_PAGE = Path("docs/contributing.md")
QUOTED_FILES = {"python": "library/**/*.py", "cpp": "ir/*.cc"}
CODE_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def prose_of(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`]*`", "", prose_of(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"nothing is at {target}#{anchor}"


def unknown_targets(page: Path, targets: set[str]) -> Iterator[str]:
    pattern = r"(?:[\s`]|@gnomon)//([a-z_/]*[a-z])?(?::(\w[\w.]*))?"
    text = page.read_text("utf-8")
    for package, name in re.findall(pattern, text):
        # The example of a project that uses Gnomon has targets of its own.
        is_example = f'name = "{name}"' in text
        is_file = Path(package, name or "BUILD").is_file()
        if f"//{package}:{name}" not in targets and not is_file and not is_example:
            yield f"there is no target //{package}:{name}"


def unknown_configs(page: Path) -> Iterator[str]:
    for name in re.findall(r"--config=(\w+)", page.read_text("utf-8")):
        if f"build:{name} " not in Path(".bazelrc").read_text("utf-8"):
            yield f"there is no --config={name}"


def misquotations(page: Path) -> Iterator[str]:
    for language, code in CODE_BLOCK.findall(page.read_text("utf-8")):
        if language not in QUOTED_FILES:
            continue
        sources = (path.read_text("utf-8") for path in Path().glob(QUOTED_FILES[language]))
        if not any(" ".join(code.split()) in " ".join(source.split()) for source in sources):
            yield f"the source does not have: {code.splitlines()[0]}"


def main() -> int:
    targets = set(subprocess.check_output(["./bazelw", "query", "//...:*"], text=True).split())
    faults = [f"{QUOTING_PAGE}: {fault}" for fault in misquotations(QUOTING_PAGE)]
    for page in PAGES:
        found = [*broken_links(page), *unknown_targets(page, targets), *unknown_configs(page)]
        faults += [f"{page}: {fault}" for fault in found]
    print("\n".join(faults) or f"{len(PAGES)} pages refer only to what exists")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
