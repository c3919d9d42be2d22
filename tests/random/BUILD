load("//tools:defs.bzl", "gnomon_binary")
load("//tools:pytest.bzl", "pytest_test", "python_binary")

SOURCES = [
    "judge.py",
    "rounding.py",
    "shrink.py",
    ":driver",
    ":generator",
]

filegroup(
    name = "generator",
    srcs = [
        "expressions.py",
        "programs.py",
        "statements.py",
    ],
    visibility = ["//tests/fuzz:__pkg__"],
)

gnomon_binary(
    name = "driver",
    srcs = ["driver.cc"],
    deps = [
        "//backend/native",
        "//backend/reference",
        "//check",
        "//pipeline:stages",
        "//third_party:json",
    ],
)

python_binary(
    name = "campaign",
    command = "$(rootpath campaign.py) --driver $(rootpath :driver)",
    data = SOURCES + ["campaign.py"],
)

pytest_test(
    name = "random_test",
    size = "medium",
    srcs = ["test_random.py"],
    data = SOURCES + glob(["cases/*.py"]),
)
