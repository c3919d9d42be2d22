load("//tools:defs.bzl", "gnomon_library")
load("//tools:pytest.bzl", "python_binary")

FUZZERS = {
    "array_files": ["//cli:array_files"],
    "source": [
        ":word_mutator",
        "//check",
        "//pipeline:stages",
    ],
    "types": ["//abstract:value"],
}

gnomon_library(
    name = "word_mutator",
    srcs = ["word_mutator.cc"],
    deps = ["//third_party:absl"],
    alwayslink = True,
)

[
    (
        # Every build compiles it, so that it cannot rot.
        gnomon_library(
            name = name + "_harness",
            srcs = [name + ".cc"],
            deps = deps,
            alwayslink = True,
        ),
        cc_binary(
            name = name + "_fuzzer",
            linkopts = ["-fsanitize=fuzzer"],
            tags = ["manual"],
            deps = [name + "_harness"],
        ),
        python_binary(
            name = name,
            command = "$(rootpath fuzz.py) %s $(rootpath %s_fuzzer)" % (name, name),
            data = [
                "fuzz.py",
                name + "_fuzzer",
                "//tests/random:generator",
            ],
            imports = ["tests/random"],
            tags = ["manual"],
        ),
    )
    for name, deps in FUZZERS.items()
]
