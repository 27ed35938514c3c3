#!/usr/bin/env python3
"""Checks the manual against the program. Usage: documented.py [PROGRAM]

Each command and flag that a page names must exist, and so must each file that it links to. A block
under the line <!-- run --> is run, with those of its page before it, in a new folder that holds
examples/, photo.jpg and ornaments/.
"""

import functools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "symbench"


@functools.cache
def known_flags(*command: str) -> set[str]:
    shown = subprocess.run(
        [PROGRAM, *command, "--help"], capture_output=True, text=True, check=False
    )
    return set(re.findall(r"--[\w-]+", shown.stdout))


def unknown_flags(text: str) -> Iterator[str]:
    for command, rest in re.findall(
        r"\./symbench ([a-z-]+)\b([^`#\n]*)", text.replace("\\\n", "")
    ):
        if command.startswith("-"):
            continue
        known = known_flags(command)
        if not known:
            yield f"there is no command {command}"
        if command == "generate":
            known = known.union(
                *(
                    known_flags(command, kind)
                    for kind in re.findall(r"[a-z]+", rest.split("--")[0])
                )
            )
        for flag in re.findall(
            r"(?<=[ \[(])--[\w-]+", re.sub(r"'[^']*'|\"[^\"]*\"", "", rest)
        ):
            if flag not in known:
                yield f"{command} has no flag {flag}"


def broken_links(page: Path, text: str) -> Iterator[str]:
    for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", text):
        target = page.parent / name if name else page
        if not target.exists():
            yield f"there is no file {name}"
        elif anchor:
            headings = re.findall(
                r"^#+ (.*)", target.read_text().replace("\\_", "_"), re.MULTILINE
            )
            anchors = [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-")
                for one in headings
            ]
            if anchor.replace("\\_", "_") not in anchors:
                yield f"{name} has no heading {anchor}"


def failing_blocks(text: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "symbench").symlink_to(PROGRAM)
        Path(folder, "examples").symlink_to(ROOT / "examples")
        Path(folder, "ornaments").mkdir()
        for image in ("photo.jpg", "ornaments/a.jpg"):
            Path(folder, image).symlink_to(ROOT / "docs/found.jpg")
        environment = os.environ | {"SYMBENCH_DATA": folder + "/data"}
        for block in re.findall(r"<!-- run -->\n+```sh\n(.*?)```", text, re.DOTALL):
            done = subprocess.run(
                ["bash", "-ec", block],
                cwd=folder,
                check=False,
                env=environment,
                stdout=subprocess.DEVNULL,
            )
            if done.returncode != 0:
                yield f"this failed:\n{block}"


def main() -> int:
    faults = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text()
        for fault in (
            *unknown_flags(text),
            *broken_links(page, text),
            *failing_blocks(text),
        ):
            faults.append(f"{page.relative_to(ROOT)}: {fault}")
    if (ROOT / "examples/moments.py").read_text() not in (
        ROOT / "docs/your_detector.md"
    ).read_text():
        faults.append(
            "docs/your_detector.md does not show examples/moments.py as it is"
        )
    print("\n".join(faults) or "The manual agrees with the program.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
