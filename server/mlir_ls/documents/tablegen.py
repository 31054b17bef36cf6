"""An open `.td` file. All of them share one reader, so each sees the others' unsaved texts."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.positions import Range
from ..project.project import Project
from .buffer import Buffer

if TYPE_CHECKING:
    from ..tablegen.reader import Reader, Reading


class TableGenDocument:
    def __init__(self, path: Path, text: str, project: Project, reader: Reader) -> None:
        self.path = path.resolve()
        self.project = project
        self.buffer = Buffer(text)
        self.lines = self.buffer.lines
        self._reader = reader
        reader.update(self.path, text)

    def edit(self, where: Range, text: str) -> None:
        self.buffer.edit(where, text)
        self.follow_buffer()

    def set_text(self, text: str) -> None:
        self.buffer.set_text(text)
        self.follow_buffer()

    def follow_buffer(self) -> None:
        """After any number of edits to it."""
        if self.buffer.take_splices():
            self._reader.update(self.path, "\n".join(self.lines))

    def close(self) -> None:
        self._reader.update(self.path, None)

    def reading(self) -> Reading:
        """Through a root that includes the file, since many cannot stand alone."""
        self._reader.look_again()
        reading = self._read(self.project.root_file_of(self.path))
        return reading if self.path in reading.files else self._read(self.path)

    def readings_that_mention(self, word: str) -> Iterator[Reading]:
        """Of the project's files that may use a name."""
        covered: set[Path] = set()
        for file in self.project.discovery.files:
            if file not in covered and word in self._reader.text(file):
                reading = self._read(self.project.root_file_of(file))
                covered.update(reading.files)
                yield reading

    def _read(self, root: Path) -> Reading:
        return self._reader.read(root, self.project.include_dirs(root))
