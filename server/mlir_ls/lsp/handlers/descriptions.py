"""Reads the descriptions in upstream's `.td` files, a dialect at a time: ahead of need, or else when asked for."""

from __future__ import annotations

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from ...ide.navigation import defined_name_at
from ...workspace.background import BackgroundError, in_process
from ...workspace.document import Document
from ...workspace.project import upstream_documentation
from ..conversion import OpenFile

if TYPE_CHECKING:
    from ..server import Server

_logger = logging.getLogger(__name__)
_PAUSE = 0.5
"""Seconds after a file's first diagnostics, which the requests that follow an opening have to themselves."""
_SAMPLED_LINES, _SAMPLED_COLUMNS = 500, 200
_MOST_AHEAD = 8
_find_prefixes = re.compile(r"(?<![\w%@^.])([a-z]\w*+)\.[A-Za-z]").findall


def register(server: Server) -> None:
    descriptions = _Descriptions(server)
    server.preparers |= dict.fromkeys((types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_DEFINITION), descriptions.pending)
    server.on_opened.append(descriptions.read_ahead)
    server.reading.listeners.append(descriptions.follow_survey)


class _Descriptions:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._workspace = server.definitions
        self._own_mlir = self._workspace.survey.own_mlir
        self._readings: dict[str, asyncio.Task[None]] = {}
        self._ahead: asyncio.Task[None] | None = None

    def pending(self, file: OpenFile[Any], params: types.HoverParams) -> Awaitable[object] | None:
        """What a request has to wait for, if it is about an upstream dialect that is yet to be read."""
        is_ir = isinstance(file.document, Document)
        named = defined_name_at(file.document, file.position(params.position)) if is_ir else None
        if named is None or not self._workspace.registry.is_upstream(named.dialect):
            return None
        reading = self._reading(named.dialect)
        return None if reading.done() else asyncio.wait([reading])

    def read_ahead(self) -> None:
        """Not while the project's definitions are on their way: diagnostics wait for those."""
        if self._ahead:
            self._ahead.cancel()
        if not self._server.reading.doubtful_codes:
            self._ahead = asyncio.ensure_future(self._read_those_in_use())

    def follow_survey(self) -> None:
        if self._own_mlir != self._workspace.survey.own_mlir:
            self._own_mlir = self._workspace.survey.own_mlir
            for reading in self._readings.values():
                reading.cancel()
            self._readings.clear()
            self._workspace.upstream_documentation.clear()
        self.read_ahead()

    async def _read_those_in_use(self) -> None:
        """One after another, so that it never takes more than one core."""
        await asyncio.sleep(_PAUSE)
        for file in reversed([*self._server.files.values()]):
            for dialect in _dialects_in(file.document) if isinstance(file.document, Document) else ():
                await asyncio.wait([self._reading(dialect)])

    def _reading(self, dialect: str) -> asyncio.Task[None]:
        if dialect not in self._readings:
            self._readings[dialect] = asyncio.ensure_future(self._read(dialect))
        return self._readings[dialect]

    async def _read(self, dialect: str) -> None:
        if mlir := await asyncio.to_thread(lambda: self._workspace.survey.mlir):
            try:
                self._workspace.upstream_documentation.update(await in_process(upstream_documentation, mlir, dialect))
            except (BackgroundError, OSError) as error:
                _logger.error("%s", error)


def _dialects_in(document: Document) -> list[str]:
    """The commonest of upstream's, going by a sample of the lines."""
    sample = document.lines[:: len(document.lines) // _SAMPLED_LINES + 1]
    counts = Counter(_find_prefixes("\n".join(line[:_SAMPLED_COLUMNS] for line in sample)))
    return [name for name, _ in counts.most_common() if document.registry.is_upstream(name)][:_MOST_AHEAD]
