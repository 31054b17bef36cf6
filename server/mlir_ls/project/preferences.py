"""What the user says for every project: on the command line, or in the editor's settings."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..ods.releases import NAMES, Release

MUST_BE_RELEASE = f"must be one of: {', '.join(NAMES)}"


class ReleaseChoice(NamedTuple):
    release: Release | None
    """None where each text must show it."""
    reason: str

    def __str__(self) -> str:
        return f"{self.release.title if self.release else 'Any release of MLIR'}: {self.reason}"


class Preferences(NamedTuple):
    flag_release: Release | None = None
    editor_release: Release | None = None
    compiler_release: Release | None = None
    dialects: tuple[Path, ...] = ()
    """Folders with `.td` files."""


NO_PREFERENCES = Preferences()


def editor_preferences(settings: Mapping[str, object], given: Preferences) -> tuple[Preferences, list[str]]:
    """Those that were given, with the editor's settings; and what is wrong with the settings."""
    faults = []
    name = settings.get("mlir-version") or settings.get("mlirVersion")
    if name and not Release.named(name):
        faults.append(f"mlir-ls.mlir-version {MUST_BE_RELEASE}")
    names = settings.get("dialects") or []
    if not isinstance(names, list) or not all(isinstance(each, str) for each in names):
        names = []
        faults.append("mlir-ls.dialects must be a list of folders")
    folders = [*given.dialects]
    for each in names:
        folder = Path(os.path.expanduser(each))
        if folder.is_absolute() and os.path.isdir(folder):
            folders.append(folder.resolve())
        else:
            faults.append(f"mlir-ls.dialects: '{each}' is not the absolute path of a folder")
    return given._replace(editor_release=Release.named(name), dialects=(*folders,)), faults
