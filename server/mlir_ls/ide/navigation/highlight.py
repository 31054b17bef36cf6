"""The occurrences of the name under the cursor."""

from __future__ import annotations

from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ..lit.filecheck_variables import variable_at
from .definitions import definition, references


class Highlight(NamedTuple):
    range: Range
    is_definition: bool


def highlights(document: Document, position: Position) -> list[Highlight]:
    if variable := variable_at(document, position):
        uses = set(variable.references(include_definition=False))
        return [Highlight(where, where not in uses) for where in variable.references()]
    home = definition(document, position)
    return [Highlight(where, where == home) for where in references(document, position, include_definition=True)]
