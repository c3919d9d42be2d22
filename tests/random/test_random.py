from pathlib import Path

import numpy as np
import pytest
from judge import DisagreementError, Judge, Oracle, arguments_for
from programs import HEAD, Program, program_for
from rounding import rough_main
from shrink import shrink

CASES = sorted(Path(__file__).with_name("cases").glob("*.py"))
# Chaos that may die out, a stencil and a recurrence that magnify rounding errors, chaos that starts
# from a sum of constants, and an index that is made from the sine of 3e91.
ILL_CONDITIONED = [326229263215, 326229263561, 594308771611, 686282201803, 1021403665666]


@pytest.fixture(scope="module")
def judge():
    made = Judge("tests/random/driver")
    yield made
    made.close()


@pytest.mark.parametrize("seed", [*range(200), *ILL_CONDITIONED])
def test_a_fixed_batch(judge, seed):
    program = program_for(seed)
    verdict = judge.verdict(program, seed)
    assert not verdict.is_fault, f"{verdict}\n{program.source}"


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_what_once_failed(judge, case):
    for seed in (0, 1, 2, 3):
        verdict = judge.verdict(Program(case.read_text()), seed)
        assert verdict.kind == "agrees", verdict


def test_an_error_in_a_valid_program_is_false_even_if_no_call_reaches_it(judge):
    hidden = HEAD + "    if s > 99:\n        return x + y\n"
    assert judge.verdict(Program(hidden), 1).kind == "false error"


def test_sizes_that_fit_by_chance_make_no_error_false(judge):
    program = Program(HEAD + "    return x[2:] + y\n", is_valid=False)
    assert judge.verdict(program, 1).kind == "rejected"


def test_the_oracle_notices_small_faults():
    rng = np.random.default_rng(0)
    oracle = Oracle(Program(HEAD + "    return x * s\n"), arguments_for(rng, 3, 2), rng)
    result, arguments = oracle.outcome
    x, y, m, _, s, _ = arguments
    oracle.compare([result, arguments])
    oracle.compare_gradients([np.full(3, s), 0 * y, 0 * m, x.sum()])
    for wrong in (result * (1 + 1e-8), result.astype(np.float32), result[1:]):
        with pytest.raises(DisagreementError):
            oracle.compare([wrong, arguments])
    with pytest.raises(DisagreementError):
        oracle.compare_gradients([np.full(3, s), 0 * y, 0 * m, x.sum() + 0.1])


def test_only_what_rounds_freely_gets_an_error():
    values = "np.sin(1.0), np.full(2, 0.3).sum(), math.sin(1.0), np.ones(3).sum(), 0.1 + 0.2"
    source = f"import math\nimport numpy as np\ndef main(): return np.array([{values}])"
    moved = rough_main(source, 1e-9)() != rough_main(source, 0)()
    assert moved.tolist() == [True, True, False, False, False]


def test_an_error_is_demanded_unless_rounding_decides_it():
    def must_fail(index):
        source = f"import numpy as np\ndef main(x, y, m, z, s, k): return x[{index}]"
        rng = np.random.default_rng(0)
        oracle = Oracle(Program(source, is_valid=False), arguments_for(rng, 7, 5), rng)
        assert isinstance(oracle.outcome, IndexError)
        return oracle.must_fail()

    assert must_fail("int(np.exp(3.0))")
    assert not must_fail("9 * int(np.exp(1.0) == np.e)")


def test_shrinking_keeps_what_matters():
    source = "def main(x):\n    y = 2\n    if x:\n        y = f(g(x) + 1)\n    return y\n"
    assert shrink(source, lambda text: "g(x)" in text) == "def main(x):\n    y = g(x)\n"
