"""The projects of one editor's window or one command, and which of them a file belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .preferences import Preferences
from .project import Project
from .roots import root_of


class Workspace:
    def __init__(self, folders: Sequence[Path], is_strict: bool, preferences: Preferences) -> None:
        """The folders are those that the editor has open, or a command's current one."""
        self.projects: dict[Path | None, Project] = {}
        self.preferences = preferences
        self._is_strict = is_strict
        self._roots: dict[Path, Path | None] = {}
        self.set_folders(folders)

    def set_folders(self, folders: Sequence[Path]) -> None:
        """Also where they are the same, but a project may have come or gone."""
        self.folders = [folder.resolve() for folder in folders]
        self._roots.clear()

    def set_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        for project in self.projects.values():
            project.prefer(preferences)

    def nearest_project(self, folder: Path) -> Project:
        """The one whose settings hold in the folder."""
        return self._project_at(self._candidates(folder)[0])

    def project_of(self, folder: Path | None) -> Project:
        """The one whose dialects a file in the folder has. A text that is no file has no folder.

        Where the nearest has neither settings nor dialects, as with a folder of dumps, it is the workspace's.
        """
        nearest, *others = projects = [self._project_at(root) for root in self._candidates(folder)]
        if not others:
            return nearest
        return next(
            (each for each in projects if each.settings.folder or each.discovery.files or each.discovery.own_mlir),
            nearest,
        )

    def _candidates(self, folder: Path | None) -> list[Path | None]:
        around = [each for each in self.folders if folder and folder.is_relative_to(each)]
        folders = [max(around, key=lambda each: len(each.parts))] if around else self.folders
        roots = [folder and self._root_of(folder), *(root for each in folders for root in (self._root_of(each), each))]
        return [*dict.fromkeys(filter(None, roots))] or [None]

    def _root_of(self, folder: Path) -> Path | None:
        if folder not in self._roots:
            self._roots[folder] = root_of(folder)
        return self._roots[folder]

    def _project_at(self, root: Path | None) -> Project:
        if root not in self.projects:
            self.projects[root] = Project(root, self._is_strict, self.preferences)
        return self.projects[root]
