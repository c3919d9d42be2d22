load("//tools:defs.bzl", "gnomon_library", "gnomon_test")

gnomon_library(
    name = "harness",
    testonly = True,
    srcs = [
        "control_flow.cc",
        "harness.cc",
    ],
    hdrs = [
        "control_flow.h",
        "harness.h",
    ],
    deps = [
        "//backend/reference",
        "//ir",
        "//third_party:gtest",
        "//transform:differentiate",
        "//transform:grad_wrap",
        "//transform:optimize",
        "//validate:verifier",
    ],
)

gnomon_test(
    name = "transform_test",
    srcs = [
        "grad_wrap_test.cc",
        "optimize_test.cc",
        "python_test.cc",
        "random_programs_test.cc",
        "routine_rules_test.cc",
        "rules_test.cc",
    ],
    deps = [
        ":harness",
        "//infer",
        "//parse",
        "//transform:convert_arrays",
    ],
)

gnomon_test(
    name = "derivatives_test",
    size = "medium",
    srcs = [
        "operators_test.cc",
        "stages_test.cc",
    ],
    deps = [
        "//backend/native",
        "//backend/native:executable",
        "//pipeline:stages",
        "//testing:matchers",
        "//transform:connections",
    ],
)
