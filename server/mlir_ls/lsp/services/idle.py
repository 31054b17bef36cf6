"""The work that waits for the user to pause: the index of names, the search for faults, freeing old trees."""

from __future__ import annotations

from functools import partial
from typing import Any

from lsprotocol import types

from ...analysis.findings import Findings
from ...analysis.unused import UnusedResults
from ...base import gc_policy
from ...base.diagnostics import Diagnostic
from ...base.jobs import give_way
from ...base.scheduler import Priority, Scheduler
from ...documents.document import Document
from ...ide.diagnostics.findings import fading_fragments, findings_so_far, unused_so_far
from ..conversion import MlirFile, OpenFile
from ..transport.connection import Connection
from .files import Files
from .publishing import Publisher

_SEARCH_PAUSE, _COLLECTION_PAUSE = 0.05, 3.0
"""Seconds without an edit."""
_QUICKLY_COLLECTED = 20_000
"""In lines of open text."""


class IdleWork:
    def __init__(self, connection: Connection, scheduler: Scheduler, files: Files, publisher: Publisher) -> None:
        self._files = files
        self._scheduler = scheduler
        self._publisher = publisher
        files.on_read.append(self._index_soon)
        publisher.amenders.append(self._amend)
        connection.listen(types.TEXT_DOCUMENT_DID_CHANGE, self._postpone_collection)
        connection.listen(types.TEXT_DOCUMENT_DID_CLOSE, self._postpone_collection)

    def _amend(self, file: MlirFile, others: list[Diagnostic]) -> list[Diagnostic]:
        """Adds what is known already, and never waits for more."""
        shown = _so_far(file.document)
        work: list[Findings | UnusedResults] = [*_findings(file.document), *_unused(file.document)]
        if not all(each.is_settled for each in work):
            search = partial(self._search, file, shown)
            self._scheduler.start(search, Priority.BACKGROUND, file.uri, "analysis", after=_SEARCH_PAUSE)
        return others + shown

    def _search(self, file: MlirFile, shown: list[Diagnostic]) -> None:
        for findings in _findings(file.document):
            while not findings.is_settled:
                findings.step()
                give_way()
        for unused in _unused(file.document):
            unused.settle()
        if shown != _so_far(file.document):
            self._publisher.publish_soon(file)

    def _index_soon(self, file: OpenFile[Any]) -> None:
        def index() -> None:
            for sema in [each.sema for each in file.document.checked_fragments if each.is_read]:
                sema.index()

        if isinstance(file.document, Document):
            self._scheduler.start(index, Priority.BACKGROUND, file.uri, "index")

    def _postpone_collection(self, _: object) -> None:
        if not self._scheduler.has(self, "sweep"):
            self._scheduler.start(gc_policy.sweep, Priority.BACKGROUND, self, "sweep", after=_COLLECTION_PAUSE)
        self._scheduler.start(self._collect, Priority.BACKGROUND, self, "collect", after=_COLLECTION_PAUSE)

    def _collect(self) -> None:
        """For the few cycles that a sweep leaves."""
        gc_policy.sweep()
        if sum(len(file.document.lines) for file in self._files.open.values()) < _QUICKLY_COLLECTED:
            gc_policy.collect()


def _so_far(document: Document) -> list[Diagnostic]:
    return findings_so_far(document) + unused_so_far(document)


def _findings(document: Document) -> list[Findings]:
    return [fragment.findings for fragment in document.checked_fragments]


def _unused(document: Document) -> list[UnusedResults]:
    return [fragment.sema.follower(UnusedResults) for fragment in fading_fragments(document)]
