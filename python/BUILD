load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = ["//visibility:public"])

# The package, as it is imported with this folder on the path.
filegroup(
    name = "package",
    srcs = [
        ":gnomon/_core.so",
        ":package_sources",
    ],
)

filegroup(
    name = "package_sources",
    srcs = glob([
        "gnomon/*.py",
        "gnomon/*.pyi",
    ]) + ["gnomon/py.typed"],
)

cc_binary(
    name = "gnomon/_core.so",
    linkshared = True,
    deps = [":bindings"],
)

gnomon_library(
    name = "bindings",
    srcs = [
        "analysis_bindings.cc",
        "debug_bindings.cc",
        "function_bindings.cc",
        "module.cc",
    ],
    hdrs = ["bindings.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":live_calls",
        "//backend:catalogue",
        "//check",
        "//cli:files",
        "//debug",
        "//library",
    ],
    alwayslink = True,
)

gnomon_library(
    name = "live_calls",
    srcs = [
        "arrays.cc",
        "breakpoints.cc",
        "cache.cc",
        "errors.cc",
        "interpreter.cc",
        "live_host.cc",
        "results.cc",
        "shortcut.cc",
        "snapshot.cc",
        "variant.cc",
    ],
    hdrs = [
        "arrays.h",
        "breakpoints.h",
        "cache.h",
        "errors.h",
        "interpreter.h",
        "live_host.h",
        "results.h",
        "shortcut.h",
        "snapshot.h",
        "variant.h",
    ],
    visibility = ["//visibility:private"],
    deps = [
        ":definitions",
        ":pattern",
        "//pipeline:separation",
        "//pipeline:stages",
        "//third_party:nanobind",
        "//third_party:python",
    ],
)

gnomon_library(
    name = "definitions",
    srcs = ["definitions.cc"],
    hdrs = ["definitions.h"],
    visibility = ["//visibility:private"],
    deps = ["//core:graph"],
)

gnomon_library(
    name = "pattern",
    srcs = ["pattern.cc"],
    hdrs = ["pattern.h"],
    visibility = ["//tests/python:__pkg__"],
)
