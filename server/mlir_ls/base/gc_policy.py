"""Keeps Python's collector away from big trees, which it would walk again and again, until there is much to free."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 30_000
_WORTH_COLLECTING, _MOST_UNCOLLECTED = 20_000, 400_000
"""In nodes."""
# There is one collector in a process, and so one count of each of these.
_discarded = 0
_builders = 0


@contextmanager
def building() -> Iterator[None]:
    """For work that makes much, and little garbage. Jobs take turns, so these need not nest."""
    global _builders
    if _discarded > _MOST_UNCOLLECTED:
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


def note_discarded(node_count: int) -> None:
    global _discarded
    _discarded += node_count


def collect() -> None:
    """It takes a while, so it is best done when the user pauses."""
    global _discarded
    if _discarded > _WORTH_COLLECTING:
        _discarded = 0
        gc.unfreeze()
        gc.collect()
        gc.freeze()
