"""Serves on stdio until the client says to exit, closes it, or dies."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
import threading
from contextlib import suppress
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from lsprotocol import types
from pygls import io_

from .protocol import Protocol

if TYPE_CHECKING:
    from .server import Server

_SECONDS_BETWEEN_LOOKS = 2


def serve_stdio(server: Server) -> None:
    """pygls's own loop hands each header line to a thread and back, which takes longer than most answers do.

    Here one thread reads whole messages, so a burst of them is queued before any work that they defer.
    """
    protocol = cast(Protocol, server.protocol)
    protocol.set_writer(io_.StdoutWriter(sys.stdout.buffer))
    with suppress(BrokenPipeError, KeyboardInterrupt):
        asyncio.run(_serve(server, protocol))


async def _serve(server: Server, protocol: Protocol) -> None:
    loop, has_ended, has_died = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    def read() -> None:
        # Python cannot exit while a thread holds the lock of `sys.stdin`.
        stdin = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        relay: Any = SimpleNamespace(
            structure_message=None, handle_message=lambda data: loop.call_soon_threadsafe(protocol.receive, data)
        )
        io_.run(threading.Event(), stdin, relay, logging.getLogger(__name__))
        with suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(has_ended.set)

    def watch(process: int | None) -> None:
        if _exists(process):
            loop.call_later(_SECONDS_BETWEEN_LOOKS, watch, process)
        else:
            has_died.set()
            has_ended.set()

    # In a container the client's process is never to be seen, and that is not its death.
    server.listen(types.INITIALIZE, lambda params: watch(params.process_id) if _exists(params.process_id) else None)
    threading.Thread(target=read, daemon=True).start()
    await has_ended.wait()
    # A script may send all its messages and close, and still wants the answers.
    while server.openings and not has_died.is_set():
        await asyncio.sleep(0)
    await asyncio.sleep(0)


def _exists(process: int | None) -> bool:
    if not process or os.name != "posix":
        return False
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True
