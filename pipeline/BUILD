load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = ["//visibility:public"])

# The whole library, with `Pipeline::Standard()` and so the native backend.
gnomon_library(
    name = "pipeline",
    srcs = ["standard.cc"],
    deps = [
        ":stages",
        "//backend/native",
    ],
)

# All the rest, for clients that only infer or that bring their own backend.
gnomon_library(
    name = "stages",
    srcs = [
        "check_gradient.cc",
        "compilation.cc",
        "operators.cc",
        "pipeline.cc",
        "stage.cc",
    ],
    hdrs = [
        "check_gradient.h",
        "compilation.h",
        "operators.h",
        "pipeline.h",
        "stage.h",
        "track_stage.h",
    ],
    deps = [
        ":compiled",
        "//backend",
        "//infer",
        "//parse",
        "//transform:convert_arrays",
        "//transform:differentiate",
        "//transform:grad_wrap",
        "//transform:optimize",
        "//transform:silence",
        "//transform:track",
        "//validate",
        "//validate:verifier",
    ],
)

# C++ lambdas as input.
gnomon_library(
    name = "trace",
    srcs = ["trace.cc"],
    hdrs = ["trace.h"],
    deps = [
        ":stages",
        "//parse/trace",
    ],
)

gnomon_library(
    name = "compiled",
    srcs = ["compiled.cc"],
    hdrs = ["compiled.h"],
    implementation_deps = [
        ":binding",
        ":separation",
    ],
    deps = [
        "//backend",
        "//ir",
    ],
)

gnomon_library(
    name = "separation",
    srcs = ["separation.cc"],
    hdrs = ["separation.h"],
    visibility = ["//python:__pkg__"],
    deps = ["//backend"],
)

gnomon_library(
    name = "binding",
    srcs = [
        "binding.cc",
        "packed_list.cc",
        "size_equations.cc",
    ],
    hdrs = [
        "binding.h",
        "packed_list.h",
        "size_equations.h",
    ],
    visibility = ["//visibility:private"],
    deps = [
        "//backend",
        "//core:format",
        "//ir",
    ],
)
