"""Sends each file's diagnostics."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any
from weakref import WeakSet

from lsprotocol import types

from ...base import gc_policy
from ...base.diagnostics import Code, Diagnostic
from ...base.scheduler import Priority, Scheduler, wait
from ...documents.tablegen import TableGenDocument
from ...ide.diagnostics.reports import diagnostics, diagnostics_so_far
from ...ide.diagnostics.severities import with_severities
from ..conversion import MlirFile, OpenFile
from ..transport.connection import Connection
from .files import Files
from .progress import Progress

_DOUBTFUL_AT_FIRST = (Code.MISSING_INCLUDE, Code.UNKNOWN_OP, Code.UNKNOWN_DIALECT)
"""The definitions that are on their way may prove these false."""
_PATIENCE = 0.1
"""Seconds for which a file's first errors wait for the rest."""


class Publisher:
    def __init__(self, connection: Connection, scheduler: Scheduler, progress: Progress, files: Files) -> None:
        self.amenders: list[Callable[[MlirFile, list[Diagnostic]], list[Diagnostic]]] = []
        self._connection = connection
        self._scheduler = scheduler
        self._progress = progress
        self._files = files
        self._published: WeakSet[OpenFile[Any]] = WeakSet()
        files.on_read.append(self._publish_now)
        files.on_changed.append(self.publish_soon)
        connection.listen(types.SHUTDOWN, lambda _: self._publish_waiting())

    def publish_soon(self, file: OpenFile[Any]) -> None:
        """After the messages that are waiting, so that a burst of edits is answered once. An edit cancels it."""
        if self._files.is_ready(file) and not self._scheduler.has(file.uri, "publish"):
            self._scheduler.start(partial(self._publish, file), Priority.EDIT, file.uri, "publish")

    def _publish_now(self, file: OpenFile[Any]) -> None:
        self._scheduler.hurry(self._scheduler.start(partial(self._publish, file), Priority.SCREEN, file.uri, "publish"))

    def _publish_waiting(self) -> None:
        for file in [each for each in self._files.open.values() if self._scheduler.has(each.uri, "publish")]:
            self._scheduler.cancel(file.uri, "publish")
            self._publish(file)

    def _check_first(self, file: MlirFile) -> None:
        patience = max(file.opened_at + _PATIENCE - perf_counter(), 0)
        streaming = self._scheduler.start(partial(self._stream, file), Priority.EDIT, file.uri, after=patience)
        try:
            with self._progress.of(f"Checking {file.name}"):
                file.document.check()
        finally:
            self._scheduler.cancel(file.uri, streaming)

    def _stream(self, file: MlirFile) -> None:
        shown = 0
        while True:
            started = perf_counter()
            count = sum(len(each.problems_so_far) for each in file.document.checked_fragments)
            if count != shown and (found := diagnostics_so_far(file.document)):
                self._send(file, found)
            shown = count
            wait(asyncio.sleep(0.002 + 10 * (perf_counter() - started)))  # So it takes a tenth of the time at most.

    def _publish(self, file: OpenFile[Any]) -> None:
        if isinstance(file.document, TableGenDocument):
            from ...ide.tablegen.diagnostics import diagnostics as tablegen_diagnostics  # It imports parso.

            with gc_policy.building():
                found = tablegen_diagnostics(file.document)
        else:
            if file not in self._published:
                self._check_first(file)
            found = diagnostics(file.document)
            for amend in self.amenders:
                found = amend(file, found)
        self._published.add(file)
        self._send(file, found)

    def _send(self, file: OpenFile[Any], found: list[Diagnostic]) -> None:
        if not file.project.is_loaded:
            found = [each for each in found if each.code not in _DOUBTFUL_AT_FIRST]
        items = list(map(file.diagnostic, with_severities(found, file.project.settings.severity)))
        self._connection.send_diagnostics(file.uri, items, file.version)
