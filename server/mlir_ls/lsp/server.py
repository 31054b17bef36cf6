"""The server: each handler converts its parameters, asks `ide`, and converts the answer."""

from __future__ import annotations

import gc
import logging
from typing import Any

from lsprotocol import types
from pygls.lsp._capabilities import get_capability
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from .. import __version__
from ..ide import navigation
from ..ide.diagnostics import diagnostics
from ..ide.hover import hover
from ..ide.outline import outline
from ..workspace.workspace import Workspace
from .conversion import Json, OpenFile

_LOG_LEVELS = {"error": logging.ERROR, "info": logging.INFO, "verbose": logging.DEBUG}
_SYNCHRONISATION = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class _Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        """pygls's own copy of each text is slow to edit and splits lines otherwise than LSP, so it keeps none."""
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _SYNCHRONISATION:
            del self.fm.builtin_features[method]


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("mlir-ls", __version__, protocol_cls=_Protocol)
        self.definitions = Workspace(is_loud=False)
        self.files: dict[str, OpenFile] = {}

    def publish(self, file: OpenFile, version: int) -> None:
        found = [file.diagnostic(diagnostic) for diagnostic in diagnostics(file.document)]
        self.send_diagnostics({"uri": file.uri, "version": version, "diagnostics": found})

    def send_diagnostics(self, parameters: Json) -> None:
        message = {"jsonrpc": "2.0", "method": types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, "params": parameters}
        self.protocol._send_data(message)

    def supports(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    encoding = server.workspace.position_encoding or types.PositionEncodingKind.Utf16
    file = OpenFile(item.uri, server.definitions.document(item.text), types.PositionEncodingKind(encoding).value)
    server.files[item.uri] = file
    server.publish(file, item.version)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if file := server.files.get(params.text_document.uri):
        for change in params.content_changes:
            file.apply(change)
        server.publish(file, params.text_document.version)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.files.pop(params.text_document.uri, None)
    server.send_diagnostics({"uri": params.text_document.uri, "diagnostics": []})


def on_hover(server: Server, params: types.HoverParams) -> Json | None:
    file = server.files.get(params.text_document.uri)
    found = hover(file.document, file.position(params.position)) if file else None
    if file is None or found is None:
        return None
    formats = server.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in formats else types.MarkupKind.PlainText
    return {"contents": {"kind": kind.value, "value": found.markdown}, "range": file.range(found.range)}


def on_definition(server: Server, params: types.DefinitionParams) -> list[Json]:
    file = server.files.get(params.text_document.uri)
    found = navigation.definition(file.document, file.position(params.position)) if file else None
    return [file.location(found)] if file and found else []


def on_references(server: Server, params: types.ReferenceParams) -> list[Json]:
    file = server.files.get(params.text_document.uri)
    if file is None:
        return []
    found = navigation.references(file.document, file.position(params.position), params.context.include_declaration)
    return [file.location(where) for where in found]


def on_outline(server: Server, params: types.DocumentSymbolParams) -> list[Json]:
    file = server.files.get(params.text_document.uri)
    if file is None:
        return []
    if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [file.nested_symbol(entry) for entry in outline(file.document)]
    return file.flat_symbols(outline(file.document))


_HANDLERS: dict[str, Any] = {
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
    types.TEXT_DOCUMENT_HOVER: on_hover,
    types.TEXT_DOCUMENT_DEFINITION: on_definition,
    types.TEXT_DOCUMENT_REFERENCES: on_references,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: on_outline,
}


def serve(log_level: str) -> int:
    logging.basicConfig(level=_LOG_LEVELS[log_level])
    server = Server()
    for method, handler in _HANDLERS.items():
        server.feature(method)(handler)
    gc.freeze()
    server.start_io()
    return 0
