"""The client, as the services see it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ... import __version__
from ..conversion import Client, Json, local_path
from .protocol import Protocol, RequestFailed


class Connection(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("mlir-ls", __version__, protocol_cls=Protocol)
        self._listeners: dict[str, list[Callable[[Any], None]]] = {}
        self._said: set[str] = set()
        self.listen(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._follow_folders)

    @cached_property
    def client(self) -> Client:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        return Client(self.client_capabilities, encoding, self._folders())

    def listen(self, method: str, listener: Callable[[Any], None]) -> None:
        """Several services may hear one notification, or `initialize`. Each gets its parameters."""
        if method not in self._listeners:
            listeners = self._listeners[method] = []

            def notify(params: Any) -> None:
                for each in listeners:
                    each(params)

            self.feature(method)(notify)
        self._listeners[method].append(listener)

    def send_diagnostics(self, uri: str, diagnostics: list[Json], version: int | None = None) -> None:
        parameters = {"uri": uri, **({} if version is None else {"version": version}), "diagnostics": diagnostics}
        self.protocol.send_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, parameters)

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def warn_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.warn(message)

    def report_server_error(self, error: Exception, source: object) -> None:
        """A fault of ours is logged. It costs one result, which is not worth a pop-up."""
        if not isinstance(error, RequestFailed):
            logging.getLogger(__name__).error("%s", error, exc_info=error)

    def _folders(self) -> list[Path]:
        uris = [*self.workspace.folders] or [self.workspace.root_uri or ""]
        return [path for uri in uris if (path := local_path(uri))]

    def _follow_folders(self, _: object) -> None:
        self.client.folders[:] = self._folders()
