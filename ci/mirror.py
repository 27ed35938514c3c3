"""Adds the packages of a conda environment to a channel. Usage: mirror.py ENVIRONMENT CHANNEL"""

import hashlib
import json
import shutil
import sys
import urllib.request
from pathlib import Path
from typing import Any

# The fields of an installed package's record that a channel lists.
LISTED = [
    "build",
    "build_number",
    "constrains",
    "depends",
    "license",
    "md5",
    "name",
    "noarch",
    "sha256",
    "size",
    "subdir",
    "timestamp",
    "version",
]


def has_sum(path: Path, expected: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == expected


def store(package: dict[str, Any], path: Path) -> None:
    """Takes it from the package manager's cache, or else from where that got it."""
    if has_sum(path, package["sha256"]):
        return
    cached = Path(package.get("extracted_package_dir", "")).parent / package["fn"]
    if has_sum(cached, package["sha256"]):
        shutil.copyfile(cached, path)
        return
    urllib.request.urlretrieve(package["url"], path)
    if not has_sum(path, package["sha256"]):
        sys.exit(f"{package['url']} does not have the SHA-256 {package['sha256']}.")


def main(environment: Path, channel: Path) -> None:
    records = sorted((environment / "conda-meta").glob("*.json"))
    packages = [json.loads(path.read_text()) for path in records]
    for platform in ["linux-64", "noarch"]:
        listing = channel / platform / "repodata.json"
        listing.parent.mkdir(parents=True, exist_ok=True)
        index = json.loads(listing.read_text()) if listing.exists() else {}
        index["info"] = {"subdir": platform}
        for package in packages:
            if package["subdir"] != platform:
                continue
            name = package["fn"]
            store(package, listing.parent / name)
            kind = "packages.conda" if name.endswith(".conda") else "packages"
            record = {key: package[key] for key in LISTED if key in package}
            index.setdefault(kind, {})[name] = record
        listing.write_text(json.dumps(index))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
