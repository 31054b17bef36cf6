"""Keeps Python's collector away from big trees, which it would walk again and again, until there is much to free."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 30_000
_WORTH_COLLECTING, _MOST_UNCOLLECTED = 20_000, 400_000
"""In nodes."""
_discarded = 0


@contextmanager
def building() -> Iterator[None]:
    if _discarded > _MOST_UNCOLLECTED:
        collect()
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()
        if was_enabled:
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
