"""Precompiles third-party headers with the flags of the current configuration."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

def _impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        use_pic = True,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
    )
    action = {"action_name": "c++-compile", "feature_configuration": features}
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    arguments = ctx.actions.args()
    arguments.add_all(cc_common.get_memory_inefficient_command_line(variables = variables, **action))
    arguments.add_all(ctx.attr.headers, before_each = "-include")
    arguments.add_all(["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"])

    # The main file is empty, so the output names no path inside a sandbox.
    arguments.add_all(["-c", "-x", "c++-header", "/dev/null", "-o", output])
    ctx.actions.run(
        arguments = [arguments],
        executable = cc_common.get_tool_for_action(**action),
        mnemonic = "PrecompileHeader",
        outputs = [output],
    )
    return DefaultInfo(files = depset([output]))

precompiled_header = rule(
    _impl,
    attrs = {
        "copts": attr.string_list(doc = "Its users must compile with these too."),
        "headers": attr.string_list(),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
