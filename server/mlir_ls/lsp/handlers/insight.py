"""Affine insight: its code actions, and the search for faults, which runs while the user pauses."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from ...ide.affine_findings import findings_so_far
from ...ide.diagnostics import Diagnostic
from ...ide.edits import Action
from ...text.positions import Range
from ...workspace.document import Document
from ..conversion import MlirFile, OpenFile
from .code_actions import provides

if TYPE_CHECKING:
    from ..server import Server

_PAUSE = 0.05
"""Seconds without an edit before the search goes on."""
_SLICE = 0.001
_REST = 0.0005
"""Between slices, so that the thread that reads messages gets its turn."""


def register(server: Server) -> None:
    search = _Search(server)
    server.amenders.append(search.amend)
    server.listen(types.TEXT_DOCUMENT_DID_CLOSE, lambda _: search.forget_closed())


class _Search:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._timer: asyncio.TimerHandle | None = None
        self._unfinished: dict[MlirFile, list[Diagnostic]] = {}
        """The files still to be searched, each with the findings that it shows."""

    def amend(self, file: OpenFile[Any], others: list[Diagnostic]) -> list[Diagnostic]:
        """Adds what is known already, and never waits for more."""
        if not isinstance(file.document, Document):
            return others
        shown = findings_so_far(file.document)
        if not all(part.findings.is_settled for part in file.document.parts):
            self._unfinished[file] = shown
            self._resume_after(_PAUSE)
        return others + shown

    def forget_closed(self) -> None:
        files = self._server.files
        self._unfinished = {file: shown for file, shown in self._unfinished.items() if files.get(file.uri) is file}

    def _resume_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._work)

    def _work(self) -> None:
        self.forget_closed()
        file = next(reversed(self._unfinished), None)
        if file and _settles_by(file.document, time.perf_counter() + _SLICE):
            shown = self._unfinished.pop(file)
            if shown != findings_so_far(file.document):
                self._server.publish(file)
        if self._unfinished:
            self._resume_after(_REST)


def _settles_by(document: Document, deadline: float) -> bool:
    for part in document.parts:
        while not part.findings.is_settled:
            part.findings.step()
            if time.perf_counter() > deadline:
                return False
    return True


@provides(types.CodeActionKind.RefactorRewrite.value)
def _simplify_map(document: Document, selection: Range) -> Iterable[Action]:
    from ...ide.affine_actions import simplify_map

    return simplify_map(document, selection)


@provides(types.CodeActionKind.RefactorExtract.value)
def _extract_map(document: Document, selection: Range) -> Iterable[Action]:
    from ...ide.affine_actions import extract_map

    return extract_map(document, selection)


@provides(types.CodeActionKind.RefactorInline.value)
def _inline_alias(document: Document, selection: Range) -> Iterable[Action]:
    from ...ide.affine_actions import inline_alias

    return inline_alias(document, selection)
