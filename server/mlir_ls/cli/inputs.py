"""The files that a command is given."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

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
                content = sys.stdin.buffer.read() if name == STDIN else Path(name).read_bytes()
            except OSError as error:
                self.fail(error)
            else:
                yield name, content

    def fail(self, error: OSError) -> None:
        print(f"mlir-ls: cannot read {printable(str(error.filename))}: {error.strerror}", file=sys.stderr)
        self.has_failed = True
