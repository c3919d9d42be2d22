load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "python_examples_test",
    size = "medium",
    srcs = [
        "test_fit_ode.py",
        "test_gpt2.py",
    ],
    args = ["--override-ini='pythonpath=python examples examples/gpt2'"],
    data = [
        "//cli:gnomon",
        "//examples:python_examples",
        "//python:package",
    ],
    tags = ["extension"],
)
