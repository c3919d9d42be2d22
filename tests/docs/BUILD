load("//tools:defs.bzl", "gnomon_library", "gnomon_test")
load("//tools:pytest.bzl", "pytest_test")

PAGES = [
    "cpp",
    "debugging",
    "pipeline",
]

[
    genrule(
        name = page + "_snippets",
        srcs = ["//docs:%s.md" % page],
        outs = [page + ".inc"],
        cmd = "awk -f $(location snippets.awk) $< > $@",
        tools = ["snippets.awk"],
    )
    for page in PAGES
]

gnomon_library(
    name = "snippets",
    hdrs = [page + ".inc" for page in PAGES],
)

gnomon_test(
    name = "snippets_test",
    srcs = ["snippets_test.cc"],
    deps = [
        ":snippets",
        "//backend/native",
        "//core:dlpack",
        "//core:format",
        "//debug",
        "//examples:units",
        "//pipeline",
        "//pipeline:trace",
        "//testing:matchers",
    ],
)

pytest_test(
    name = "commands_test",
    size = "small",
    srcs = ["test_commands.py"],
    data = [
        "//:README.md",
        "//cli:gnomon",
        "//docs:checking.md",
        "//docs:cli.md",
        "//docs:differentiation.md",
        "//docs:limits.md",
        "//docs:pytorch.md",
        "//docs:stablehlo.md",
    ],
)
