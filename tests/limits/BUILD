load("//tools:defs.bzl", "gnomon_test")
load("//tools:pytest.bzl", "pytest_test")

gnomon_test(
    name = "embedding_test",
    size = "medium",
    srcs = ["embedding_test.cc"],
    deps = [
        "//backend/native",
        "//backend/reference",
        "//check",
        "//pipeline",
        "//tests:repeat",
    ],
)

pytest_test(
    name = "command_test",
    size = "medium",
    srcs = ["test_command.py"],
    data = ["//cli:gnomon"],
)
