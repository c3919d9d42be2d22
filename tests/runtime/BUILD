load("//tools:defs.bzl", "gnomon_test")

gnomon_test(
    name = "runtime_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//core:value",
        "//runtime:matmul",
        "//runtime:memory",
        "//runtime:routine",
        "//runtime:sorting",
        "//runtime:threads",
    ],
)
