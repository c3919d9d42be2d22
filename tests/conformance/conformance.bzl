"""Turns a folder of conformance cases into tests."""

load("//tools:pytest.bzl", "python_test")

def conformance_tests(name, backends = ["native", "reference"], size = "medium", peers = False):
    """Makes the test `<name>_<backend>` of `cases/<name>` for each backend.

    Args:
      name: The folder.
      backends: The names that `gnomon --backend` takes. `torch` needs PyTorch. The checks that run
        nothing are the same for all, so only the test of `reference` makes them.
      size: Of each test.
      peers: Whether the cases need PyTorch.
    """
    for backend in backends:
        is_plugin = backend == "torch"
        gnomon = "//cli:gnomon_full" if is_plugin else "//cli:gnomon"
        python_test(
            name = "%s_%s" % (name, backend),
            size = size,
            peers = peers or is_plugin,
            command = " ".join([
                "$(rootpath run.py) %s/cases/%s" % (native.package_name(), name),
                "--gnomon $(rootpath %s) --backend %s" % (gnomon, backend),
                "--junit \"$XML_OUTPUT_FILE\"",
            ] + ([] if backend == "reference" else ["--checks values,grad,raises"])),
            data = native.glob(["*.py", "cases/%s/**/*.py" % name]) + [gnomon],
        )
