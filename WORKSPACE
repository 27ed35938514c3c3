workspace(name = "symbench")

load("//third_party:repositories.bzl", "data_repository", "pinned_environment", "pinned_rules_cc")

pinned_environment(name = "environment")

pinned_rules_cc(name = "rules_cc")

# Bazel would download these. A C++ build needs only a few names from each.
local_repository(
    name = "bazel_skylib",
    path = "third_party/bazel_skylib",
)

local_repository(
    name = "rules_python",
    path = "third_party/rules_python",
)

data_repository(name = "data")

register_toolchains("//third_party:toolchain")
