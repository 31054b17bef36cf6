"""Go to definition, and find references."""

from __future__ import annotations

from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import OpNode, Role
from ...sema.lexical import dialect_names


class DefinedName(NamedTuple):
    """The name of an op, or the key of a type or attribute, such as `!llvm.ptr`."""

    key: str
    range: Range

    @property
    def dialect(self) -> str:
        return self.key.lstrip("!#").partition(".")[0]


def defined_name_at(document: Document, position: Position) -> DefinedName | None:
    found = document.occurrence_at(position)
    if found and found.role is Role.OP_NAME and isinstance(found.node, OpNode):
        return DefinedName(found.node.template.name, found.range)
    line, column = position
    for key, (start, end) in dialect_names(document.lines[line]):
        if start <= column <= end:
            return DefinedName(key, Range(Position(line, start), Position(line, end)))
    return None


def definition(document: Document, position: Position) -> Range | None:
    found = document.occurrence_at(position)
    if found and document.is_log and not found.definition:
        from ..logs.features import earlier_definition

        found = earlier_definition(document, found)
    return found.definition if found else None


def references(document: Document, position: Position, include_definition: bool) -> list[Range]:
    found = document.occurrence_at(position)
    if found is None:
        return []
    return sorted({each.range for each in found.fellows()} - ({None} if include_definition else {found.definition}))
