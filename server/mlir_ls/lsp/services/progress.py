"""Shows in the editor that some work is taking long."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ...base.scheduler import Priority, Scheduler, wait
from ..transport.connection import Connection

_PATIENCE = 1.0
"""Seconds for which work goes unmentioned."""


class Progress:
    def __init__(self, connection: Connection, scheduler: Scheduler) -> None:
        self._connection = connection
        self._scheduler = scheduler

    @contextmanager
    def of(self, title: str) -> Iterator[Callable[[float], None]]:
        """Gives a function to tell the share that is done. The work does not wait for the client."""
        owner, shares = object(), deque[float](maxlen=1)
        if self._connection.client.supports("window.work_done_progress"):
            self._scheduler.start(lambda: self._show(title, shares), Priority.REQUEST, owner, after=_PATIENCE)
        try:
            yield shares.append
        finally:
            self._scheduler.cancel(owner)

    def _show(self, title: str, shares: deque[float]) -> None:
        """Until it is cancelled."""
        progress, token = self._connection.work_done_progress, str(uuid4())
        with suppress(JsonRpcException):
            wait(asyncio.shield(progress.create_async(token)))
            progress.begin(token, types.WorkDoneProgressBegin(title, percentage=0 if shares else None))
            try:
                while True:
                    wait(asyncio.sleep(_PATIENCE / 2))
                    if shares:
                        progress.report(token, types.WorkDoneProgressReport(percentage=int(100 * min(shares.pop(), 1))))
            finally:
                progress.end(token, types.WorkDoneProgressEnd())
