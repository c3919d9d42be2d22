load("//tools:defs.bzl", "gnomon_test")

gnomon_test(
    name = "infer_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//infer",
        "//library",
        "//parse",
        "//pipeline:stages",
        "//testing:matchers",
    ],
)
