"""The server: it keeps the open documents, publishes their diagnostics, and routes requests to `handlers`."""

from __future__ import annotations

import gc
import importlib
import logging
import pkgutil
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from .. import __version__
from ..ide.diagnostics import diagnostics
from ..workspace.workspace import Workspace
from . import handlers, routing
from .conversion import Client, Json, OpenFile

_LOG_LEVELS = {"error": logging.ERROR, "info": logging.INFO, "verbose": logging.DEBUG}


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
        self.files: dict[str, OpenFile[Any]] = {}

    def publish(self, file: OpenFile[Any]) -> None:
        found = [file.diagnostic(diagnostic) for diagnostic in diagnostics(file.document)]
        self.send_diagnostics({"uri": file.uri, "version": file.version, "diagnostics": found})

    def send_diagnostics(self, parameters: Json) -> None:
        message = {"jsonrpc": "2.0", "method": types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, "params": parameters}
        self.protocol._send_data(message)


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
    document = server.definitions.document(item.text)
    server.files[item.uri] = OpenFile(item.uri, item.version, document, Client(server.client_capabilities, encoding))
    server.publish(server.files[item.uri])


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if file := server.files.get(params.text_document.uri):
        for change in params.content_changes:
            file.apply(change)
        file.version = params.text_document.version
        server.publish(file)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.files.pop(params.text_document.uri, None)
    server.send_diagnostics({"uri": params.text_document.uri, "diagnostics": []})


_SYNCHRONISATION: dict[str, Callable[..., None]] = {
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
}


def _router(by_kind: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    def route(server: Server, params: Any) -> Any:
        # Call hierarchy names its document through an item.
        file = server.files.get((getattr(params, "text_document", None) or params.item).uri)
        handler = by_kind.get(type(file.document)) if file else None
        return handler(file, params) if handler else None

    return route


def serve(log_level: str) -> int:
    logging.basicConfig(level=_LOG_LEVELS[log_level])
    server = Server()
    for method, handler in _SYNCHRONISATION.items():
        server.feature(method)(handler)
    for module in pkgutil.iter_modules(handlers.__path__, f"{handlers.__name__}."):
        # A module with requests that are not about one document registers them itself.
        getattr(importlib.import_module(module.name), "register", lambda _: None)(server)
    for method, by_kind in routing.handlers.items():
        server.feature(method, routing.options.get(method))(_router(by_kind))
    gc.freeze()
    server.start_io()
    return 0
