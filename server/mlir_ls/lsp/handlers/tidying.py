"""Frees discarded trees while the user pauses."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from lsprotocol import types

from ...workspace import garbage

if TYPE_CHECKING:
    from ..server import Server

_PAUSE = 3.0


def register(server: Server) -> None:
    timer: asyncio.TimerHandle | None = None

    def postpone(_: object) -> None:
        nonlocal timer
        if timer:
            timer.cancel()
        timer = asyncio.get_running_loop().call_later(_PAUSE, garbage.collect)

    server.listen(types.TEXT_DOCUMENT_DID_CHANGE, postpone)
    server.listen(types.TEXT_DOCUMENT_DID_CLOSE, postpone)
