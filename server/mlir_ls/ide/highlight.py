"""The occurrences of the name under the cursor."""

from __future__ import annotations

from typing import NamedTuple

from ..text.positions import Position, Range
from ..workspace.document import Document
from .navigation import definition, references


class Highlight(NamedTuple):
    range: Range
    is_definition: bool


def highlights(document: Document, position: Position) -> list[Highlight]:
    home = definition(document, position)
    return [Highlight(where, where == home) for where in references(document, position, include_definition=True)]
