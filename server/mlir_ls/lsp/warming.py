"""Loads at start-up what nearly every first file needs, so that the file does not wait for it."""

from __future__ import annotations

from lsprotocol import types

from ..documents.document import Document
from ..ide.diagnostics.reports import diagnostics
from ..project.plug_ins import installed
from ..project.project import Project
from .transport.connection import Connection

_DIALECTS = ("func", "arith", "math", "cf", "scf", "affine", "memref", "tensor", "linalg", "vector", "llvm", "gpu")
_PLACE = {"line": 0, "character": 0}
_ITEM = {"uri": "", "languageId": "", "version": 0, "text": ""}
_MESSAGES = {
    types.TEXT_DOCUMENT_DID_OPEN: {"textDocument": _ITEM},
    types.TEXT_DOCUMENT_DID_CHANGE: {
        "textDocument": _ITEM,
        "contentChanges": [{"range": {"start": _PLACE, "end": _PLACE}, "text": ""}],
    },
    types.INITIALIZED: {},
}


def warm_up(connection: Connection) -> None:
    """pygls makes the reader of each kind of message when it first meets one."""
    for method, params in _MESSAGES.items():
        connection.protocol.structure_message({"jsonrpc": "2.0", "method": method, "params": params})
    if not installed().plug_ins.keys().isdisjoint(["builtin", *_DIALECTS]):
        return  # There is no client yet to tell of a plug-in's fault.
    project = Project(is_strict=False)
    for name in _DIALECTS:
        project.context.dialect(name)
    diagnostics(Document("func.func @f() {\n  return %x : i1\n}", project.context))
    project.close()
