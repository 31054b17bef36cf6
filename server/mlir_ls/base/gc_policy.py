"""Keeps Python's collector away from big trees, which it would walk again and again."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 30_000
_WORTH_COLLECTING, _MOST_UNCOLLECTED = 20_000, 400_000
"""In nodes."""
# There is one collector in a process, and so one of each of these.
_remains: list[tuple[int, Callable[[], None]]] = []
_discarded = _unswept = _builders = 0


@contextmanager
def building() -> Iterator[None]:
    """For work that makes much, and little garbage. Jobs take turns, so these need not nest."""
    global _builders
    if _unswept > _MOST_UNCOLLECTED:
        collect()
    _builders += 1
    gc.disable()
    try:
        yield
    finally:
        _builders -= 1
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()
        if not _builders:
            gc.enable()


def discard(node_count: int, dismantle: Callable[[], None]) -> None:
    """`dismantle` breaks their cycles, so that they are freed with no collection."""
    global _discarded, _unswept
    _discarded += node_count
    _unswept += node_count
    _remains.append((node_count, dismantle))


def sweep() -> None:
    """For a job, which gives way meanwhile. Nothing may still use what was discarded."""
    global _unswept
    while _remains:
        node_count, dismantle = _remains.pop()
        _unswept -= node_count
        dismantle()


def collect() -> None:
    """It cannot give way, and takes as long as the trees are big."""
    global _discarded, _unswept
    if _discarded > _WORTH_COLLECTING:
        _discarded = _unswept = 0
        _remains.clear()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
