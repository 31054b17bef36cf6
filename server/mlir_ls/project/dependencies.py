"""Where other projects' dialects are: folders that the user names, what a build has fetched, and Python packages."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.file_types import TABLEGEN_SUFFIX
from ..base.stamps import stamps
from .disk_cache import cached
from .installations import text_of
from .settings import Settings
from .walk import Walk

_SITE_PACKAGES = ("lib/python*/site-packages", "Lib/site-packages")
_MOST_FETCHED_FOLDERS = 5000
"""A fetched toolchain may be vast, and a dialect's files lie near the top."""


class Dependency(NamedTuple):
    folder: Path
    origin: str
    """How it was found, for people."""
    files: tuple[Path, ...]

    @property
    def include_dirs(self) -> list[Path]:
        return [self.folder, self.folder / "include"]


def named(folders: Sequence[Path], origin: str) -> Iterator[Dependency]:
    for folder in folders:
        yield Dependency(folder.resolve(), origin, (*Walk(folder.resolve(), Settings(), (TABLEGEN_SUFFIX,)).own_files,))


def fetched(root: Path, builds: Sequence[Path]) -> Iterator[Dependency]:
    """By Bazel, or by CMake's FetchContent."""
    by_bazel = [*root.glob("bazel-out/../../../external/*"), *root.glob("bazel-*/external/*")]
    by_cmake = [folder for build in builds for folder in build.glob("_deps/*-src")]
    for tool, folders in (("Bazel", by_bazel), ("CMake", by_cmake)):
        if folders := sorted({each.resolve() for each in folders if "llvm" not in each.name and os.path.isdir(each)}):
            name = f"fetched by {tool} for {root}"
            found, _ = cached(name, stamps(folders), lambda folders=folders: ([*map(_files_in, folders)], {}))  # type: ignore[misc]
            for folder, files in zip(folders, found):
                if files and not root.is_relative_to(folder):
                    yield Dependency(folder, f"fetched by {tool}", (*map(Path, files),))


def _files_in(folder: Path) -> list[str]:
    return [*map(str, Walk(folder, Settings(), (TABLEGEN_SUFFIX,), _MOST_FETCHED_FOLDERS).own_files)]


def installed(root: Path | None) -> Iterator[Dependency]:
    """In the active Python environment, or else in the project's own. Their lists of files tell, so nothing is run."""
    active = [Path(each) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if (each := os.environ.get(name))]
    environments = [*active, *(root / name for name in (".venv", "venv") if root)]
    for site in dict.fromkeys(each.resolve() for top in environments for at in _SITE_PACKAGES for each in top.glob(at)):
        packages, _ = cached(f"packages {site}", stamps([site]), lambda site=site: (_packages_in(site), {}))  # type: ignore[misc]
        for name, files in packages.items():
            yield Dependency(site / name, "a Python package", (*(site / file for file in files),))


def _packages_in(site: Path) -> dict[str, list[str]]:
    packages: dict[str, list[str]] = {}
    for record in sorted(site.glob("*.dist-info/RECORD")):
        text = text_of(record)
        names = [line.partition(",")[0] for line in text.splitlines()] if f"{TABLEGEN_SUFFIX}," in text else []
        for name in names:
            is_upstreams = "/include/mlir/" in name or "/include/llvm/" in name
            if name.endswith(TABLEGEN_SUFFIX) and "/" in name and name[0] not in "./" and not is_upstreams:
                packages.setdefault(name.partition("/")[0], []).append(name)
    return packages
