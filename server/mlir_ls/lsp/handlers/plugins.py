"""Shows in the editor that a plug-in has failed."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from lsprotocol import types

from ...api import plugin
from ...workspace import plugins
from ..conversion import warning

if TYPE_CHECKING:
    from ..server import Server


def register(server: Server) -> None:
    messages = _Messages(server)

    def start(_: types.InitializedParams) -> None:
        """One for `builtin` has been loaded before there was anyone to tell."""
        for fault in filter(None, (each.fault for each in plugins.packages("builtin"))):
            messages.show(fault)
        plugin.logger.addHandler(messages)

    server.listen(types.INITIALIZED, start)


class _Messages(logging.Handler):
    def __init__(self, server: Server) -> None:
        super().__init__(logging.ERROR)
        self._server = server

    def emit(self, record: logging.LogRecord) -> None:
        self.show(record.getMessage())

    def show(self, message: str) -> None:
        self._server.window_show_message(warning(message))
