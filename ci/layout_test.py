#!/usr/bin/env python3
"""Plants each kind of fault in a small project, and expects layout.py to name it."""

import unittest

from layout import faults_of


def source(body: str, namespace: str = "symbench::metrics") -> str:
    return f"namespace {namespace} {{\n{body}\n}}  // namespace {namespace}\n"


def faults_with(first: str, second: str = "") -> str:
    files = {"README.md": "", "metrics/BUILD.bazel": "", "metrics/a.h": first}
    return "\n".join(faults_of(files | {"metrics/b.cc": second}))


class LayoutTest(unittest.TestCase):
    def test_a_name_defined_in_two_files_is_a_fault(self) -> None:
        for body in (
            "struct Outcome {\n};",
            "enum class Outcome : int { kHit };",
            "inline constexpr int Outcome = 1;",
            "inline double Outcome(int x) { return x; }",
        ):
            self.assertEqual(
                faults_with(source(body), source(body)),
                "symbench::metrics::Outcome is defined in metrics/a.h and in metrics/b.cc",
            )

    def test_a_declaration_or_a_private_name_is_none(self) -> None:
        defined = source("struct Outcome {\n};")
        self.assertEqual(faults_with(defined, source("struct Outcome;")), "")
        private = source("namespace {\nstruct Outcome {\n};\n}  // namespace")
        self.assertEqual(faults_with(defined, private), "")

    def test_the_other_rules(self) -> None:
        self.assertIn("expected symbench::metrics", faults_with(source("", "symbench")))
        self.assertIn("from generators/", faults_with('#include "generators/a.h"'))
        self.assertIn("whole process", faults_with("cv::setNumThreads(1);"))
        self.assertIn("'kMostA'", faults_with("int kMostAxes;"))
        self.assertEqual(faults_with('const char* column = "upright";'), "")
        self.assertEqual(faults_of({"a": "", "b/c": ""}), ["b/ holds only one file"])


if __name__ == "__main__":
    unittest.main()
