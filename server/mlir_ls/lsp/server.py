"""The server: it keeps the open documents, publishes their diagnostics, and routes requests to `handlers`."""

from __future__ import annotations

import asyncio
import gc
import importlib
import logging
import pkgutil
from collections.abc import Awaitable, Callable, Generator, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from .. import __version__
from ..ide.diagnostics import Diagnostic, diagnostics
from ..ide.severities import with_severities
from ..syntax.problems import Code
from ..text.positions import Position, Range
from ..text.size import LARGEST_FILE, TOO_LARGE
from ..workspace.document import Document
from ..workspace.tablegen_document import TableGenDocument, TableGenFiles
from ..workspace.workspace import Workspace
from . import handlers, routing
from .conversion import Client, Json, OpenFile, local_path
from .definitions import Definitions
from .openings import Openings
from .protocol import Protocol
from .stdio import serve_stdio

_LOG_LEVELS = {"error": logging.ERROR, "info": logging.INFO, "verbose": logging.DEBUG}
_REFRESHES = {
    "semantic_tokens": types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
    "inlay_hint": types.WORKSPACE_INLAY_HINT_REFRESH,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("mlir-ls", __version__, protocol_cls=Protocol)
        self.definitions = Workspace(is_loud=False)
        self.tablegen = TableGenFiles(self.definitions)
        self.files: dict[str, OpenFile[Any]] = {}
        self.refused: dict[str, bool] = {}
        """The open files that are too large, and whether each is TableGen."""
        self.amenders: list[Callable[[OpenFile[Any], list[Diagnostic]], list[Diagnostic]]] = []
        self.preparers: dict[str, Callable[[OpenFile[Any], Any], Awaitable[object] | None]] = {}
        """By method: gives what the request has to wait for, if anything."""
        self.on_opened: list[Callable[[], None]] = []
        self.openings = Openings(self.definitions, cast(Protocol, self.protocol))
        self._listeners: dict[str, list[Callable[[Any], None]]] = {}
        self._unpublished: dict[str, OpenFile[Any]] = {}
        self.reading = Definitions(self)
        self.listen(types.SHUTDOWN, lambda _: self._publish_waiting())

    @cached_property
    def client(self) -> Client:
        return Client(self.client_capabilities, types.PositionEncodingKind(self.workspace.position_encoding).value)

    def listen(self, method: str, listener: Callable[[Any], None]) -> None:
        """Several modules may hear one notification, or `initialize`. Each gets its parameters."""
        if method not in self._listeners:
            listeners = self._listeners[method] = []

            def notify(params: Any) -> None:
                for each in listeners:
                    each(params)

            self.feature(method)(notify)
        self._listeners[method].append(listener)

    def refresh_files(self, has_news_for_ir: bool) -> None:
        """After a change of the `.td` files or the settings."""
        registry = self.definitions.registry
        self.openings.restart_outdated()
        is_any_stale = False
        for file in [each for each in self.files.values() if each.uri not in self.openings]:
            document = file.document
            if isinstance(document, Document) and document.registry is not registry:
                self.openings.start(file.uri, document.newline.join(document.lines), partial(self._replace, file))
                is_any_stale = True
            elif has_news_for_ir or isinstance(document, TableGenDocument):
                self.publish(file)
        for feature, method in _REFRESHES.items():
            if is_any_stale and self.client.supports(f"workspace.{feature}.refresh_support"):
                self.protocol.send_request(method, None)

    def _replace(self, file: OpenFile[Any], document: Document) -> None:
        file.document = document
        self.publish(file)

    def publish_soon(self, file: OpenFile[Any]) -> None:
        """After the messages that are waiting, so that a burst of edits is answered once."""
        if not self._unpublished:
            asyncio.get_running_loop().call_soon(self._publish_waiting)
        self._unpublished[file.uri] = file

    def _publish_waiting(self) -> None:
        files, self._unpublished = self._unpublished, {}
        for uri, file in files.items():
            if self.files.get(uri) is file:
                self.publish(file)

    def report_server_error(self, error: Exception, source: object) -> None:
        """A fault of ours is logged. It costs one result, which is not worth a pop-up."""
        logging.getLogger(__name__).error("%s", error, exc_info=error)

    def publish(self, file: OpenFile[Any]) -> None:
        if file.uri in self.openings:  # What it has is outdated.
            return
        if isinstance(file.document, TableGenDocument):
            from ..ide.tablegen.diagnostics import diagnostics as tablegen_diagnostics  # It imports parso.

            found = tablegen_diagnostics(file.document)
        else:
            found = diagnostics(file.document)
            for amend in self.amenders:
                found = amend(file, found)
        found = self.reading.without_doubtful(found)
        items = list(map(file.diagnostic, with_severities(found, self.definitions.survey.settings.severity)))
        self.send_diagnostics({"uri": file.uri, "version": file.version, "diagnostics": items})

    def send_diagnostics(self, parameters: Json) -> None:
        message = {"jsonrpc": "2.0", "method": types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, "params": parameters}
        self.protocol._send_data(message)


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _open(server, item.uri, item.version, item.text, item.uri.endswith(".td") or item.language_id == "tablegen")


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri, version = params.text_document.uri, params.text_document.version
    if file := server.files.get(uri):
        _edit(server, file, version, params.content_changes)
    match params.content_changes:
        case [*_, types.TextDocumentContentChangeWholeDocument(text=text)] if uri in server.refused:
            if len(text) <= LARGEST_FILE:
                _open(server, uri, version, text, server.refused[uri])


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    _forget(server, params.text_document.uri)
    server.send_diagnostics({"uri": params.text_document.uri, "diagnostics": []})


def _open(server: Server, uri: str, version: int, text: str, is_tablegen: bool) -> None:
    _forget(server, uri)
    add = partial(_add, server, uri, version)
    if len(text) > LARGEST_FILE:
        _refuse(server, uri, is_tablegen)
    elif is_tablegen:
        add(TableGenDocument(local_path(uri) or Path(quote(uri, safe="")), text, server.tablegen))
    else:
        server.openings.start(uri, text, add)


def _add(server: Server, uri: str, version: int, document: Document | TableGenDocument) -> None:
    file = server.files[uri] = OpenFile(uri, version, document, server.client)
    server.publish(file)
    _note_change(server, file)
    for listener in server.on_opened:
        listener()


def _edit(
    server: Server, file: OpenFile[Any], version: int, changes: Iterable[types.TextDocumentContentChangeEvent]
) -> None:
    for change in changes:
        if file.size_after(change) > LARGEST_FILE:
            _refuse(server, file.uri, isinstance(file.document, TableGenDocument))
            return
        file.apply(change)
    file.version = version
    server.publish_soon(file)
    _note_change(server, file)


def _refuse(server: Server, uri: str, is_tablegen: bool) -> None:
    """The text is not kept, so only a whole new one can bring the file back."""
    _forget(server, uri)
    server.refused[uri] = is_tablegen
    empty = OpenFile(uri, 0, server.definitions.document(""), server.client)
    refusal = Diagnostic(Range(Position(0, 0), Position(0, 0)), "warning", Code.LIMIT, f"not checked: {TOO_LARGE}")
    server.send_diagnostics({"uri": uri, "diagnostics": [empty.diagnostic(refusal)]})


def _forget(server: Server, uri: str) -> None:
    server.refused.pop(uri, None)
    file = server.files.pop(uri, None)
    if file and isinstance(file.document, TableGenDocument):
        file.document.close()
        _note_change(server, file)


def _note_change(server: Server, file: OpenFile[Any]) -> None:
    if isinstance(file.document, TableGenDocument):
        server.reading.refresh()


_SYNCHRONISATION: dict[str, Callable[..., None]] = {
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
}


def _router(method: str, by_kind: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    def route(server: Server, params: Any) -> Generator[Any, Any, Any]:
        # Call hierarchy names its document through an item.
        file = server.files.get((getattr(params, "text_document", None) or params.item).uri)
        handler = by_kind.get(type(file.document)) if file else None
        if file and method in server.preparers and (pending := server.preparers[method](file, params)):
            yield _wait, (pending,), {}  # pygls resumes this afterwards, and serves other requests meanwhile.
        return handler(file, params) if handler else None

    return route


async def _wait(pending: Awaitable[object]) -> None:
    await pending


def serve(log_level: str) -> int:
    logging.basicConfig(level=_LOG_LEVELS[log_level])
    server = Server()
    for method, handler in _SYNCHRONISATION.items():
        server.listen(method, partial(handler, server))
    for module in pkgutil.iter_modules(handlers.__path__, f"{handlers.__name__}."):
        # A module with requests that are not about one document registers them itself.
        getattr(importlib.import_module(module.name), "register", lambda _: None)(server)
    for method, by_kind in routing.handlers.items():
        server.feature(method, routing.options.get(method))(_router(method, by_kind))
    gc.freeze()
    gc.enable()
    serve_stdio(server)
    return 0
