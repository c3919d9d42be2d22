load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = ["//visibility:public"])

gnomon_library(
    name = "lattice_laws",
    testonly = True,
    hdrs = ["lattice_laws.h"],
    deps = ["//third_party:gtest"],
)

gnomon_library(
    name = "matchers",
    testonly = True,
    srcs = ["matchers.cc"],
    hdrs = ["matchers.h"],
    deps = [
        "//backend/reference",
        "//pipeline:stages",
        "//third_party:gtest",
    ],
)
