"""The test of one experiment."""

load("//third_party:tests.bzl", "data_test")

def experiment_test(name, needs = [], uses = []):
    """Runs the experiment of this name as a test. See guard.cc, and data_test."""
    data_test(
        name = name,
        size = "medium",
        program = ":guard",
        args = [name] + ["--needs=" + need for need in needs] + ["--uses=" + use for use in uses],
        data = native.glob(["recorded/%s.csv" % name], allow_empty = True),
        needs = needs,
        uses = uses,
    )
