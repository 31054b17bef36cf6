"""A quick look at a project's folder: its `.td` files, its builds, its dependencies and its own MLIR."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from ..base.file_types import TABLEGEN_SUFFIX
from ..ods.releases import CURRENT, Release
from . import dependencies, installations
from .installations import COMPILE_COMMANDS, Mlir
from .preferences import NO_PREFERENCES, Preferences, ReleaseChoice
from .settings import FILE_NAME, Settings, read_settings
from .walk import Walk

_TEXT_DECIDES = f"nothing names one, so each file is read as {CURRENT} unless its text shows another"


class Discovery:
    def __init__(self, root: Path | None, preferences: Preferences = NO_PREFERENCES) -> None:
        self.root = root
        self.preferences = preferences
        self.settings = read_settings(root)
        self.files: list[Path] = []
        """The project's `.td` files."""
        self.cpp_files: list[str] = []
        self.folders: list[str] = []
        self.builds: list[Path] = []
        self.own_mlir: Mlir | None = None
        self.is_cut_short = False
        if root:
            self._search(root)
        found = [
            *dependencies.named(self.settings.dialects, f"named in {FILE_NAME}"),
            *dependencies.named(preferences.dialects, "named by the user"),
            *(dependencies.fetched(root, self.builds) if root else ()),
            *dependencies.installed(root),
        ]
        own = set(self.files)
        self.dependencies = [*{each.folder: each for each in found if not own.issuperset(each.files)}.values()]
        """Of two that define one dialect, the first counts."""

    @property
    def has_definitions(self) -> bool:
        return bool(self.files or self.own_mlir or self.dependencies)

    @cached_property
    def release(self) -> ReleaseChoice:
        return chosen_release(self.preferences, self.settings, self.own_mlir)

    @property
    def catalogue_source(self) -> Mlir | None:
        """The project's own MLIR, unless another release is asked for."""
        own, stated = self.own_mlir, _stated_release(self.preferences, self.settings)
        return own if own and (stated is None or Release.of_version(own.version) in (None, stated.release)) else None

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
        upstream = self.own_mlir.include_dirs if self.own_mlir else ()
        self.files = [file for file in walk.own_files if not any(map(file.is_relative_to, upstream))]
        self.cpp_files = walk.cpp_files if self.files else []


def chosen_release(preferences: Preferences, settings: Settings, own_mlir: Mlir | None) -> ReleaseChoice:
    if stated := _stated_release(preferences, settings):
        return stated
    if own_mlir:
        return ReleaseChoice(Release.of_version(own_mlir.version), f"the project's own {own_mlir}")
    if preferences.compiler_release:
        return ReleaseChoice(preferences.compiler_release, "the version of mlir-ls.compiler")
    return ReleaseChoice(None, _TEXT_DECIDES)


def _stated_release(preferences: Preferences, settings: Settings) -> ReleaseChoice | None:
    choices = (
        ReleaseChoice(preferences.flag_release, "set by --mlir-version"),
        ReleaseChoice(settings.release, f"set in {FILE_NAME}"),
        ReleaseChoice(preferences.editor_release, "set in the editor's settings"),
    )
    return next((each for each in choices if each.release), None)
