"""Long work that takes turns with its caller. Only one of the two runs at a time, so neither needs locks."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

T = TypeVar("T")
_STACK_SIZE = 32 << 20  # On macOS a thread's is otherwise too small for deep nesting.


class _Abandoned(BaseException):
    pass


class Job(Generic[T]):
    """It has a thread only to keep its stack between turns."""

    running: ClassVar[Job[Any] | None] = None

    def __init__(self, work: Callable[[], T]) -> None:
        self.outcome: Future[T] = Future()
        self._deadline = 0.0
        self._own_turn, self._callers_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._is_abandoned = False
        threading.stack_size(_STACK_SIZE)
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def take_turn(self, seconds: float) -> None:
        """Returns when the work ends, or when it first calls `give_way` after that long."""
        Job.running, self._deadline = self, perf_counter() + seconds
        self._own_turn.release()
        self._callers_turn.acquire()
        Job.running = None

    def abandon(self) -> None:
        self._is_abandoned = True
        self.take_turn(0)

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._wait_for_turn()
            self.outcome.set_result(work())
        except _Abandoned:
            self.outcome.cancel()
        except BaseException as error:
            self.outcome.set_exception(error)
        finally:
            self._callers_turn.release()

    def _wait_for_turn(self) -> None:
        self._own_turn.acquire()
        if self._is_abandoned:
            raise _Abandoned


def give_way() -> None:
    """Marks a place where a job may be interrupted. Outside one it does nothing."""
    job = Job.running
    if job and perf_counter() > job._deadline:
        job._callers_turn.release()
        job._wait_for_turn()
