load("//tools:defs.bzl", "gnomon_library")

gnomon_library(
    name = "graphs",
    testonly = True,
    srcs = [
        "graphs.cc",
        "random_program.cc",
    ],
    hdrs = [
        "graphs.h",
        "random_program.h",
    ],
    visibility = [":__subpackages__"],
    deps = [
        "//backend",
        "//ir",
        "//third_party:gtest",
    ],
)
