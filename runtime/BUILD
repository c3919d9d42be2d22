load("//tools:defs.bzl", "gnomon_library")

package(default_visibility = [
    "//backend:__subpackages__",
    "//tests:__subpackages__",
])

gnomon_library(
    name = "shared_library",
    srcs = ["shared_library.cc"],
    hdrs = ["shared_library.h"],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "memory",
    srcs = [
        "accumulate.cc",
        "heap.cc",
        "object.cc",
        "stack.cc",
    ],
    hdrs = [
        "accumulate.h",
        "heap.h",
        "object.h",
        "stack.h",
    ],
    deps = [
        "//core:value",
        "//third_party:absl",
    ],
)

gnomon_library(
    name = "threads",
    srcs = [
        "parallel.cc",
        "thread_pool.cc",
    ],
    hdrs = [
        "parallel.h",
        "thread_pool.h",
    ],
    deps = ["//third_party:absl"],
)

gnomon_library(
    name = "matmul",
    srcs = [
        "blas.cc",
        "matmul.cc",
        "tiled_product.cc",
        "tiles_avx2.cc",
        "tiles_avx512.cc",
    ],
    hdrs = [
        "blas.h",
        "matmul.h",
        "openblas.h",
        "tiled_product.h",
        "tiles.h",
    ],
    deps = [
        ":memory",
        ":shared_library",
        ":threads",
        "//core:diagnostic",
        "//core:value",
        "//third_party:absl",
        "//third_party:openblas",
    ],
)

gnomon_library(
    name = "fft",
    srcs = ["fft.cc"],
    hdrs = ["fft.h"],
    deps = [
        ":matmul",
        "//core:value",
        "//third_party:eigen",
    ],
)

gnomon_library(
    name = "sorting",
    srcs = ["sorting.cc"],
    hdrs = ["sorting.h"],
)

gnomon_library(
    name = "routine",
    srcs = [
        "decompositions.cc",
        "lapack.cc",
        "linear_systems.cc",
        "routine.cc",
    ],
    hdrs = [
        "lapack.h",
        "matrix_routines.h",
        "routine.h",
    ],
    deps = [
        ":fft",
        ":matmul",
        ":sorting",
        ":threads",
        "//core:diagnostic",
        "//core:value",
        "//third_party:absl",
        "//third_party:openblas",
    ],
)
