load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "cli_test",
    size = "medium",
    srcs = [
        "test_array_files.py",
        "test_commands.py",
        "test_export.py",
        "test_grad.py",
        "test_safetensors.py",
        "test_structures.py",
    ],
    data = [
        "conftest.py",
        "//cli:gnomon",
    ],
)
