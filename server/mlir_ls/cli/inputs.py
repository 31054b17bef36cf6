"""The files that a command is given."""

from __future__ import annotations

import argparse
import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.file_types import MLIR_SUFFIXES, TABLEGEN_SUFFIX, is_other_language
from ..base.size import LARGEST_FILE, TOO_LARGE, within_limit
from ..project.settings import FileFault
from ..project.walk import Walk, is_left_out
from ..project.workspace import Workspace
from .report import complain

_STDIN = "-"


class Input(NamedTuple):
    path: str

    @property
    def is_stdin(self) -> bool:
        return self.path == _STDIN

    @property
    def is_tablegen(self) -> bool:
        return self.path.endswith(TABLEGEN_SUFFIX)

    @property
    def name(self) -> str:
        return "<stdin>" if self.is_stdin else self.path

    @property
    def location(self) -> Path | None:
        return None if self.is_stdin else Path(os.path.abspath(self.path))

    @property
    def folder(self) -> Path:
        return Path(os.path.realpath(os.path.dirname(self.path)))

    def read(self) -> bytes:
        if not self.is_stdin:
            return within_limit(self.path).read_bytes()
        if len(piped := sys.stdin.buffer.read(LARGEST_FILE + 1)) <= LARGEST_FILE:
            return piped
        raise OSError(errno.EFBIG, TOO_LARGE, self.path)

    def is_other_language(self, content: bytes) -> bool:
        lines = (line.decode(errors="replace") for line in io.BytesIO(content))
        return is_other_language(os.path.realpath(self.path), lines)


def add_input_arguments(parser: argparse.ArgumentParser, file: str) -> None:
    parser.add_argument(
        "--force-exclude", action="store_true", help="pass over an excluded file even where it is named"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help=f"{file}, a folder of MLIR files, or - for stdin")


class Inputs:
    """A folder that cannot be read and a wrong setting are named on stderr, and the rest goes on."""

    def __init__(self, options: argparse.Namespace, workspace: Workspace) -> None:
        self.has_failed = False
        self._workspace = workspace
        self._forces_exclusion: bool = options.force_exclude
        self._faults: dict[FileFault, None] = {}
        self.folders: dict[Path, None] = {}
        """Of the files, and those that were named."""
        self.files = [file for given in options.paths for file in self._expanded(given)]
        self.folders |= dict.fromkeys(file.folder for file in self.files)
        for fault in self._faults:
            complain(str(fault))

    @property
    def has_faulty_settings(self) -> bool:
        return bool(self._faults)

    def _expanded(self, given: str) -> Iterator[Input]:
        is_folder = given != _STDIN and os.path.isdir(given)
        folder = Path(os.path.realpath(given)) if is_folder else Input(given).folder
        project = self._workspace.nearest_project(folder)
        self._note(project.settings.faults)
        path = folder / ("_" if is_folder else os.path.basename(given))
        if (
            self._forces_exclusion
            and given != _STDIN
            and project.root
            and is_left_out(path, project.root, project.settings)
        ):
            return
        if not is_folder:
            yield Input(given)
            return
        self.folders[folder] = None
        walk = Walk(folder, project.settings, MLIR_SUFFIXES, most_folders=None, on_error=self._fail)
        self._note(walk.faults)
        if walk.has_ignored_files and not walk.files:
            complain(f"git ignores all the MLIR files in {given}; name them, or set respect-gitignore = false")
        yield from (Input(os.path.join(given, file.relative_to(folder))) for file in walk.files)

    def _note(self, faults: Sequence[FileFault]) -> None:
        self._faults |= dict.fromkeys(faults)

    def _fail(self, error: OSError) -> None:
        complain(f"cannot read {error.filename}: {error.strerror}")
        self.has_failed = True
