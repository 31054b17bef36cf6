"""A quick look at the workspace's folders: their settings, their `.td` files, their builds and their own MLIR."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from . import installations
from .installations import COMPILE_COMMANDS, Mlir
from .settings import FILE_NAME, read_settings

MOST_FOLDERS = 20_000
_NEVER_SEARCHED = ("node_modules", "__pycache__", "site-packages")


class Survey:
    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = [folder.resolve() for folder in folders]
        self.settings = read_settings(self.folders)
        self.files: list[Path] = []
        """The project's `.td` files."""
        self.builds: list[Path] = []
        self.is_cut_short = False
        self._in_tree: list[Mlir] = []
        self._search()
        built = [*map(installations.mlir_of_build, self.builds), *map(installations.mlir_of_bazel, self.folders)]
        self.own_mlir = next(filter(None, [self.settings.mlir, *built, *self._in_tree]), None)
        upstream = [each for mlir in filter(None, [self.own_mlir, *self._in_tree]) for each in mlir.include_dirs]
        self.files = sorted({file for file in self.files if not any(file.is_relative_to(each) for each in upstream)})

    @property
    def has_definitions(self) -> bool:
        return bool(self.files or self.own_mlir)

    @cached_property
    def mlir(self) -> Mlir | None:
        """The one whose files the project's include."""
        return self.own_mlir or installations.installed_mlir()

    @property
    def sources(self) -> list[Path]:
        return [*self.files, *(build / COMPILE_COMMANDS for build in self.builds)]

    @property
    def watched(self) -> list[Path]:
        """What changes when the survey would: a folder does when a file comes or goes."""
        settings = [folder / FILE_NAME for folder in self.folders]
        return sorted({*self.folders, *settings, *self.sources, *(file.parent for file in self.files)})

    def _search(self) -> None:
        """Nearest first, so that a vast folder such as a home costs a bounded time."""
        pending = deque(map(str, self.folders))
        tops = set(pending)
        for _ in range(MOST_FOLDERS):
            if not pending:
                return
            folder = pending.popleft()
            with suppress(OSError), os.scandir(folder) as scan:
                entries = {entry.name: entry for entry in scan if entry.name[0] != "."}
                if not self._is_foreign(folder, entries) or folder in tops:
                    pending += self._take(entries)
        self.is_cut_short = bool(pending)

    def _is_foreign(self, folder: str, entries: dict[str, os.DirEntry[str]]) -> bool:
        """Whether it is a build or a copy of MLIR, which is noted but not searched."""
        if "CMakeCache.txt" in entries or COMPILE_COMMANDS in entries:
            self.builds.append(Path(folder))
            return "CMakeLists.txt" not in entries
        if ("mlir" in entries or "include" in entries) and (mlir := installations.mlir_in_tree(Path(folder))):
            self._in_tree.append(mlir)
            return True
        return False

    def _take(self, entries: dict[str, os.DirEntry[str]]) -> list[str]:
        """Keeps the `.td` files, and gives the folders."""
        folders = []
        for name, entry in entries.items():
            if entry.is_dir(follow_symlinks=False):
                if name not in _NEVER_SEARCHED and not self._is_excluded(entry.path):
                    folders.append(entry.path)
            elif name.endswith(".td") and entry.is_file() and not self._is_excluded(entry.path):
                self.files.append(Path(entry.path).resolve())
        return sorted(folders)

    def _is_excluded(self, path: str) -> bool:
        return bool(self.settings.exclude) and self.settings.excludes(Path(path))
