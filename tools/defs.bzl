"""The C++ rules as this project uses them."""

_WARNINGS = ["-Wextra", "-Wno-missing-field-initializers", "-Wno-sign-compare", "-Werror"]

# Optimizing the expansions of GoogleTest's macros takes longer than running them.
TEST_COPTS = ["-O0"]

def _compile_options(testonly, copts):
    header = Label("//tools:test_headers" if testonly else "//tools:common_headers")
    return {
        "additional_compiler_inputs": [header],
        "copts": _WARNINGS + ["-include-pch", "$(location %s)" % header] + (TEST_COPTS if testonly else []) + copts,
    }

def gnomon_library(name, copts = [], testonly = False, **kwargs):
    """A library whose headers are included as `gnomon/<folder>/<file>.h`."""
    native.cc_library(
        name = name,
        include_prefix = "gnomon",
        strip_include_prefix = "/",
        linkstatic = True,
        testonly = testonly,
        **(_compile_options(testonly, copts) | kwargs)
    )

def gnomon_binary(name, srcs, deps = [], **kwargs):
    """A program."""
    gnomon_library(name = name + "_main", srcs = srcs, deps = deps, alwayslink = True)
    native.cc_binary(name = name, deps = [name + "_main"], **kwargs)

def gnomon_test(name, srcs, deps = [], size = "small", **kwargs):
    """A GoogleTest program."""
    gnomon_library(
        name = name + "_cases",
        testonly = True,
        srcs = srcs,
        deps = deps + [Label("//third_party:gtest")],
        alwayslink = True,
    )
    native.cc_test(name = name, size = size, deps = [name + "_cases"], **kwargs)
