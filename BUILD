load("//release:defs.bzl", "archive", "wheel")

exports_files([
    "README.md",
    "environment.yml",
    "pyproject.toml",
])

archive(
    name = "dist",
    out = "gnomon.tar.gz",
    command = "//cli:gnomon",
    libraries = [
        "//backend:catalogue",
        "//backend/native",
        "//backend/reference",
        "//backend/stablehlo",
        "//backend/torch",
        "//check",
        "//core:diagnostic",
        "//core:dlpack",
        "//core:format",
        "//debug",
        "//parse",
        "//pipeline",
        "//pipeline:stages",
        "//pipeline:trace",
        "//transform:connections",
        "//validate",
        "//validate:verifier",
    ],
    tags = ["manual"],
)

wheel(
    name = "wheel",
    srcs = ["//python:package_sources"],
    command = "//cli:gnomon",
    extension = "//python:gnomon/_core.so",
    tags = ["manual"],
    visibility = ["//tests/install:__pkg__"],
)
