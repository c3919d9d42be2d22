load("//tools:defs.bzl", "gnomon_test")
load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "python_test",
    size = "medium",
    srcs = [
        "test_cache.py",
        "test_debugging.py",
        "test_errors.py",
        "test_kernels.py",
        "test_live_functions.py",
        "test_manual.py",
        "test_operators.py",
        "test_process.py",
        "test_repeated_calls.py",
        "test_values.py",
    ],
    data = [
        "agreement.py",
        "conftest.py",
        "//benchmarks:inputs.py",
        "//benchmarks:kernels.py",
        "//docs:differentiation.md",
        "//docs:python.md",
        "//python:package",
    ],
    imports = [
        "benchmarks",
        "python",
    ],
    tags = ["extension"],
)

gnomon_test(
    name = "pattern_test",
    srcs = ["pattern_test.cc"],
    deps = ["//python:pattern"],
)
