"""The work that waits for the user to pause: the search for affine faults, and freeing discarded trees."""

from __future__ import annotations

from functools import partial

from lsprotocol import types

from ...base import gc_policy
from ...base.diagnostics import Diagnostic
from ...base.jobs import give_way
from ...base.scheduler import Priority, Scheduler
from ...ide.diagnostics.affine_findings import findings_so_far
from ..conversion import MlirFile
from ..transport.connection import Connection
from .publishing import Publisher

_SEARCH_PAUSE, _COLLECTION_PAUSE = 0.05, 3.0
"""Seconds without an edit."""


class IdleWork:
    def __init__(self, connection: Connection, scheduler: Scheduler, publisher: Publisher) -> None:
        self._scheduler = scheduler
        self._publisher = publisher
        publisher.amenders.append(self._amend)
        connection.listen(types.TEXT_DOCUMENT_DID_CHANGE, self._postpone_collection)
        connection.listen(types.TEXT_DOCUMENT_DID_CLOSE, self._postpone_collection)

    def _amend(self, file: MlirFile, others: list[Diagnostic]) -> list[Diagnostic]:
        """Adds what is known already, and never waits for more."""
        shown = findings_so_far(file.document)
        if not all(fragment.findings.is_settled for fragment in file.document.checked_fragments):
            search = partial(self._search, file, shown)
            self._scheduler.start(search, Priority.BACKGROUND, file.uri, "analysis", after=_SEARCH_PAUSE)
        return others + shown

    def _search(self, file: MlirFile, shown: list[Diagnostic]) -> None:
        for findings in [fragment.findings for fragment in file.document.checked_fragments]:
            while not findings.is_settled:
                findings.step()
                give_way()
        if shown != findings_so_far(file.document):
            self._publisher.publish_soon(file)

    def _postpone_collection(self, _: object) -> None:
        self._scheduler.start(gc_policy.collect, Priority.BACKGROUND, self, "collect", after=_COLLECTION_PAUSE)
