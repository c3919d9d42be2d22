cc_library(
    name = "repeat",
    testonly = True,
    hdrs = ["repeat.h"],
    visibility = ["//tests:__subpackages__"],
)

# The tests that need PyTorch or JAX: ./bazelw peers test //tests:peers
test_suite(
    name = "peers",
    tags = ["manual"],
    tests = [
        "//examples:sharded_test",
        "//tests/backend/stablehlo:xla_test",
        "//tests/backend/torch:command_test",
        "//tests/backend/torch:kernels_test",
        "//tests/conformance:gradients_torch",
        "//tests/conformance:linalg_torch",
        "//tests/conformance:starter_torch",
        "//tests/conformance:torch_bugs_reference",
        "//tests/conformance:torch_native",
        "//tests/conformance:torch_reference",
        "//tests/conformance:torch_torch",
        "//tests/install:wheel_test",
        "//tests/pytorch:library_test",
        "//tests/pytorch:live_test",
    ],
)
