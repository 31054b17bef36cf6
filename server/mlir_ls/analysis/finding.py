"""A certain fault that the compiler lets by."""

from __future__ import annotations

from typing import NamedTuple

from ..base.diagnostics import Code
from ..sema import Node


class Finding(NamedTuple):
    code: Code
    message: str
    at: Node | None = None
    """If that is not the op that was examined."""
    notes: tuple[tuple[Node, str], ...] = ()
