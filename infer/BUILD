load("//tools:defs.bzl", "gnomon_library")

gnomon_library(
    name = "infer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//abstract:dim",
        "//abstract:value",
        "//core:diagnostic",
        "//core:format",
        "//core:graph",
        "//core:limits",
        "//core:value",
        "//ir",
        "//library",
        "//parse",
    ],
)
