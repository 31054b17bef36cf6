"""The editor's settings for us, whichever of the protocol's three ways they come in."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ...base.scheduler import Priority, Scheduler, wait
from ..conversion import Json
from ..transport.connection import Connection

_SECTION = "mlir-ls"


class EditorSettings:
    def __init__(self, connection: Connection, scheduler: Scheduler) -> None:
        self.on_changed: list[Callable[[Json], None]] = []
        self._connection = connection
        self._scheduler = scheduler
        self._initial: Json = {}
        connection.listen(types.INITIALIZE, self._start)
        connection.listen(types.INITIALIZED, lambda _: self._ask())
        connection.listen(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._take_change)

    def _start(self, params: types.InitializeParams) -> None:
        options = params.initialization_options
        self._initial = _table(options.get(_SECTION, options) if isinstance(options, dict) else None) or {}
        self._tell(self._initial)

    def _take_change(self, params: types.DidChangeConfigurationParams) -> None:
        """Many clients say only that something has changed."""
        section = _table(params.settings.get(_SECTION) if isinstance(params.settings, dict) else None)
        if section is None:
            self._ask()
        else:
            self._scheduler.cancel(self)
            self._tell(section)

    def _ask(self) -> None:
        def ask() -> None:
            params = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            with suppress(JsonRpcException):
                answers = wait(asyncio.shield(self._connection.workspace_configuration_async(params)))
                self._tell(_table(next(iter(answers or ()), None)) or self._initial)

        if self._connection.client.supports("workspace.configuration"):
            self._scheduler.start(ask, Priority.REQUEST, self, "ask")

    def _tell(self, section: Json) -> None:
        for listener in self.on_changed:
            listener(section)


def _table(value: object) -> Json | None:
    return value if isinstance(value, dict) else {} if value == [] else None  # Lua's empty table is a list.
