"""A quick look at a project's folder: its `.td` files, its builds and its own MLIR."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from ..base.file_types import TABLEGEN_SUFFIX
from . import installations
from .installations import COMPILE_COMMANDS, Mlir
from .settings import read_settings
from .walk import Walk


class Discovery:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root
        self.settings = read_settings(root)
        self.files: list[Path] = []
        """The project's `.td` files."""
        self.folders: list[str] = []
        self.builds: list[Path] = []
        self.own_mlir: Mlir | None = None
        self.is_cut_short = False
        if root:
            self._search(root)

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

    def _search(self, root: Path) -> None:
        walk = Walk(root, self.settings, (TABLEGEN_SUFFIX,))
        self.folders, self.builds, self.is_cut_short = walk.folders, walk.builds, walk.is_cut_short
        built = [*map(installations.mlir_of_build, self.builds), installations.mlir_of_bazel(root)]
        self.own_mlir = next(filter(None, [self.settings.mlir, *built, *walk.copies]), None)
        upstream = [each for mlir in filter(None, [self.own_mlir, *walk.copies]) for each in mlir.include_dirs]
        # In a checkout of LLVM, MLIR's examples and tests are not the project's dialects either.
        upstream += [copy.include_dirs[0].parent for copy in walk.copies if copy.include_dirs[0].parent != root]
        files = {file.resolve() for file in walk.files}
        self.files = sorted(file for file in files if not any(map(file.is_relative_to, upstream)))
