"""The files that a command is given."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..text.size import LARGEST_FILE, TOO_LARGE
from .report import printable

STDIN = "-"


class Inputs:
    """What cannot be read is named on stderr, and the rest goes on."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self.has_failed = False

    def names(self) -> Iterator[str]:
        """A folder stands for the `.mlir` files under it."""
        for path in self._paths:
            if path == STDIN or not os.path.isdir(path):
                yield path
                continue
            for folder, folders, names in os.walk(path, onerror=self.fail):
                folders.sort()
                yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith(".mlir"))

    def contents(self) -> Iterator[tuple[str, bytes]]:
        for name in self.names():
            try:
                content = _read(name)
            except OSError as error:
                self.fail(error)
            else:
                yield name, content

    def fail(self, error: OSError) -> None:
        print(f"mlir-ls: cannot read {printable(str(error.filename))}: {error.strerror}", file=sys.stderr)
        self.has_failed = True


def _read(name: str) -> bytes:
    piped = sys.stdin.buffer.read(LARGEST_FILE + 1) if name == STDIN else b""
    if (len(piped) if name == STDIN else os.path.getsize(name)) > LARGEST_FILE:
        raise OSError(errno.EFBIG, TOO_LARGE, name)
    return piped if name == STDIN else Path(name).read_bytes()
