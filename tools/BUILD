load(":defs.bzl", "TEST_COPTS")
load(":precompiled_header.bzl", "precompiled_header")

package(default_visibility = ["//visibility:public"])

# The headers that nearly every file includes. Parsing them is most of the cost of a small file.
precompiled_header(
    name = "common_headers",
    headers = [
        "algorithm",
        "cmath",
        "complex",
        "functional",
        "map",
        "memory",
        "optional",
        "set",
        "span",
        "string",
        "variant",
        "vector",
        "absl/container/flat_hash_map.h",
        "absl/container/flat_hash_set.h",
        "absl/functional/function_ref.h",
        "absl/log/check.h",
        "absl/status/statusor.h",
        "absl/strings/str_cat.h",
        "absl/strings/str_format.h",
        "absl/strings/str_join.h",
    ],
)

precompiled_header(
    name = "test_headers",
    copts = TEST_COPTS,
    headers = [
        "absl/container/flat_hash_map.h",
        "absl/status/statusor.h",
        "absl/strings/str_cat.h",
        "gmock/gmock.h",
        "gtest/gtest.h",
    ],
)
