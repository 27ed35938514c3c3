"""Wraps the built program as a conda package. Usage: package.py PROGRAM ENVIRONMENT CHANNEL

Weights, rules and templates are inside the program. Its libraries come from conda-forge at the
pinned versions, so that an installed copy gives the scores of a checkout.
"""

import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ["bin/gnuplot", "bin/hf", "bin/swipl"]
# conda-forge has no WordNet.
WORDNET = ["share/wordnet/data.noun", "share/wordnet/index.noun"]


def relocatable(program: bytes, environment: Path) -> bytes:
    """Makes it, and the libraries embedded in it, look for libraries beside it."""
    if bytes(environment / "bin") in program:
        sys.exit("The program names a file of this environment; use EnvironmentFile.")
    old = bytes(environment / "lib") + b"\0"
    return program.replace(old, b"$ORIGIN/../lib".ljust(len(old), b"\0"))


def requirements(program: bytes, environment: Path) -> tuple[list[str], list[str]]:
    """The pins of the packages that it needs, and of all the others."""
    libraries = {
        name.decode()
        for name in re.findall(rb"\0(lib[\w+.-]+\.so[\d.]*)(?=\0)", program)
    }
    wanted = set(PROGRAMS) | {f"lib/{name}" for name in libraries}
    needed: list[str] = []
    others: list[str] = []
    for path in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(path.read_text())
        pin = f"{package['name']} =={package['version']} {package['build']}"
        (needed if wanted & set(package["files"]) else others).append(pin)
    return needed, others


def licences(environment: Path) -> dict[str, bytes]:
    """Those of what the package holds besides our own work."""
    # Each of WordNet's files opens with its licence, in numbered lines.
    wordnet = re.findall(
        rb"^  \d+ (.*?) *$", (environment / WORDNET[1]).read_bytes(), re.MULTILINE
    )
    libcsv = "share/libcsv/COPYING.LESSER"
    return {
        "share/wordnet/LICENSE": b"\n".join(wordnet) + b"\n",
        libcsv: (environment / libcsv).read_bytes(),
    }


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", "-C", ROOT, *arguments], text=True).strip()


def archive(files: dict[str, bytes], index: dict[str, Any]) -> bytes:
    paths = [
        {
            "_path": name,
            "path_type": "hardlink",
            "sha256": hashlib.sha256(content).hexdigest(),
            "size_in_bytes": len(content),
        }
        for name, content in files.items()
    ]
    info = {
        "info/index.json": json.dumps(index).encode(),
        "info/paths.json": json.dumps({"paths": paths, "paths_version": 1}).encode(),
        "info/files": "".join(f"{name}\n" for name in files).encode(),
        "info/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        for name, content in (info | files).items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            entry.mode = 0o755 if name.startswith("bin/") else 0o644
            entry.mtime = index["timestamp"] // 1000
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def publish(channel: Path, package: bytes, index: dict[str, Any]) -> Path:
    """Adds the package to the channel, which keeps its earlier ones."""
    path = channel / "linux-64" / "{name}-{version}-{build}.tar.bz2".format(**index)
    record = index | {
        "sha256": hashlib.sha256(package).hexdigest(),
        "size": len(package),
    }
    for platform, added in {"linux-64": {path.name: record}, "noarch": {}}.items():
        listing = channel / platform / "repodata.json"
        listing.parent.mkdir(parents=True, exist_ok=True)
        known = json.loads(listing.read_text())["packages"] if listing.exists() else {}
        listing.write_text(
            json.dumps({"info": {"subdir": platform}, "packages": known | added})
        )
    path.write_bytes(package)
    return path


def main(built: Path, environment: Path, channel: Path) -> None:
    program = relocatable(built.read_bytes(), environment)
    needed, others = requirements(program, environment)
    files = {"bin/symbench": program} | {
        name: (environment / name).read_bytes() for name in WORDNET
    }
    files |= licences(environment)
    for name in git(
        "ls-files", "README.md", "CHANGELOG.md", "docs", "examples"
    ).splitlines():
        files[f"share/doc/symbench/{name}"] = (ROOT / name).read_bytes()
    index = {
        "name": "symbench",
        "version": "0." + git("rev-list", "--count", "HEAD"),
        "build": "h" + hashlib.sha256(program).hexdigest()[:8],
        "build_number": 0,
        "subdir": "linux-64",
        "license": "MIT",
        "timestamp": 1000 * int(git("log", "-1", "--format=%ct")),
        "depends": ["__glibc >=2.28", *needed],
        "constrains": others,
    }
    print(publish(channel, archive(files, index), index))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
