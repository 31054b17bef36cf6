"""An open `.td` file. All of them share one reader, so each sees the others' unsaved texts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..text.positions import Range, split_lines

if TYPE_CHECKING:
    from ..tablegen.reader import Reader, Reading
    from .workspace import Workspace


class TableGenFiles:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @cached_property
    def reader(self) -> Reader:
        from ..tablegen.reader import Reader  # Only here, since parso is slow to import.

        return Reader()

    def read(self, root: Path) -> Reading:
        return self.reader.read(root, self.workspace.include_dirs(root))


class TableGenDocument:
    def __init__(self, path: Path, text: str, files: TableGenFiles) -> None:
        self.path = path.resolve()
        self._files = files
        self.set_text(text)

    def edit(self, where: Range, text: str) -> None:
        start, end = where
        edited = self.lines[start.line][: start.column] + text + self.lines[end.line][end.column :]
        self.set_text("\n".join([*self.lines[: start.line], edited, *self.lines[end.line + 1 :]]))

    def set_text(self, text: str) -> None:
        self.lines = split_lines(text)
        self._files.reader.update(self.path, text)

    def close(self) -> None:
        self._files.reader.update(self.path, None)

    def reading(self) -> Reading:
        """Through a root that includes the file, since many cannot stand alone."""
        self._files.reader.look_again()
        reading = self._files.read(self._files.workspace.root_of(self.path))
        return reading if self.path in reading.files else self._files.read(self.path)

    def readings_that_mention(self, word: str) -> Iterator[Reading]:
        """Of the workspace's files that may use a name."""
        workspace, covered = self._files.workspace, set[Path]()
        for file in workspace.survey.files:
            with suppress(OSError):
                if file not in covered and word in self._files.reader.text(file):
                    reading = self._files.read(workspace.root_of(file))
                    covered.update(reading.files)
                    yield reading
