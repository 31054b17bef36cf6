"""Workspace symbols."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from ...ide.workspace_symbols import DiskIndex, Symbol, search, symbols_of
from ...workspace.document import Document
from ..conversion import Client, Json, folders_of, local_path

if TYPE_CHECKING:
    from ..server import Server


def register(server: Server) -> None:
    index = DiskIndex()

    def all_symbols() -> Iterator[tuple[str, Symbol]]:
        for uri, file in server.files.items():
            if isinstance(file.document, Document):
                yield from ((uri, symbol) for symbol in symbols_of(file.document))
        open_paths = set(map(local_path, server.files))
        for path, symbols in index.symbols(folders_of(server.workspace), server.definitions.registry):
            if path not in open_paths:
                uri = path.as_uri()
                yield from ((uri, symbol) for symbol in symbols)

    @server.feature(types.WORKSPACE_SYMBOL)
    def on_workspace_symbols(params: types.WorkspaceSymbolParams) -> list[Json]:
        return [_information(server.client, uri, symbol) for uri, symbol in search(params.query, all_symbols())]


def _information(client: Client, uri: str, symbol: Symbol) -> Json:
    return {
        "name": symbol.name,
        "kind": client.symbol_kind(symbol.kind, "workspace.symbol"),
        "containerName": symbol.container,
        "location": client.location(uri, symbol.range, symbol.line),
    }
