"""The record of what a check reads."""

from __future__ import annotations

from ..ods.context import Context
from ..syntax.tree.nodes import Node


class Reads:
    __slots__ = ("context", "keys", "parent_count", "record", "subject")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.subject: Node | None = None
        """The node that is being checked."""
        self.keys: list[object] = []
        self.record = self.keys.append
        self.parent_count = 0
        """How many of the keys stand only for the text of the subject's parent."""
