import dataclasses
import pickle

import gnomon
import numpy as np
import pytest


class Diverged(ArithmeticError):
    def __init__(self, message):
        super().__init__(message)


def pick(x, i):
    return x[i]


def guarded(x):
    if x[0] < 0:
        raise Diverged("went negative")
    assert x[0] < 10, "too large"
    return 1 / int(x[0])


def project(x, w):
    return x @ w


def test_a_failure_at_run_time_is_that_of_cpython():
    with pytest.raises(IndexError) as caught:
        gnomon.jit(pick)(np.ones(3), 5)
    assert not isinstance(caught.value, gnomon.Error)
    assert f"test_errors.py:{pick.__code__.co_firstlineno + 1}:" in str(caught.value)
    assert "return x[i]" in str(caught.value)


def test_the_next_call_works():
    compiled = gnomon.jit(guarded)
    for value, exception, text in [
        (-1.0, Diverged, "went negative"),
        (11.0, AssertionError, "too large"),
        (0.5, ZeroDivisionError, "1 / int"),
    ]:
        with pytest.raises(exception, match=text):
            compiled(np.array([value]))
    assert compiled(np.array([2.0])) == 0.5


def test_errors_of_libraries():
    with pytest.raises(np.linalg.LinAlgError):
        gnomon.jit(lambda a: np.linalg.cholesky(a))(-np.eye(2))
    with pytest.raises(RecursionError):
        gnomon.jit(endless)(1.0)


def endless(x):
    return x if x < 0 else endless(x + 1) + 1


def test_an_index_that_is_out_of_range_on_another_path():
    assert gnomon.jit(lambda x, i: x[i] if x[0] > 5 else x[0])(np.ones(2), 9) == 1


def test_a_static_failure_has_the_whole_diagnostic():
    with pytest.raises(gnomon.InferenceError) as caught:
        gnomon.jit(project)(np.ones((2, 3)), np.ones((4, 5)))
    error = caught.value
    assert isinstance(error, ValueError) and "return x @ w" in str(error)
    [diagnostic] = error.diagnostics
    assert (diagnostic.code, diagnostic.file) == ("shape-mismatch", __file__)
    assert diagnostic.line == project.__code__.co_firstlineno + 1
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_infer_prints_as_the_type():
    assert str(gnomon.infer(project, "f32[B, D]", "f32[D, 4*H]")) == "f32[B, 4*H]"
    assert gnomon.infer(gnomon.grad(lambda p: p["w"].sum()), {"w": "f64[N]"}) == "{'w': f64[N]}"
    assert gnomon.infer(project, "f32[B, 3]", w=np.ones((3, 2))) == "f64[B, 2]"
    assert gnomon.infer(pick, "f32[N]", 2).conditions == ("N >= 3",)
    hidden = gnomon.infer(project, "f32[B, D]", "f32[D, H]")
    assert gnomon.infer(project, hidden, "f32[H]") == "f32[B]"
    with pytest.raises(gnomon.InferenceError, match="D is axis 1 of the argument `x`"):
        gnomon.infer(project, "f32[B, D]", "f32[H, D]")
    with pytest.raises(ValueError, match="f33"):
        gnomon.infer(project, "f33[B]")


@dataclasses.dataclass(frozen=True)
class Dense:
    weights: object
    activation: str = "tanh"


def test_the_fields_of_a_dataclass_may_be_types():
    def apply(layer, x):
        return getattr(np, layer.activation)(x @ layer.weights)

    assert gnomon.infer(apply, Dense("f32[D, H]"), "f32[B, D]") == "f32[B, H]"


def test_check_lists_errors_and_warnings(tmp_path):
    assert gnomon.check(project, "f32[B, D]", "f32[D]") == []
    [error] = gnomon.check(project, "f32[B, D]", "f32[B]")
    assert (error.severity, error.code) == ("error", "shape-mismatch")
    [warning] = gnomon.check(lambda a, b: ((a - b) ** 2).mean(), "f32[N, 1]", "f32[N]")
    assert (warning.severity, warning.code) == ("warning", "suspicious-broadcast")

    script = tmp_path / "script.py"
    script.write_text("import numpy as np\nnp.ones(2) + np.ones(3)\n")
    assert [(one.code, one.line) for one in gnomon.check(script)] == [("shape-mismatch", 2)]


def test_check_reads_annotations():
    def annotated(x: "f32[B, D]") -> "f32[D]":  # type: ignore[name-defined]  # noqa: F821
        return x.sum(axis=1)

    assert [one.code for one in gnomon.check(annotated)] == ["annotation-mismatch"]


def test_a_limit_can_be_changed():
    def nest(x):
        return ((x, x), (x, x))

    assert gnomon.jit(nest)(1.0) == nest(1.0)
    with pytest.raises(gnomon.Error, match="the limit `type-size`"):
        gnomon.jit(nest, limits={"type-size": 4})(1.0)
    with pytest.raises(ValueError, match="there is no limit `size`"):
        gnomon.jit(nest, limits={"size": 4})
