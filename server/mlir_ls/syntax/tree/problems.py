"""What is wrong, and where."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from ...base.diagnostics import Code
from .complaints import Complaint, complaint
from .nodes import Node
from .spans import Span


class Place(NamedTuple):
    node: Node
    span: Span


class Note(NamedTuple):
    place: Place
    message: str


class Problem:
    __slots__ = ("cause", "code", "complaint", "misspelt", "notes", "place")

    def __init__(
        self,
        code: Code,
        message: str | Complaint,
        place: Place,
        notes: tuple[Note, ...] = (),
        misspelt: str | None = None,
        cause: Hashable = None,
    ) -> None:
        self.code = code
        self.complaint = complaint(message)
        self.place = place
        self.notes = notes
        self.misspelt = misspelt
        """A name that nothing defines. Suggestions depend on the whole scope, so they are found on publishing."""
        self.cause = cause
        """Problems with one cause are shown as the first of them, with the rest as notes."""

    @property
    def message(self) -> str:
        return str(self.complaint)
