"""The files that a command is given."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..text.size import LARGEST_FILE, TOO_LARGE, within_limit
from ..workspace.settings import Settings
from .report import complain

_STDIN = "-"


class Input(NamedTuple):
    path: str
    content: bytes

    @property
    def is_stdin(self) -> bool:
        return self.path == _STDIN

    @property
    def is_tablegen(self) -> bool:
        return self.path.endswith(".td")

    @property
    def name(self) -> str:
        return "<stdin>" if self.is_stdin else self.path


class Inputs:
    """What cannot be read is named on stderr, and the rest goes on."""

    def __init__(self, paths: Sequence[str], settings: Settings) -> None:
        self._paths = paths
        self._settings = settings
        self.has_failed = False

    def __iter__(self) -> Iterator[Input]:
        for given in self._paths:
            for path in self._files_under(given) if given != _STDIN and os.path.isdir(given) else [given]:
                try:
                    content = _read(path)
                except OSError as error:
                    self._fail(error)
                else:
                    yield Input(path, content)

    def _files_under(self, top: str) -> Iterator[str]:
        """The `.mlir` files that the settings do not exclude. A pipe or a dangling link is not a file."""
        for folder, folders, names in os.walk(top, onerror=self._fail):
            folders.sort()
            paths = (os.path.join(folder, name) for name in sorted(names) if name.endswith(".mlir"))
            yield from (path for path in paths if os.path.isfile(path) and not self._is_excluded(path))

    def _is_excluded(self, path: str) -> bool:
        return bool(self._settings.exclude) and self._settings.excludes(Path(os.path.realpath(path)))

    def _fail(self, error: OSError) -> None:
        complain(f"cannot read {error.filename}: {error.strerror}")
        self.has_failed = True


def _read(path: str) -> bytes:
    if path != _STDIN:
        return within_limit(path).read_bytes()
    if len(piped := sys.stdin.buffer.read(LARGEST_FILE + 1)) <= LARGEST_FILE:
        return piped
    raise OSError(errno.EFBIG, TOO_LARGE, path)
