"""The record of what a check reads."""

from __future__ import annotations

from ...syntax.tree import Node


class _Check:
    __slots__ = ("parent_count", "reads", "subject")

    def __init__(self) -> None:
        self.subject: Node | None = None
        """The node that is being checked."""
        self.reads: list[object] = []
        self.parent_count = 0
        """How many of the reads are only of the text of the subject's parent."""


current_check = _Check()
record = current_check.reads.append
