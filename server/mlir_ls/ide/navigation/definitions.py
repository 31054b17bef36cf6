"""Go to definition, and find references."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...syntax.tree.nodes import Node, OpNode
from ...syntax.tree.problems import Place
from ...syntax.tree.templates import Mark, Role
from ..cursor import Entity, Occurrence, entity_of, occurrence_at

_find_value_names = re.compile(r"([!#][A-Za-z_][\w$]*)[.<]([\w$.]+)").finditer


class DefinedName(NamedTuple):
    """The name of an op, or the key of a type or attribute, such as `!llvm.ptr`."""

    key: str
    range: Range

    @property
    def dialect(self) -> str:
        return self.key.lstrip("!#").partition(".")[0]


def defined_name_at(document: Document, position: Position) -> DefinedName | None:
    """Types and attributes are found in the text: marking them would keep them from being parsed only once."""
    found = occurrence_at(document, position)
    if found and found.mark.role is Role.OP_NAME and isinstance(found.node, OpNode):
        return DefinedName(found.node.template.name, found.part.range_of(found.place))
    line, column = position
    for match in _find_value_names(document.lines[line]):
        if match.start() <= column <= match.end():
            where = Range(Position(line, match.start()), Position(line, match.end()))
            return DefinedName(f"{match[1]}.{match[2]}", where)
    return None


def definition(document: Document, position: Position) -> Range | None:
    found = occurrence_at(document, position)
    place = _definition(found) if found else None
    return found.part.range_of(place) if found and place else None


def references(document: Document, position: Position, include_definition: bool) -> list[Range]:
    found = occurrence_at(document, position)
    home = _definition(found) if found else None
    if found is None or home is None:
        return []
    return sorted({found.part.range_of(place) for place in _mentions(found) if include_definition or place != home})


def _definition(found: Occurrence) -> Place | None:
    if found.mark.role is Role.IDENTIFIER:
        return Place(found.node, found.mark.subject.declaration)
    entity = entity_of(found.node, found.mark)
    return entity.place if entity else None


def _mentions(found: Occurrence) -> Iterator[Place]:
    if found.mark.role is Role.IDENTIFIER:
        marks = found.node.template.marks
        yield from (Place(found.node, mark.span) for mark in marks if mark.subject == found.mark.subject)
        return
    entity = entity_of(found.node, found.mark)
    assert entity
    extent = entity.home.extent if entity.name[0] in "%^" else (0, None)
    for node in found.part.tree.pages.mentioning({entity.name}, *extent):
        for mark in node.template.marks:
            if _may_name(node, mark, entity) and entity_of(node, mark) == entity:
                yield Place(node, mark.span)


def _may_name(node: Node, mark: Mark, entity: Entity) -> bool:
    """A quick test that spares most marks a look-up."""
    slot = mark.subject.slot if mark.role is Role.VALUE_USE else mark.subject
    return node.names[slot] == entity.name if isinstance(slot, int) else entity.name[0] not in "%^"
