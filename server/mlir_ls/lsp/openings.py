"""Reads MLIR texts in turns with the other work, so that a big file holds up only the messages about itself."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..ods.registry import Registry
from ..turns import Job
from ..workspace.document import Document
from ..workspace.workspace import Workspace
from .protocol import Protocol

_SECONDS_PER_TURN = 0.02


class _Opening(NamedTuple):
    text: str
    finish: Callable[[Document], None]
    registry: Registry
    job: Job[Document]


class Openings:
    def __init__(self, workspace: Workspace, protocol: Protocol) -> None:
        self._workspace = workspace
        self._protocol = protocol
        self._under_way: dict[str, _Opening] = {}

    def __contains__(self, uri: str) -> bool:
        return uri in self._under_way

    def __len__(self) -> int:
        return len(self._under_way)

    def start(self, uri: str, text: str, finish: Callable[[Document], None]) -> None:
        job = Job(partial(self._workspace.document, text))
        self._protocol.hold(uri)
        opening = self._under_way[uri] = _Opening(text, finish, self._workspace.registry, job)
        self._go_on(uri, opening)

    def restart_outdated(self) -> None:
        for uri, opening in [*self._under_way.items()]:
            if opening.registry is not self._workspace.registry:
                opening.job.abandon()
                self.start(uri, opening.text, opening.finish)

    def _go_on(self, uri: str, opening: _Opening) -> None:
        outcome = opening.job.outcome
        if outcome.cancelled():
            return
        Registry.current = opening.registry  # Work on another document may have changed it.
        opening.job.take_turn(_SECONDS_PER_TURN)
        if not outcome.done():
            asyncio.get_running_loop().call_soon(self._go_on, uri, opening)
            return
        del self._under_way[uri]
        try:
            opening.finish(outcome.result())
        finally:
            self._protocol.release(uri)
