#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md that neither Bazel nor the compiler can.

The compiler sees one unit at a time, so two definitions of one name in different units link without
a word, and the program then mixes their layouts. This reads the sources as clang-format leaves
them, where whatever a namespace holds starts in the first column.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent

# The text of each file of the project by its path; empty for all but C++ files.
Files = dict[str, str]

# A type, or a constant or function whose body is in a header.
DEFINITION = re.compile(
    r"(?:struct|class|union|enum(?: class)?) (\w+)(?: final)? [:{]"
    r"|(?:inline|constexpr) [^=({]*?(\w+)(?:\[\w*\])*(?: =|[({])"
)

# These lend a name to the outer namespace, which is that of core/.
ALSO_IN_OUTER_NAMESPACE = {
    "detectors/detector.h",
    "platform/plugin.cc",
    "runner/external/serve.h",
}

# The layers' order allows these includes, but the packages' jobs do not.
FORBIDDEN_INCLUDES = {
    "detectors": ("metrics/", "generators/"),
    "metrics": ("datasets/", "generators/"),
    "reports": ("detectors/",),
}

PROCESS_WIDE = re.compile(
    r"\b(setNumThreads|set_num_threads|setLogLevel|mallopt|setenv|setlocale|std::signal"
    r"|PixelBudget::Install)\([^\n]*;"
)
MAY_CHANGE_THE_PROCESS = {
    "runner/process_setup.cc",
    "benchmark/conditions.cc",
    "core/test_main.cc",
}

# Strings are not searched, since settings, columns and stored formats keep their names.
PRIVATE_WORDS = re.compile(
    r"(?<!Gallery::)(?<!add_)(?<!mutable_)(?<!gallery\.)[Pp]icture|[Uu]pright|\bk(?:Least|Most)[A-Z]"
    r"|[Ss]yllabus|[Ll]esson|[Gg]lance|[Cc]ontender|[Ee]ntrant|[Jj]udgement"
)


def is_test(path: str) -> bool:
    return path.endswith(("_test.cc", "/tiny_training.h"))


def namespace_of(path: str, files: Files) -> str:
    """That of the Bazel package which holds the file."""
    package = next(
        one for one in PurePosixPath(path).parents if f"{one}/BUILD.bazel" in files
    )
    return "::".join(("symbench", *(() if package.name == "core" else package.parts)))


def namespace_lines(text: str) -> Iterator[tuple[list[str], str]]:
    """Each line with the namespaces around it. An anonymous one has an empty name."""
    around: list[str] = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            around.append(opened[1])
        elif line.startswith("}  // namespace"):
            around.pop()
        yield around, line


def wrong_namespaces(files: Files) -> Iterator[str]:
    for path, text in files.items():
        if not text or path.startswith("examples/"):
            continue
        expected = namespace_of(path, files)
        allowed = {expected, expected + "::HWY_NAMESPACE"}
        if path in ALSO_IN_OUTER_NAMESPACE:
            allowed.add("symbench")
        if path == "detectors/detector.h":
            allowed.add("symbench::datasets")  # It declares Dataset ahead.
        for name in {
            around[0] for around, _ in namespace_lines(text) if around
        } - allowed:
            yield f"{path}: opens the namespace '{name}'; expected {expected}"


def defined_twice(files: Files) -> Iterator[str]:
    places = defaultdict(set)
    for path, text in files.items():
        for around, line in namespace_lines(text):
            found = DEFINITION.match(line)
            # A constant in a source file is its own unless it is inline.
            own = "" in around or (
                line.startswith("constexpr") and path.endswith(".cc")
            )
            if found and not own:
                places["::".join((*around, found[1] or found[2]))].add(path)
    for name, paths in places.items():
        if len(paths) > 1:
            yield f"{name} is defined in {' and in '.join(sorted(paths))}"


def wrong_contents(files: Files) -> Iterator[str]:
    for path, text in files.items():
        if word := PRIVATE_WORDS.search(re.sub(r'"[^"\n]*"|`[^`\n]*`', "", text)):
            yield f"{path}: has '{word[0]}'; use the words that docs/architecture.md lists"
        if is_test(path):
            continue
        for prefix in FORBIDDEN_INCLUDES.get(path.split("/")[0], ()):
            if f'#include "{prefix}' in text:
                yield f"{path}: includes from {prefix}"
        if path not in MAY_CHANGE_THE_PROCESS and (call := PROCESS_WIDE.search(text)):
            yield f"{path}: {call[1]} changes the whole process; see runner/process_setup.h"


def lone_files(files: Files) -> Iterator[str]:
    entries = {
        one
        for path in files
        for one in (PurePosixPath(path), *PurePosixPath(path).parents)
    }
    counts = Counter(one.parent for one in entries if one.name != "BUILD.bazel")
    for folder, count in counts.items():
        # Others prescribe the form of these two.
        if count == 1 and folder.parts[0] not in (".ci", "third_party"):
            yield f"{folder}/ holds only one file"


def faults_of(files: Files) -> list[str]:
    checks = (wrong_namespaces, defined_twice, wrong_contents, lone_files)
    return sorted(fault for check in checks for fault in check(files))


def main() -> int:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.run(
        command, cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout
    paths = [path for path in listed.split("\0") if (ROOT / path).is_file()]
    faults = faults_of(
        {
            path: (ROOT / path).read_text() if path.endswith((".cc", ".h")) else ""
            for path in paths
        }
    )
    print("\n".join(faults) or "The layout keeps its rules.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
