"""Sends each file's diagnostics."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from ...base.diagnostics import Code, Diagnostic
from ...base.scheduler import Priority, Scheduler
from ...documents.tablegen import TableGenDocument
from ...ide.diagnostics.reports import diagnostics
from ...ide.diagnostics.severities import with_severities
from ..conversion import MlirFile, OpenFile
from ..transport.connection import Connection
from .files import Files

_DOUBTFUL_AT_FIRST = (Code.MISSING_INCLUDE, Code.UNKNOWN_OP, Code.UNKNOWN_DIALECT)
"""The definitions that are on their way may prove these false."""


class Publisher:
    def __init__(self, connection: Connection, scheduler: Scheduler, files: Files) -> None:
        self.amenders: list[Callable[[MlirFile, list[Diagnostic]], list[Diagnostic]]] = []
        self._connection = connection
        self._scheduler = scheduler
        self._files = files
        self._waiting: dict[str, OpenFile[Any]] = {}
        files.on_read.append(self._publish)
        files.on_changed.append(self.publish_soon)
        connection.listen(types.SHUTDOWN, lambda _: self._publish_waiting())

    def publish_soon(self, file: OpenFile[Any]) -> None:
        """After the messages that are waiting, so that a burst of edits is answered once."""
        self._waiting[file.uri] = file
        if not self._scheduler.has(self, "publish"):
            self._scheduler.start(self._publish_waiting, Priority.EDIT, self, "publish")

    def _publish_waiting(self) -> None:
        while self._waiting:
            self._publish(self._waiting.pop(next(iter(self._waiting))))

    def _publish(self, file: OpenFile[Any]) -> None:
        if not self._files.is_ready(file):
            return
        if isinstance(file.document, TableGenDocument):
            from ...ide.tablegen.diagnostics import diagnostics as tablegen_diagnostics  # It imports parso.

            found = tablegen_diagnostics(file.document)
        else:
            found = diagnostics(file.document)
            for amend in self.amenders:
                found = amend(file, found)
        if not file.project.is_loaded:
            found = [each for each in found if each.code not in _DOUBTFUL_AT_FIRST]
        items = list(map(file.diagnostic, with_severities(found, file.project.settings.severity)))
        self._connection.send_diagnostics(file.uri, items, file.version)
