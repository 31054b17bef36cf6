"""Keeps each project's definitions in step with its `.td` files, on disk and in the editor."""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from lsprotocol import types

from ...base.diagnostics import Code
from ...base.file_types import TABLEGEN_SUFFIX
from ...base.positions import split_lines
from ...base.scheduler import Priority, Scheduler, wait
from ...base.size import within_limit
from ...base.stamps import stamps
from ...project.definitions import Definitions, read_definitions
from ...project.discovery import Discovery
from ...project.preferences import Preferences
from ...project.project import Project
from ...project.settings import FileFault
from ...project.workspace import Workspace
from ...toolchain.workers import WorkerError, in_process
from ..transport.connection import Connection
from . import watching
from .progress import Progress

_logger = logging.getLogger(__name__)
_PAUSE = 0.2
"""Seconds from a change to the reading that takes it up, with all that follow it meanwhile."""
_PATIENCE = 0.1
"""Seconds for which the first search of a project holds up its files."""
_PATIENCE_FOR_COMPILER = 1
"""The same for a compiler that has been asked for its release."""


class _Following:
    """What is known of one project since it was last read."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.is_stale = self.must_search = False
        self.has_searched = asyncio.Event()
        self.inputs: object = None
        self.watched: object = None


class Projects:
    def __init__(
        self, connection: Connection, scheduler: Scheduler, progress: Progress, preferences: Preferences
    ) -> None:
        self.workspace = Workspace([], is_strict=False, preferences=preferences)
        self.open_texts: dict[Path, list[str]] = {}
        """The lines of the `.td` files that are open."""
        self.on_redefined: list[Callable[[Project, Collection[str] | None], None]] = []
        """Each is told of new definitions or settings, with the dialects that changed, or None for all."""
        self.on_rearranged: list[Callable[[], None]] = []
        """Each is told when files may belong to other projects than before."""
        self.preferences_to_come: asyncio.Future[None] | None = None
        self._connection = connection
        self._scheduler = scheduler
        self._progress = progress
        self._followed: dict[Project, _Following] = {}
        self._of_folders: list[Project] = []
        connection.listen(types.INITIALIZED, self._start)
        connection.listen(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lambda _: self._rearrange())
        connection.listen(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._take_changes)

    def of(self, path: Path | None) -> Project:
        """For a job. Where there proves to be nothing to read, a file's first diagnostics are then complete."""
        if self.preferences_to_come and not self.preferences_to_come.done():
            wait(asyncio.wait([self.preferences_to_come], timeout=_PATIENCE_FOR_COMPILER))
            self.preferences_to_come = None
        project = self.workspace.project_of(path and Path(os.path.realpath(path.parent)))
        following = self._follow(project)
        if not project.is_loaded and not following.has_searched.is_set():
            with suppress(TimeoutError):
                wait(following.has_searched.wait(), _PATIENCE)
        return project

    def prefer(self, preferences: Preferences) -> None:
        if preferences != self.workspace.preferences:
            self.workspace.set_preferences(preferences)
            for following in self._followed.values():
                self._refresh(following, Priority.SCREEN, pause=0)

    def note_edit(self, path: Path) -> None:
        """Of a `.td` file, which several projects may include."""
        for project, following in self._followed.items():
            if not project.is_loaded or _is_source(path, project.discovery, project.definitions):
                self._refresh(following, Priority.SCREEN, must_search=False)

    def note_opening(self, path: Path, project: Project) -> None:
        """A client may not have told of a file in a folder that is new."""
        if project.is_loaded and not _is_source(path, project.discovery, project.definitions):
            self._refresh(self._follow(project), Priority.SCREEN)
        self.note_edit(path)

    def keep_only(self, in_use: Iterable[Project]) -> None:
        """And those of the workspace's folders."""
        kept = {*in_use, *self._of_folders, self.workspace.projects.get(None)}
        self.workspace.projects = {root: each for root, each in self.workspace.projects.items() if each in kept}
        for project in self._followed.keys() - kept:
            self._scheduler.cancel(self._followed.pop(project))
            self._report_settings(project.settings.faults, [])
            project.close()

    def _start(self, _: object) -> None:
        if self._is_told_of_changes:
            patterns = [f"**/{name}" for name in (f"*{TABLEGEN_SUFFIX}", *watching.NAMES)]
            watchers = [*map(types.FileSystemWatcher, patterns), types.FileSystemWatcher("**", types.WatchKind.Delete)]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("definitions", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._connection.client_register_capability(types.RegistrationParams([registration]))
        self._rearrange()

    @property
    def _is_told_of_changes(self) -> bool:
        return bool(self._connection.client.supports("workspace.did_change_watched_files.dynamic_registration"))

    def _rearrange(self) -> None:
        self.workspace.set_folders(self._connection.client.folders)
        self._of_folders = [self.workspace.nearest_project(folder) for folder in self.workspace.folders]
        for project in self._of_folders:
            self._follow(project)
        for listener in self.on_rearranged:
            listener()

    def _take_changes(self, params: types.DidChangeWatchedFilesParams) -> None:
        """A deleted folder is the only news of the files in it."""
        names = [change.uri.rpartition("/")[2] for change in params.changes]
        if any(name.endswith(TABLEGEN_SUFFIX) or name in watching.NAMES or "." not in name for name in names):
            for following in self._followed.values():
                self._refresh(following, Priority.BACKGROUND)

    def _follow(self, project: Project) -> _Following:
        if project not in self._followed:
            self._followed[project] = _Following(project)
            self._refresh(self._followed[project], Priority.SCREEN, must_search=False, pause=0)
        return self._followed[project]

    def _refresh(
        self, following: _Following, priority: Priority, must_search: bool = True, pause: float = _PAUSE
    ) -> None:
        """A reading that is under way ends first, or none would while the user keeps typing."""
        following.is_stale = True
        following.must_search |= must_search
        if not self._scheduler.has(following, "read"):
            self._scheduler.start(partial(self._catch_up, following), priority, following, "read", after=pause)

    def _catch_up(self, following: _Following) -> None:
        project = following.project
        while following.is_stale:
            must_search, following.is_stale, following.must_search = following.must_search, False, False
            discovery = Discovery(project.root, project.preferences) if must_search else project.discovery
            following.has_searched.set()
            self._update(following, discovery)
            self._watch(following, discovery)
            if must_search:
                self._rearrange()

    def _update(self, following: _Following, discovery: Discovery) -> None:
        project = following.project
        unsaved = self._unsaved(discovery, project.definitions)
        inputs = (
            stamps(discovery.sources),
            unsaved,
            discovery.settings,
            discovery.own_mlir,
            discovery.release,
            discovery.dependencies,
            stamps(discovery.cpp_files),
        )
        if inputs == following.inputs and stamps(project.definitions.inputs) == project.definitions.inputs:
            return
        self._report_settings(project.settings.faults, discovery.settings.faults)
        definitions = self._read(project, discovery, unsaved)
        if project.definitions.setting_faults or definitions.setting_faults:
            faults = discovery.settings.faults + definitions.setting_faults
            self._report_settings(project.definitions.setting_faults, faults)
        following.inputs = inputs
        changed = project.adopt(discovery, definitions)
        for listener in self.on_redefined:
            listener(project, changed)
        for note in (*definitions.unreadable, *definitions.advice):
            self._connection.warn_once(str(note))

    def _read(self, project: Project, discovery: Discovery, unsaved: Mapping[Path, str]) -> Definitions:
        if not discovery.has_definitions:
            return read_definitions(discovery, {})
        try:
            with self._progress.of("Reading dialects"):
                return in_process(read_definitions, discovery, unsaved)
        except (WorkerError, OSError) as error:
            _logger.error("%s", error)
            self._connection.warn_once(f"The .td files could not be read: {str(error).splitlines()[-1]}")
            return project.definitions

    def _unsaved(self, discovery: Discovery, definitions: Definitions) -> dict[Path, str]:
        unsaved = {}
        for path, lines in self.open_texts.items():
            if _is_source(path, discovery, definitions):
                with suppress(OSError):
                    if split_lines(within_limit(path).read_text("utf-8-sig", "replace")) != lines:
                        unsaved[path] = "\n".join(lines)
        return unsaved

    def _watch(self, following: _Following, discovery: Discovery) -> None:
        """The client tells only of its own folders, and may leave out a build's."""
        inputs = {
            os.path.normpath(path) for path in (*following.project.definitions.inputs, *map(str, discovery.sources))
        }
        folders = {*map(watching.nearest_folder, {os.path.join(os.path.dirname(path), "_") for path in inputs})}
        is_inside = discovery.root and any(map(discovery.root.is_relative_to, self.workspace.folders))
        if not (is_inside and self._is_told_of_changes):
            folders.update(discovery.folders, map(str, discovery.builds))

        def take_change(has_lost_folder: bool) -> None:
            if has_lost_folder:  # One that is made again under its name is another to the system.
                following.watched = None
            if following.project in self._followed:
                self._refresh(following, Priority.BACKGROUND)

        if folders and (folders, inputs) != following.watched:
            following.watched = folders, inputs
            work = partial(watching.watch, folders, inputs, take_change)
            self._scheduler.start(work, Priority.BACKGROUND, following, "watch")

    def _report_settings(self, before: list[FileFault], faults: list[FileFault]) -> None:
        about = {"severity": types.DiagnosticSeverity.Error.value, "code": Code.SETTINGS.value, "source": "mlir-ls"}
        found = []
        for fault in faults:
            where = {"start": {"line": fault.line, "character": 0}, "end": {"line": fault.line + 1, "character": 0}}
            found.append({"range": where, "message": fault.message, **about})
            self._connection.warn_once(str(fault))
        for path in {fault.path for fault in (*before, *faults)}:
            self._connection.send_diagnostics(Path(path).as_uri(), found)


def _is_source(path: Path, discovery: Discovery, definitions: Definitions) -> bool:
    return path in discovery.files or str(path) in definitions.inputs
