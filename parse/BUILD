load("//tools:defs.bzl", "gnomon_library")

gnomon_library(
    name = "parse",
    srcs = ["parse.cc"],
    hdrs = ["parse.h"],
    implementation_deps = [
        ":lexer",
        ":lowering",
        ":parser",
        ":scopes",
        ":syntax_tree",
        "//third_party:absl",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//core:diagnostic",
        "//core:graph",
        "//core:limits",
    ],
)

gnomon_library(
    name = "lexer",
    srcs = [
        "encoding.cc",
        "lexer.cc",
        "literal.cc",
        "token.cc",
    ],
    hdrs = [
        "encoding.h",
        "lexer.h",
        "literal.h",
        "token.h",
        "tokens.def",
    ],
    deps = [
        "//core:diagnostic",
        "//core:graph",
        "//core:value",
        "//third_party:absl",
    ],
)

gnomon_library(
    name = "syntax_tree",
    srcs = ["syntax_tree.cc"],
    hdrs = ["syntax_tree.h"],
    deps = [
        "//core:diagnostic",
        "//core:graph",
    ],
)

gnomon_library(
    name = "parser",
    srcs = glob(["parser*.cc"]) + ["placement.cc"],
    hdrs = [
        "parser.h",
        "placement.h",
    ],
    deps = [
        ":lexer",
        ":syntax_tree",
        "//core:diagnostic",
        "//core:graph",
        "//core:limits",
        "//third_party:absl",
    ],
)

gnomon_library(
    name = "scopes",
    srcs = glob(["scopes*.cc"]),
    hdrs = ["scopes.h"],
    deps = [
        ":syntax_tree",
        "//core:diagnostic",
        "//core:graph",
        "//third_party:absl",
    ],
)

gnomon_library(
    name = "lowering",
    srcs = glob(["lowering*.cc"]),
    hdrs = ["lowering.h"],
    deps = [
        ":lexer",
        ":scopes",
        ":syntax_tree",
        "//core:diagnostic",
        "//core:graph",
        "//core:value",
        "//third_party:absl",
    ],
)
