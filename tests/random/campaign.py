"""Judges many random programs, and prints each fault with a small program that shows it."""

import argparse
import collections
import multiprocessing
import os
import resource
import secrets
import sys

from judge import Judge, Verdict
from programs import Program, program_for
from shrink import shrink

MAX_REFUSED = 0.02
# A slip may give an array one more axis in each iteration, until CPython has taken all memory.
MAX_BYTES = 2 << 30
_judges: dict[str, Judge] = {}


def _try(task: tuple[str, int, bool]) -> tuple[int, Verdict, str]:
    driver, seed, shrinks = task
    if driver not in _judges:
        _judges[driver] = Judge(driver)
    judge, program = _judges[driver], program_for(seed)
    verdict = judge.verdict(program, seed)
    if not verdict.is_fault or not shrinks:
        return seed, verdict, program.source

    def judged(source: str) -> Verdict:
        return judge.verdict(Program(source, is_valid=False), seed)

    source = shrink(program.source, lambda smaller: judged(smaller).kind == verdict.kind)
    return seed, verdict if source == program.source else judged(source), source


def _tally(verdicts: list[Verdict]) -> str:
    counts = collections.Counter(one.kind for one in verdicts)
    return ", ".join(f"{count} {kind}" for kind, count in counts.most_common())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--driver", required=True)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=secrets.randbits(40), help="the first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--no-shrink", action="store_true")
    options = parser.parse_args()
    print(f"seeds from {options.seed}", flush=True)
    seeds = range(options.seed, options.seed + options.count)
    tasks = [(options.driver, seed, not options.no_shrink) for seed in seeds]
    verdicts, examples = [], {}
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    with multiprocessing.Pool(options.jobs) as pool:
        for seed, verdict, source in pool.imap_unordered(_try, tasks):
            verdicts.append(verdict)
            examples[verdict.detail] = seed
            if verdict.is_fault:
                print(f"# seed {seed}: {verdict.kind}: {verdict.detail}\n{source}", flush=True)
            if len(verdicts) % 1000 == 0 and len(verdicts) < options.count:
                print(f"so far {_tally(verdicts)}", flush=True)
    refusals = collections.Counter(one.detail for one in verdicts if one.kind == "refused")
    for reason, count in refusals.most_common(10):
        print(f"{count:6} refused, as seed {examples[reason]} is: {reason}")
    print(_tally(verdicts))
    return any(one.is_fault for one in verdicts) or refusals.total() > MAX_REFUSED * options.count


if __name__ == "__main__":
    sys.exit(main())
