"""Where a project starts."""

from __future__ import annotations

import os
from itertools import takewhile
from pathlib import Path

from .settings import FILE_NAME

_BAZEL_MARKERS = ("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel")


def root_of(folder: Path) -> Path | None:
    """The nearest folder with settings; or else the top of the repository, or of the build's sources."""
    chain = [folder, *folder.parents]
    with_settings = (each for each in chain if os.path.isfile(each / FILE_NAME))
    return next(with_settings, None) or repository_of(folder) or _top_of_sources(chain)


def repository_of(folder: Path) -> Path | None:
    """A submodule, whose `.git` is a file, belongs to the repository around it."""
    found = None
    for each in (folder, *folder.parents):
        if os.path.isdir(each / ".git") or os.path.isdir(each / ".hg"):
            return each
        if os.path.isfile(each / ".git"):
            found = each
            if _is_work_tree(each):
                break
    return found


def _is_work_tree(folder: Path) -> bool:
    """A second work tree has such a file too, and is a project of its own."""
    try:
        return Path((folder / ".git").read_text("utf-8", "replace").strip()).parent.name == "worktrees"
    except OSError:
        return False


def _top_of_sources(chain: list[Path]) -> Path | None:
    """For an unpacked archive."""
    bazel = (each for each in chain if any(os.path.isfile(each / name) for name in _BAZEL_MARKERS))
    cmake = [each for each in chain if os.path.isfile(each / "CMakeLists.txt")]
    unbroken = takewhile(cmake.__contains__, [cmake[0], *cmake[0].parents]) if cmake else ()
    return [*unbroken][-1] if cmake else next(bazel, None)
