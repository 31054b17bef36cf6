"""Keeps the server's definitions in step with the `.td` files, on disk and in the editor."""

from __future__ import annotations

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from lsprotocol import types

from ..ide.diagnostics import Diagnostic
from ..syntax.problems import Code
from ..text.positions import split_lines
from ..text.size import within_limit
from ..workspace.background import BackgroundError, in_process
from ..workspace.disk_cache import stamps
from ..workspace.project import Project, read_project
from ..workspace.settings import FILE_NAME, Fault
from ..workspace.survey import Survey
from ..workspace.tablegen_document import TableGenDocument
from .conversion import Json, folders_of, warning

if TYPE_CHECKING:
    from .server import Server

_logger = logging.getLogger(__name__)
_PAUSE = 0.3
"""Seconds without a change before reading starts."""
_PATIENCE = 0.1
"""Seconds for which the first search of the folders holds everything up."""
_DOUBTFUL_AT_FIRST = (Code.MISSING_INCLUDE, Code.UNKNOWN_OP, Code.UNKNOWN_DIALECT)
_POLL = 1.5
"""Seconds between looks at the disk, since many clients do not watch files."""


class Definitions:
    def __init__(self, server: Server) -> None:
        self.doubtful_codes: tuple[Code, ...] = ()
        """What is not reported yet, since the definitions that are on their way may prove it false."""
        self.listeners: list[Callable[[], None]] = []
        """Each is called once new definitions are in use."""
        self._server = server
        self._workspace = server.definitions
        self._task: asyncio.Task[None] | None = None
        self._inputs: object = None
        self._has_withheld = False
        self._first_survey: Future[Survey] | None = None
        self._said: set[str] = set()
        self._faulty_settings: set[str] = set()
        server.listen(types.INITIALIZED, self._start)
        server.listen(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lambda _: self.refresh())
        server.listen(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self.refresh())

    def refresh(self, pause: float = _PAUSE) -> None:
        """A reading that is under way is dropped, since nobody would use it."""
        if self._task:
            self._task.cancel()
        self._task = asyncio.ensure_future(self._follow(pause))
        self._task.add_done_callback(lambda task: task.cancelled() or task.result())  # The loop logs what this raises.

    def without_doubtful(self, found: list[Diagnostic]) -> list[Diagnostic]:
        certain = [each for each in found if each.code not in self.doubtful_codes]
        self._has_withheld |= len(certain) < len(found)
        return certain

    def _start(self, _: object) -> None:
        if self._server.client.supports("workspace.did_change_watched_files.dynamic_registration"):
            watchers = [types.FileSystemWatcher(pattern) for pattern in ("**/*.td", f"**/{FILE_NAME}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("definitions", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._server.client_register_capability(types.RegistrationParams([registration]))
        if folders_of(self._server.workspace):
            self._first_survey = survey = ThreadPoolExecutor(1).submit(Survey, folders_of(self._server.workspace))
            # Where there proves to be nothing to read, a file's first diagnostics are then complete.
            wait([survey], _PATIENCE)
            is_bare = survey.done() and not survey.exception() and not survey.result().has_definitions
            self.doubtful_codes = (Code.MISSING_INCLUDE,) if is_bare else _DOUBTFUL_AT_FIRST
            self.refresh(pause=0)

    async def _follow(self, pause: float) -> None:
        await asyncio.sleep(pause)
        while True:
            first, self._first_survey = self._first_survey, None
            folders = folders_of(self._server.workspace)
            survey = await (asyncio.wrap_future(first) if first else asyncio.to_thread(Survey, folders))
            seen = await asyncio.to_thread(stamps, survey.watched)
            await self._update(survey, {path: seen[path] for path in map(str, survey.sources)})
            while seen == await asyncio.to_thread(stamps, seen):
                await asyncio.sleep(_POLL)

    async def _update(self, survey: Survey, sources: object) -> None:
        overlay = self._unsaved(survey)
        inputs = sources, overlay, survey.settings, survey.own_mlir
        if inputs == self._inputs:
            return
        self._report_settings(survey.settings.faults)
        project = Project()
        if survey.has_definitions:
            self.doubtful_codes = _DOUBTFUL_AT_FIRST if self._inputs is None else ()
            try:
                async with self._progress():
                    project = await in_process(read_project, survey, overlay)
            except (BackgroundError, OSError) as error:
                _logger.error("%s", error)
                project = self._workspace.project
                self._say(f"The .td files could not be read: {str(error).splitlines()[-1]}")
        has_news = self._workspace.adopt(survey, project) or survey.has_definitions or self._has_withheld
        self._inputs, self.doubtful_codes, self._has_withheld = inputs, (), False
        self._server.refresh_files(has_news)
        for listener in self.listeners:
            listener()
        for note in (*project.unreadable, *project.advice):
            self._say(str(note))

    def _unsaved(self, survey: Survey) -> dict[Path, str]:
        overlay = {}
        for file in self._server.files.values():
            if isinstance(file.document, TableGenDocument) and (path := file.document.path) in survey.files:
                with suppress(OSError):
                    if split_lines(within_limit(path).read_text("utf-8-sig", "replace")) != file.document.lines:
                        overlay[path] = "\n".join(file.document.lines)
        return overlay

    @asynccontextmanager
    async def _progress(self) -> AsyncIterator[None]:
        """Reading does not wait for the client to accept the token."""
        progress, token = self._server.work_done_progress, str(uuid4())

        async def begin() -> None:
            await asyncio.shield(progress.create_async(token))
            progress.begin(token, types.WorkDoneProgressBegin("Reading dialects"))

        is_shown = self._server.client.supports("window.work_done_progress")
        beginning = asyncio.ensure_future(begin()) if is_shown else None
        try:
            yield
        finally:
            if beginning and not beginning.cancel() and not beginning.exception():
                progress.end(token, types.WorkDoneProgressEnd())

    def _report_settings(self, faults: list[Fault]) -> None:
        by_file: dict[str, list[Json]] = defaultdict(list, {path: [] for path in self._faulty_settings})
        for fault in faults:
            where = {"start": {"line": fault.line, "character": 0}, "end": {"line": fault.line + 1, "character": 0}}
            about = {"severity": types.DiagnosticSeverity.Error.value, "code": Code.SETTINGS.value, "source": "mlir-ls"}
            by_file[fault.path].append({"range": where, "message": fault.message, **about})
            self._say(str(fault))
        for path, found in by_file.items():
            self._server.send_diagnostics({"uri": Path(path).as_uri(), "diagnostics": found})
        self._faulty_settings = {fault.path for fault in faults}

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._server.window_show_message(warning(message))
