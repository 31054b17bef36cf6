"""Workspace symbols. The search runs as a job, so other requests are answered meanwhile, and it can be cancelled."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from lsprotocol import types

from ...base.jobs import give_way
from ...base.scheduler import Priority, Scheduler
from ...documents.document import Document
from ...ide.navigation.workspace_symbols import DiskIndex, Symbol, mnemonics_of, records_in, search, symbols_of
from ..conversion import Json, local_path
from ..transport.connection import Connection
from .files import Files
from .progress import Progress
from .projects import Projects


class WorkspaceSymbols:
    def __init__(
        self, connection: Connection, scheduler: Scheduler, progress: Progress, projects: Projects, files: Files
    ) -> None:
        self._connection = connection
        self._progress = progress
        self._projects = projects
        self._files = files
        self._index = DiskIndex()

        @connection.feature(types.WORKSPACE_SYMBOL)
        async def on_request(params: types.WorkspaceSymbolParams) -> list[Json]:
            # Not as urgent as other requests, or the errors of a keystroke would wait for it.
            return await scheduler.answer(partial(self._search, params.query), Priority.SCREEN)

    def _search(self, query: str) -> list[Json]:
        client = self._connection.client
        with self._progress.of("Searching for symbols"):
            found = search(query, self._all_symbols())
        return [
            {
                "name": symbol.name,
                "kind": client.symbol_kind(symbol.kind, "workspace.symbol"),
                "containerName": symbol.container,
                "location": client.location(uri, symbol.range, symbol.line),
            }
            for uri, symbol in found
        ]

    def _all_symbols(self) -> Iterator[tuple[str, Symbol]]:
        self._files.wait_until_read()
        for file in [*self._files.open.values()]:
            if isinstance(file.document, Document) and self._files.is_ready(file):
                yield from [(file.uri, symbol) for symbol in symbols_of(file.document)]
                give_way()
            elif not isinstance(file.document, Document):
                yield from [(file.uri, symbol) for symbol in records_in("\n".join(file.document.lines))]
        open_paths = {path.resolve() for path in map(local_path, self._files.open) if path}
        workspace = self._projects.workspace
        for given, folder in zip(self._connection.client.folders, workspace.folders):
            yield from [(path.as_uri(), symbol) for path, symbol in mnemonics_of(workspace.nearest_project(folder))]
            for path, symbols in self._index.symbols(folder, workspace.nearest_project(folder)):
                if path not in open_paths:
                    open_paths.add(path)  # Folders may nest.
                    uri = (given / path.relative_to(folder)).as_uri()
                    yield from ((uri, symbol) for symbol in symbols)
