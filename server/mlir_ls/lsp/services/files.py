"""The open files. A big one is read in turns with the other work, and holds up only the messages about itself."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from lsprotocol import types

from ...base.diagnostics import Code
from ...base.file_types import TABLEGEN_SUFFIX
from ...base.scheduler import Job, Priority, Scheduler, wait
from ...base.size import LARGEST_FILE, TOO_LARGE
from ...documents.document import Document
from ...documents.tablegen import TableGenDocument
from ...project.project import Project
from ..conversion import OpenFile, local_path
from ..transport.connection import Connection
from .progress import Progress
from .projects import Projects

if TYPE_CHECKING:
    from ...tablegen.reader import Reader

_REFRESHES = {
    "semantic_tokens": types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
    "inlay_hint": types.WORKSPACE_INLAY_HINT_REFRESH,
}


class Files:
    """A file's URI is the owner of all the jobs about it, so closing it stops them."""

    def __init__(self, connection: Connection, scheduler: Scheduler, progress: Progress, projects: Projects) -> None:
        self.open: dict[str, OpenFile[Any]] = {}
        self.on_read: list[Callable[[OpenFile[Any]], None]] = []
        """Each is told when a file has been opened, or much of it read again."""
        self.on_changed: list[Callable[[OpenFile[Any]], None]] = []
        """Each is told of an edit, or of other news for a file."""
        self._connection = connection
        self._scheduler = scheduler
        self._progress = progress
        self._projects = projects
        self._readings: dict[str, Job[None]] = {}
        self._refused: dict[str, bool] = {}
        """The open files that are too large, and whether each is TableGen."""
        connection.listen(types.TEXT_DOCUMENT_DID_OPEN, self._did_open)
        connection.listen(types.TEXT_DOCUMENT_DID_CHANGE, self._did_change)
        connection.listen(types.TEXT_DOCUMENT_DID_CLOSE, self._did_close)
        projects.on_redefined.append(self._follow_definitions)
        projects.on_rearranged.append(lambda: self._rehome_soon(after=0))

    def is_ready(self, file: OpenFile[Any]) -> bool:
        """Whether it is still open, and can be asked about."""
        return self.open.get(file.uri) is file and file.uri not in self._readings

    def wait_until_read(self, uri: str | None = None) -> None:
        """For a job: until this file is ready, or all are."""
        while outcomes := [job.outcome for each, job in self._readings.items() if uri in (None, each)]:
            wait(asyncio.wait(outcomes))

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._open(
            item.uri, item.version, item.text, item.uri.endswith(TABLEGEN_SUFFIX) or item.language_id == "tablegen"
        )

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        if file := self.open.get(uri):
            self._edit(file, version, params)
        match params.content_changes:
            case [*_, types.TextDocumentContentChangeWholeDocument(text=text)] if uri in self._refused:
                if len(text) <= LARGEST_FILE:
                    self._open(uri, version, text, self._refused[uri])

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._forget(params.text_document.uri)
        self._connection.send_diagnostics(params.text_document.uri, [])
        self._rehome_soon(after=60)

    def _open(self, uri: str, version: int, text: str, is_tablegen: bool) -> None:
        self._forget(uri)
        if len(text) > LARGEST_FILE:
            self._refuse(uri, is_tablegen)
        else:
            self._start_reading(uri, partial(self._add, uri, version, text, is_tablegen))

    def _add(self, uri: str, version: int, text: str, is_tablegen: bool) -> None:
        path = local_path(uri)
        project = self._projects.of(path)
        document: Document | TableGenDocument
        if is_tablegen:
            _ = project.discovery  # It gives way, which only a reading may.
            document = TableGenDocument(path or Path(quote(uri, safe="")), text, project, self._tablegen_reader)
            self._projects.open_texts[document.path] = document.lines
            self._projects.note_opening(document.path, project)
        else:
            document = Document(text, project.context, path)
        self.open[uri] = OpenFile(uri, version, document, project, self._connection.client)
        if isinstance(document, Document):
            self._connection.protocol.offer_early(uri)
            document.read()

    def _edit(self, file: OpenFile[Any], version: int, params: types.DidChangeTextDocumentParams) -> None:
        document = file.document
        for change in params.content_changes:
            file.apply(change)
            if document.buffer.size > LARGEST_FILE:
                self._refuse(file.uri, isinstance(document, TableGenDocument))
                return
        file.version = version
        for name in ("publish", "analysis"):
            self._scheduler.cancel(file.uri, name)
        if isinstance(document, TableGenDocument):
            document.follow_buffer()
            self._projects.note_edit(document.path)
            self._tell(self.on_changed, file)
            return
        job = self._scheduler.start(document.follow_buffer, Priority.EDIT, file.uri, "read")
        self._scheduler.hurry(job)
        if not job.outcome.done():
            self._await_reading(file.uri, job)
        elif not document.is_read:
            self._start_reading(file.uri, document.read)
        else:
            self._tell(self.on_changed, file)

    def _start_reading(self, uri: str, read: Callable[[], None]) -> None:
        def work() -> None:
            with self._progress.of(f"Reading {unquote(uri.rpartition('/')[2])}"):
                read()

        self._await_reading(uri, self._scheduler.start(work, Priority.SCREEN, uri, "read"))

    def _await_reading(self, uri: str, job: Job[None]) -> None:
        self._connection.protocol.hold(uri)
        self._scheduler.cancel(uri, "analysis")
        self._scheduler.cancel(uri, "publish")
        self._readings[uri] = job
        job.outcome.add_done_callback(lambda _: self._finish_reading(uri, job))

    def _finish_reading(self, uri: str, job: Job[None]) -> None:
        if self._readings.get(uri) is not job:
            return
        del self._readings[uri]
        try:
            if job.outcome.cancelled():  # By a fault of ours.
                self._forget(uri)
            elif isinstance(document := self.open[uri].document, Document) and not document.is_read:
                self._start_reading(uri, document.read)
            else:
                self._tell(self.on_read, self.open[uri])
        finally:
            if uri not in self._readings:
                self._connection.protocol.release(uri)

    def _refuse(self, uri: str, is_tablegen: bool) -> None:
        """The text is not kept, so only a whole new one can bring the file back."""
        self._forget(uri)
        self._refused[uri] = is_tablegen
        start = {"line": 0, "character": 0}
        about = {"severity": types.DiagnosticSeverity.Warning.value, "code": Code.LIMIT.value, "source": "mlir-ls"}
        refusal = {"range": {"start": start, "end": start}, **about, "message": f"not checked: {TOO_LARGE}"}
        self._connection.send_diagnostics(uri, [refusal])

    def _forget(self, uri: str) -> None:
        self._scheduler.cancel(uri)
        self._readings.pop(uri, None)
        self._refused.pop(uri, None)
        file = self.open.pop(uri, None)
        if file and isinstance(file.document, TableGenDocument):
            file.document.close()
            self._projects.open_texts.pop(file.document.path, None)
            self._projects.note_edit(file.document.path)

    def _follow_definitions(self, project: Project, dialects: Collection[str] | None) -> None:
        is_any_stale = False
        for file in [each for each in self.open.values() if each.project is project]:
            if isinstance(file.document, Document) and file.document.forget(dialects):
                self._start_reading(file.uri, file.document.read)
                is_any_stale = True
            else:
                self._tell(self.on_changed, file)
        for feature, method in _REFRESHES.items():
            if is_any_stale and self._connection.client.supports(f"workspace.{feature}.refresh_support"):
                self._connection.protocol.send_request(method, None)

    def _rehome_soon(self, after: float) -> None:
        self._scheduler.start(self._rehome, Priority.BACKGROUND, self, "rehome", after)

    def _rehome(self) -> None:
        """Opens a file again if it now belongs to another project, and lets go of the projects that have none."""
        self.wait_until_read()
        for file in [*self.open.values()]:
            if self._projects.of(local_path(file.uri)) is not file.project and self.open.get(file.uri) is file:
                text = file.document.buffer.newline.join(file.document.lines)
                self._open(file.uri, file.version, text, isinstance(file.document, TableGenDocument))
        self.wait_until_read()
        self._projects.keep_only(file.project for file in self.open.values())

    @cached_property
    def _tablegen_reader(self) -> Reader:
        from ...tablegen.reader import Reader  # Only here, since parso is slow to import.

        return Reader()

    @staticmethod
    def _tell(listeners: list[Callable[[OpenFile[Any]], None]], file: OpenFile[Any]) -> None:
        for listener in listeners:
            listener(file)
