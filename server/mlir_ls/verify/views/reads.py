"""The record of what a check reads."""

from __future__ import annotations

from ...syntax.tree import Node


class _Reads:
    __slots__ = ("keys", "parent_count", "subject")

    def __init__(self) -> None:
        self.subject: Node | None = None
        """The node that is being checked."""
        self.keys: list[object] = []
        self.parent_count = 0
        """How many of the keys are only for the text of the subject's parent."""


Reads = _Reads()
record = Reads.keys.append
