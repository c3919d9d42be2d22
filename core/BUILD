load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = ["//visibility:public"])

gnomon_library(
    name = "diagnostic",
    srcs = [
        "diagnostic.cc",
        "source.cc",
    ],
    hdrs = [
        "codes.def",
        "diagnostic.h",
        "source.h",
        "status_macros.h",
    ],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "limits",
    srcs = ["limits.cc"],
    hdrs = ["limits.h"],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "value",
    srcs = [
        "dtype.cc",
        "element.cc",
        "number.cc",
        "tensor.cc",
        "value.cc",
    ],
    hdrs = [
        "dtype.h",
        "element.h",
        "number.h",
        "routine.h",
        "tensor.h",
        "value.h",
    ],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "graph",
    srcs = [
        "graph.cc",
        "graph_printer.cc",
    ],
    hdrs = ["graph.h"],
    deps = [
        ":diagnostic",
        ":value",
        "//third_party:absl",
    ],
)

gnomon_library(
    name = "dlpack",
    srcs = ["dlpack.cc"],
    hdrs = ["dlpack.h"],
    deps = [
        ":diagnostic",
        ":value",
        "//third_party:dlpack",
    ],
)

gnomon_library(
    name = "format",
    srcs = [
        "format.cc",
        "format_specification.cc",
    ],
    hdrs = ["format.h"],
    deps = [":value"],
)
