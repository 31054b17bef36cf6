"""Serves on stdio until the client says to exit, closes it or dies, or a signal ends us."""

from __future__ import annotations

import asyncio
import logging
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

from lsprotocol import types
from pygls import io_

from ...base.scheduler import Priority, Scheduler
from ...toolchain.processes import exists
from .connection import Connection

_SECONDS_BETWEEN_LOOKS = 2


def serve_stdio(connection: Connection, scheduler: Scheduler) -> None:
    """pygls's own loop hands each header line to a thread and back, which takes longer than most answers do.

    Here one thread reads whole messages, so a burst of them is queued before any work that they defer.
    """
    connection.protocol.set_writer(io_.StdoutWriter(sys.stdout.buffer))
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    with suppress(BrokenPipeError, KeyboardInterrupt):
        asyncio.run(_serve(connection, scheduler))


async def _serve(connection: Connection, scheduler: Scheduler) -> None:
    loop, has_ended, has_died = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    protocol = connection.protocol

    def read() -> None:
        # Python cannot exit while a thread holds the lock of `sys.stdin`.
        stdin = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        relay: Any = SimpleNamespace(
            structure_message=None, handle_message=lambda data: loop.call_soon_threadsafe(protocol.receive, data)
        )
        io_.run(threading.Event(), stdin, relay, logging.getLogger(__name__))
        with suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(has_ended.set)

    def watch(process: int) -> None:
        if exists(process):
            scheduler.start(partial(watch, process), Priority.REQUEST, after=_SECONDS_BETWEEN_LOOKS)
        else:
            has_died.set()
            has_ended.set()

    def start_watching(params: types.InitializeParams) -> None:
        """In a container the client's process is never to be seen, and that is not its death."""
        if params.process_id and exists(params.process_id):
            watch(params.process_id)

    connection.listen(types.INITIALIZE, start_watching)
    threading.Thread(target=read, daemon=True).start()
    try:
        await has_ended.wait()
        # A script may send all its messages and close, and still wants the answers.
        while (protocol.is_holding or scheduler.is_busy(Priority.EDIT)) and not has_died.is_set():
            await asyncio.sleep(0)
        await asyncio.sleep(0.001)
    finally:
        scheduler.cancel_all()  # Which stops the processes that jobs have started.
