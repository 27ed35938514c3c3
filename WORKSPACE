workspace(name = "symbench")

load("//third_party:repositories.bzl", "data_repository", "debian_rules", "pinned_environment")

pinned_environment(name = "environment")

debian_rules(
    name = "rules_cc",
    path = "rules/cc",
)

debian_rules(
    name = "rules_java",
    path = "rules/java",
)

debian_rules(
    name = "bazel_skylib",
    path = "tools/skylib",
)

local_repository(
    name = "rules_python",
    path = "third_party/rules_python",
)

data_repository(name = "data")

register_toolchains("//third_party:toolchain")
