load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = ["//visibility:public"])

gnomon_library(
    name = "dim",
    srcs = [
        "condition.cc",
        "dim.cc",
        "dim_printer.cc",
        "facts.cc",
        "solver.cc",
    ],
    hdrs = [
        "condition.h",
        "dim.h",
        "facts.h",
        "solver.h",
    ],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "value",
    srcs = [
        "lattice.cc",
        "parser.cc",
        "printer.cc",
        "value.cc",
    ],
    hdrs = [
        "lattice.h",
        "parser.h",
        "value.h",
    ],
    deps = [
        ":dim",
        "//core:limits",
        "//core:value",
        "//third_party:boost",
    ],
)
