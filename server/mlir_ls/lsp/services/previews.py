"""Answers about a big file that is still being read, from a preview of the lines in question."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from ...analysis.affine.applications import is_loop
from ...documents.document import Document
from ...documents.preview import Need, preview
from ...sema import OpNode, Role
from ..conversion import MlirFile, OpenFile
from ..transport.connection import Connection
from .files import Files

_FEWEST_LINES = 1000
"""A shorter file is read as soon."""
_VALUES = (Role.VALUE_USE, Role.VALUE_DEFINITION)


class Previews:
    def __init__(self, connection: Connection, files: Files) -> None:
        self._files = files
        self._ready: MlirFile | None = None
        connection.protocol.need_not_wait = self._prepare

    def file_for(self, uri: str) -> OpenFile[Any] | None:
        """The one from which to answer the request at hand."""
        ready, self._ready = self._ready, None
        return ready if ready and ready.uri == uri else self._files.open.get(uri)

    def _prepare(self, request: Any) -> bool:
        match request:
            case {"method": method, "params": {"textDocument": {"uri": str(uri)}} as params}:
                file = self._files.open.get(uri)
                if file and isinstance(file.document, Document) and len(file.document.lines) >= _FEWEST_LINES:
                    document = _preview_for(file, method, params)
                    self._ready = OpenFile(uri, file.version, document, file.project, file.client) if document else None
        return self._ready is not None


def _preview_for(file: MlirFile, method: object, params: Any) -> Document | None:
    match method, params:
        case (
            types.TEXT_DOCUMENT_DEFINITION | types.TEXT_DOCUMENT_HOVER,
            {"position": {"line": int(line), "character": int(units)}},
        ) if min(line, units) >= 0:
            position = file.position(types.Position(line, units))
            need = Need.HISTORY if method == types.TEXT_DOCUMENT_HOVER else Need.DEFINITIONS
            document = preview(file.document, range(line, line + 1), need)
            found = document and document.occurrence_at(position)
            return document if found and found.role in _VALUES else None
        case (
            types.TEXT_DOCUMENT_INLAY_HINT | types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE,
            {"range": {"start": {"line": int(first)}, "end": {"line": int(last)}}},
        ) if 0 <= first <= last:
            document = preview(file.document, range(first, last + 1), Need.TYPES)
            nodes = document.fragments[0].sema.nodes_on(range(first, last + 1)) if document else ()
            has_loop = any(isinstance(node, OpNode) and is_loop(node) for node in nodes)
            # A loop's hint rests on all of its body.
            return None if has_loop and method == types.TEXT_DOCUMENT_INLAY_HINT else document
    return None
