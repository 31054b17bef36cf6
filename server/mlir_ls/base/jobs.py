"""Work that can be interrupted, though it is written as plain calls. One job runs at a time, so none needs a lock."""

from __future__ import annotations

from time import perf_counter

from greenlet import getcurrent, greenlet


class Interruptible(greenlet):
    """The stack of a job, which it keeps between its turns."""

    deadline = 0.0


def give_way() -> None:
    """Marks a place where a job may be interrupted, or cancelled. Outside one it does nothing."""
    stack = getcurrent()
    if type(stack) is Interruptible and perf_counter() > stack.deadline and stack.parent is not None:
        stack.parent.switch()
