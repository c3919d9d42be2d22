load("//tools:defs.bzl", "gnomon_test")

gnomon_test(
    name = "parse_test",
    srcs = [
        "grammar_test.cc",
        "limits_test.cc",
        "lowering_test.cc",
        "outcome.h",
        "scopes_test.cc",
        "syntax_errors_test.cc",
    ],
    deps = [
        "//core:diagnostic",
        "//core:graph",
        "//parse",
        "//tests:repeat",
        "//third_party:absl",
    ],
)
