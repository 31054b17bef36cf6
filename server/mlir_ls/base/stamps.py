"""Enough to tell that a file has changed, come or gone."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

Stamps = dict[str, str]


def stamp(path: Path | str) -> str:
    """Empty for a file that is not there."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_ino} {status.st_mtime_ns} {status.st_size}"


def stamps(paths: Iterable[Path | str]) -> Stamps:
    return {path: stamp(path) for path in map(str, paths)}
