"""The record of what a check reads."""

from __future__ import annotations

from typing import ClassVar

from ...syntax.tree import Node


class Reads:
    subject: ClassVar[Node | None] = None
    """The node that is being checked."""
    keys: ClassVar[list[object]] = []


record = Reads.keys.append
