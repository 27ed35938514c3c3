"""The target of an experiment."""

load("//third_party:rules.bzl", "data_test")

def experiment_test(name, needs = [], uses = []):
    """Runs the experiment of this name as a test. See experiment_test.cc, and data_test."""
    data_test(
        name = name,
        size = "medium",
        args = [name],
        data = native.glob(["recorded/%s.csv" % name], allow_empty = True),
        needs = needs,
        uses = uses,
        deps = [":experiment_test"],
    )
