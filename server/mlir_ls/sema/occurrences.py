"""The places where a text names something, and the lists of a thing's uses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..base.positions import Position, Range
from ..syntax.tree.nodes import Node
from ..syntax.tree.problems import Place
from ..syntax.tree.templates import Identifier, Mark, Role, Use
from .entities import Entity, entity_of, is_guessed_symbol
from .semantics import Semantics, locate

_DEFINITIONS = (Role.VALUE_DEFINITION, Role.BLOCK_DEFINITION, Role.SYMBOL_DEFINITION, Role.ALIAS_DEFINITION)


class Occurrence(NamedTuple):
    sema: Semantics
    node: Node
    mark: Mark

    @property
    def role(self) -> Role:
        return self.mark.role

    @property
    def range(self) -> Range:
        return self.sema.range_of(Place(self.node, self.mark.span))

    @property
    def text(self) -> str:
        return self.sema.text_of(self.range)

    @property
    def entity(self) -> Entity | None:
        """What it names, if that is defined."""
        return entity_of(self.node, self.mark)

    @property
    def name(self) -> str | None:
        """That of a value, a block or an alias."""
        if self.role in (Role.ALIAS_USE, Role.ALIAS_DEFINITION):
            return str(self.mark.subject)
        slot = self.use.slot if self.use else self.mark.subject
        return self.node.names[slot] if isinstance(slot, int) else None

    @property
    def path(self) -> tuple[str, ...]:
        """A symbol's, up to this part of it."""
        return (self.mark.subject or ()) if self.role in (Role.SYMBOL_USE, Role.SYMBOL_DEFINITION) else ()

    @property
    def use(self) -> Use | None:
        return self.mark.subject if self.role is Role.VALUE_USE else None

    @property
    def identifier(self) -> Identifier | None:
        return self.mark.subject if self.role is Role.IDENTIFIER else None

    @property
    def is_result(self) -> bool:
        """Whether it names one of its node's own values, rather than an argument for a region."""
        return self.role is Role.VALUE_DEFINITION and self.mark.subject < len(self.node.template.defines)

    @property
    def is_definition(self) -> bool:
        if self.identifier:
            return self.mark.span == self.identifier.declaration
        if self.role is Role.SYMBOL_DEFINITION and is_guessed_symbol(self.node):
            return self.entity is not None and self.entity.definer is self.node
        return self.role in _DEFINITIONS

    @property
    def definition(self) -> Range | None:
        if self.identifier:
            return self.sema.range_of(Place(self.node, self.identifier.declaration))
        return self.sema.range_of(entity.place) if (entity := self.entity) else None

    def in_node(self, node: Node) -> Occurrence:
        """The same in another node of its template."""
        return Occurrence(self.sema, node, self.mark)

    def fellows(self) -> list[Occurrence]:
        """All that name the same thing, with itself and the definition."""
        if self.identifier:
            return [each for each in occurrences(self.sema, self.node) if each.identifier == self.identifier]
        return [*mentions(self.sema, entity)] if (entity := self.entity) else []


def occurrence_at(sema: Semantics, position: Position) -> Occurrence | None:
    node, row = locate(sema.root, sema.map.inner(position))
    if node is None:
        return None
    spot = node.template.spot(row, position.column, sema.line(position.line))
    touched = [m for m in node.template.marks if m.span[0] <= spot <= m.span[1] and m.role is not Role.DECLARATION]
    mark = next((mark for mark in touched if spot < mark.span[1]), next(iter(touched), None))
    return mark and Occurrence(sema, node, mark)


def occurrences(sema: Semantics, node: Node, *roles: Role) -> list[Occurrence]:
    """In its own text, in order. With roles, only those."""
    return [Occurrence(sema, node, mark) for mark in node.template.marks if not roles or mark.role in roles]


def mentions(sema: Semantics, entity: Entity) -> Iterator[Occurrence]:
    """Its definition and its uses."""
    is_local = entity.name[0] in "%^"
    for node in sema.mentioning({entity.name}, entity.home if is_local else None):
        for mark in node.template.marks:
            slot = mark.subject.slot if mark.role is Role.VALUE_USE else mark.subject
            may_name_it = node.names[slot] == entity.name if isinstance(slot, int) else not is_local
            if may_name_it and entity_of(node, mark) == entity:
                yield Occurrence(sema, node, mark)


def uses(sema: Semantics, entity: Entity) -> list[Occurrence]:
    """In the order of the text."""
    found = (each for each in mentions(sema, entity) if not each.is_definition)
    return sorted(found, key=lambda each: (each.node.position, each.mark.span))


def maps_of(sema: Semantics, node: Node) -> list[list[Occurrence]]:
    """The identifiers of each map and set that the node spells."""
    maps: list[list[Occurrence]] = []
    for each in occurrences(sema, node, Role.IDENTIFIER):
        is_first = each.is_definition and each.mark.subject.position == 0
        # No bracket opens between a map's dimensions and its symbols.
        if is_first and (not maps or "(" in text_between(maps[-1][-1], each)):
            maps.append([])
        maps[-1].append(each)
    return maps


def text_between(first: Occurrence, second: Occurrence) -> str:
    return first.sema.text_of(Range(first.range.end, second.range.start))
