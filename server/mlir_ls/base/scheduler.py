"""Runs all work that is not an answer, in turns short enough that the next message is never kept waiting long."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from time import perf_counter
from typing import Any, Generic, TypeVar

from greenlet import getcurrent

from .jobs import Interruptible

T = TypeVar("T")
_logger = logging.getLogger(__name__)
_TURN, _BACKGROUND_TURN = 0.02, 0.001
"""In seconds."""
_REST = 0.0005
"""After a turn in the background, so that the thread that reads messages gets the interpreter."""


class Priority(IntEnum):
    REQUEST = 0
    """The user is waiting for it."""
    EDIT = 1
    """It shows what the last edit did."""
    SCREEN = 2
    """It is about a file that is open."""
    BACKGROUND = 3


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T], priority: Priority, owner: Hashable, name: Hashable) -> None:
        self.priority = priority
        self.owner = owner
        self.name = self if name is None else name
        self.outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.stack = Interruptible(work)
        self.is_awaited = False
        self.timer: asyncio.TimerHandle | None = None


class Scheduler:
    """The most urgent job runs first, and equally urgent ones take turns."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, dict[Hashable, Job[Any]]] = {}
        self._ready: list[deque[Job[Any]]] = [deque() for _ in Priority]
        self._next_turn: asyncio.Handle | None = None

    def start(
        self, work: Callable[[], T], priority: Priority, owner: Hashable = None, name: Hashable = None, after: float = 0
    ) -> Job[T]:
        """It takes the place of the owner's job of that name, and waits `after` seconds first.

        A fault in it is logged, and its outcome is then cancelled.
        """
        if name is not None:
            self.cancel(owner, name)
        job = Job(work, priority, owner, name)
        self._jobs.setdefault(owner, {})[job.name] = job
        if after:
            job.timer = asyncio.get_running_loop().call_later(after, self._wake, job)
        else:
            self._wake(job)
        return job

    def hurry(self, job: Job[Any]) -> None:
        """Gives a job that has just been started its first turn at once."""
        self._ready[job.priority].remove(job)
        self._run(job)

    async def answer(self, work: Callable[[], T], priority: Priority = Priority.REQUEST) -> T:
        """For a request that takes long. Cancelling it cancels the work, and a fault in the work is raised here."""
        job = self.start(work, priority)
        job.is_awaited = True
        try:
            return await job.outcome
        finally:
            self._end(job)

    def has(self, owner: Hashable, name: Hashable) -> bool:
        return name in self._jobs.get(owner, ())

    def cancel(self, owner: Hashable, name: Hashable = None) -> None:
        """The owner's job of that name, or all its jobs. Each has unwound when this returns."""
        jobs = self._jobs.get(owner, {})
        for job in [*jobs.values()] if name is None else [jobs[name]] if name in jobs else []:
            self._end(job)

    def cancel_all(self) -> None:
        for owner in [*self._jobs]:
            self.cancel(owner)

    def is_busy(self, priority: Priority) -> bool:
        """Whether a job at least so urgent could run now."""
        return any(self._ready[: priority + 1])

    def _end(self, job: Job[Any]) -> None:
        jobs = self._jobs.get(job.owner, {})
        if jobs.get(job.name) is not job:
            return
        del jobs[job.name]
        if not jobs:
            del self._jobs[job.owner]
        if job.timer:
            job.timer.cancel()
        if job in self._ready[job.priority]:
            self._ready[job.priority].remove(job)
        job.outcome.cancel()
        if job.stack and job.stack is not getcurrent():
            job.stack.parent = getcurrent()  # It comes back here once it has unwound.
            job.stack.throw()

    def _wake(self, job: Job[Any]) -> None:
        if not job.outcome.done():
            self._ready[job.priority].append(job)
            self._plan(delay=0)

    def _plan(self, delay: float) -> None:
        if self._next_turn and (delay or not isinstance(self._next_turn, asyncio.TimerHandle)):
            return
        if self._next_turn:
            self._next_turn.cancel()
        loop = asyncio.get_running_loop()
        self._next_turn = loop.call_later(delay, self._take_turn) if delay else loop.call_soon(self._take_turn)

    def _take_turn(self) -> None:
        self._next_turn = None
        if queue := next(filter(None, self._ready), None):
            self._run(queue.popleft())
        if any(self._ready):
            self._plan(delay=0 if self.is_busy(Priority.SCREEN) else _REST)

    def _run(self, job: Job[Any]) -> None:
        job.stack.parent = getcurrent()
        job.stack.deadline = perf_counter() + (_BACKGROUND_TURN if job.priority is Priority.BACKGROUND else _TURN)
        try:
            result = job.stack.switch()
        except Exception as error:
            if job.is_awaited and not job.outcome.done():
                job.outcome.set_exception(error)
            else:
                _logger.exception("a job failed")
            self._end(job)
            return
        if job.outcome.done():  # It was cancelled during its own turn.
            if job.stack:
                job.stack.throw()
        elif job.stack.dead:
            job.outcome.set_result(result)
            self._end(job)
        elif result:
            result.add_done_callback(lambda _: self._wake(job))
        else:
            self._ready[job.priority].append(job)


class Slots:
    """Lets only so many jobs do something at once."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._released = asyncio.Event()

    @contextmanager
    def taking(self) -> Iterator[None]:
        while not self._free:
            self._released.clear()
            wait(self._released.wait())
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
            self._released.set()


def wait(awaitable: Awaitable[T], timeout: float | None = None) -> T:
    """For a job: others run meanwhile. If the job is cancelled, so is what it waits for."""
    future, stack = (
        asyncio.ensure_future(awaitable if timeout is None else asyncio.wait_for(awaitable, timeout)),
        getcurrent(),
    )
    try:
        if not future.done() and stack.parent is not None:
            stack.parent.switch(future)
        return future.result()
    finally:
        future.cancel()
