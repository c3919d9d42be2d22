load("//tools:defs.bzl", "gnomon_binary", "gnomon_library")

package(default_visibility = ["//tests/cli:__pkg__"])

gnomon_binary(
    name = "gnomon",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        ":options",
    ],
)

# The same command, which finds the plug-in of the `torch` backend. Building it installs PyTorch.
cc_binary(
    name = "gnomon_full",
    data = ["//backend/torch:libgnomon_torch.so"],
    linkopts = ["-Wl,-rpath,$$ORIGIN:$$ORIGIN/../backend/torch"],
    tags = ["manual"],
    visibility = ["//visibility:public"],
    deps = [":gnomon_main"],
)

gnomon_library(
    name = "commands",
    srcs = [
        "arguments.cc",
        "backends.cc",
        "check.cc",
        "commands.cc",
        "cotangent.cc",
        "explanations.cc",
        "report.cc",
    ],
    hdrs = [
        "arguments.h",
        "backends.h",
        "check.h",
        "commands.h",
        "cotangent.h",
        "explanations.h",
        "report.h",
    ],
    deps = [
        ":array_files",
        ":inspect",
        ":options",
        "//backend:catalogue",
        "//backend/stablehlo",
        "//check",
        "//core:format",
        "//debug",
        "//pipeline:stages",
        "//third_party:json",
        "//transform:grad_wrap",
        "//transform:silence",
        "//validate:verifier",
    ],
)

gnomon_library(
    name = "inspect",
    srcs = ["inspect.cc"],
    hdrs = ["inspect.h"],
    deps = [
        ":array_files",
        ":options",
        "//debug",
    ],
)

genrule(
    name = "embedded_explanations",
    srcs = ["//docs:diagnostics.md"],
    outs = ["explanations.cc"],
    cmd = """{
      echo '#include "gnomon/cli/explanations.h"'
      printf 'std::string_view gnomon::cli::Explanations() { return R"page('
      cat $<
      echo ')page"; }'
    } > $@""",
)

gnomon_library(
    name = "options",
    srcs = ["options.cc"],
    hdrs = ["options.h"],
    deps = [
        "//core:limits",
        "//third_party:cli11",
    ],
)

gnomon_library(
    name = "array_files",
    srcs = [
        "archive.cc",
        "literal.cc",
        "npy.cc",
        "npz.cc",
        "safetensors.cc",
    ],
    hdrs = [
        "archive.h",
        "literal.h",
        "npy.h",
        "npz.h",
        "safetensors.h",
    ],
    visibility = [
        "//tests/cli:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        ":files",
        "//core:diagnostic",
        "//core:limits",
        "//core:value",
        "//third_party:json",
        "//third_party:libzip",
    ],
)

gnomon_library(
    name = "files",
    srcs = [
        "file.cc",
        "sources.cc",
    ],
    hdrs = [
        "file.h",
        "sources.h",
    ],
    visibility = ["//python:__pkg__"],
    deps = ["//infer"],
)
