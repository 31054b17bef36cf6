"""What is under the cursor, and what it refers to."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ..base.positions import Position, Range
from ..documents.document import Document
from ..documents.fragment import Fragment
from ..sema.places import definition_place
from ..syntax.tree.nodes import BlockNode, Node, OpNode, RegionNode, resolve
from ..syntax.tree.problems import Place
from ..syntax.tree.templates import Mark, Role

_line = attrgetter("line")


class Occurrence(NamedTuple):
    part: Fragment
    node: Node
    mark: Mark

    @property
    def place(self) -> Place:
        return Place(self.node, self.mark.span)


class Entity(NamedTuple):
    """A value, block, symbol or alias: the node that defines it, and its name with the sigil."""

    definer: Node
    name: str

    @property
    def place(self) -> Place:
        return definition_place(self.definer, self.name)

    @property
    def home(self) -> RegionNode:
        return self.definer.block.region

    def line_number(self, part: Fragment) -> int:
        """Of its definition, as people count."""
        return part.range_of(self.place).start.line + 1


def occurrence_at(document: Document, position: Position) -> Occurrence | None:
    part = document.fragment_at(position.line)
    node, mark = mark_at(part, in_part(part, position))
    return Occurrence(part, node, mark) if node and mark else None


def mark_at(part: Fragment, position: Position) -> tuple[Node | None, Mark | None]:
    """The position is counted from the part's first line."""
    node, row = node_at(part.tree.root, position)
    if node is None:
        return None, None
    spot = node.template.spot(row, position.column, part.tree.lines[position.line])
    touched = [
        mark
        for mark in node.template.marks
        if mark.span[0] <= spot <= mark.span[1] and mark.role is not Role.DECLARATION
    ]
    return node, next((mark for mark in touched if spot < mark.span[1]), next(iter(touched), None))


def entity_of(node: Node, mark: Mark) -> Entity | None:
    """What a mark names, if that is defined."""
    match mark.role:
        case Role.VALUE_USE:
            name = node.names[mark.subject.slot]
            return find_value(node, name) or _argument(node, name, mark.subject.slot)
        case Role.VALUE_DEFINITION:
            name = node.names[mark.subject]
            is_own = mark.subject < len(node.template.defines)
            return Entity(node, name) if is_own else _argument(node, name, mark.subject)
        case Role.BLOCK_USE | Role.BLOCK_DEFINITION:
            name = node.names[mark.subject]
            return _found(node.block.region.names.get(name), name)
        case Role.ALIAS_USE | Role.ALIAS_DEFINITION | Role.LOCATION_USE:
            name = node.names[mark.subject] if mark.role is Role.LOCATION_USE else mark.subject
            return _found(list(regions_around(node))[-1].names.get(name), name)
        case Role.SYMBOL_DEFINITION if isinstance(node, OpNode) and node.template.symbol:
            name = node.template.symbol.lstrip("?")
            return (find_symbol(node, (name[1:],)) if is_guessed_symbol(node) else None) or Entity(node, name)
        case Role.SYMBOL_USE:
            return find_symbol(node, mark.subject)
    return None


def maps_of(part: Fragment, node: Node) -> list[list[Mark]]:
    """The marks of the identifiers of each map and set that the node spells."""
    maps: list[list[Mark]] = []
    for mark in node.template.marks:
        if mark.role is not Role.IDENTIFIER:
            continue
        is_first = mark.span == mark.subject.declaration and mark.subject.position == 0
        # No bracket opens between a map's dimensions and its symbols.
        if is_first and (not maps or "(" in text_between(part, node, maps[-1][-1].span[1], mark.span[0])):
            maps.append([])
        maps[-1].append(mark)
    return maps


def text_between(part: Fragment, node: Node, start: int, end: int) -> str:
    """From one spot of a node to another."""
    return _text(part, part.tree.position_of(node, start), part.tree.position_of(node, end))


def text_of(part: Fragment, where: Range) -> str:
    return _text(part, in_part(part, where.start), in_part(part, where.end))


def _text(part: Fragment, start: Position, end: Position) -> str:
    lines = part.tree.lines[start.line : end.line + 1]
    text = "\n".join(lines)
    return text[start.column : len(text) - len(lines[-1]) + end.column] if lines else ""


def in_part(part: Fragment, position: Position) -> Position:
    """A position of the document, counted from the part's first line."""
    return Position(position.line - part.first_line, position.column)


def nodes_between(region: RegionNode, first: int, stop: int) -> Iterator[Node]:
    """In order, the nodes that start on these lines, after those whose own text may run into them from above."""
    items = region.items
    for node in items[max(bisect_left(items, first, key=_line) - 1, 0) : bisect_left(items, stop, key=_line)]:
        if not node.bodies or not any(body.line - body.height < first and stop <= body.line for body in node.bodies):
            yield node
        for body in node.bodies:
            if body.line >= first:
                yield from nodes_between(body, first, stop)


def fragments_between(document: Document, first: int, stop: int) -> Iterator[tuple[Fragment, int, int]]:
    """Each part that has some of these lines, and which of its own they are."""
    for part in document.fragments:
        low, high = max(first - part.first_line, 0), min(stop - part.first_line, len(part.tree.lines))
        if low < high:
            yield part, low, high


def extent_of(part: Fragment, node: Node) -> Range:
    """All its text, with its regions."""
    start = Position(part.first_line + node.line, node.column)
    end = part.range_of(Place(node, (0, node.template.end))).end
    for body in node.bodies[-1:]:
        if body.limit is not None and body.items:  # It lacks its `}`.
            end = max(end, extent_of(part, body.items[-1]).end)
    return Range(start, max(start, end))


def node_at(region: RegionNode, position: Position) -> tuple[Node | None, int]:
    """The node in whose own text the position is, and its row there."""
    index = bisect_right(region.items, position, key=attrgetter("position")) - 1
    if index < 0:
        return None, 0
    node = region.items[index]
    line, row = node.line, 0
    for body in node.bodies:
        if position >= body.position:
            line, row = body.line, body.form.row + 1
        elif body.items and position >= body.items[0].position:
            return node_at(body, position)
    return node, row + position.line - line


def regions_around(node: Node) -> Iterator[RegionNode]:
    region: RegionNode | None = node.block.region
    while region:
        yield region
        region = region.outer


def _found(definer: Node | None, name: str) -> Entity | None:
    return Entity(definer, name) if definer else None


def find_value(node: Node, name: str) -> Entity | None:
    definer, _ = resolve(node, name)
    if isinstance(definer, BlockNode) and definer.is_entry and definer.argument(name).may_be_use:
        return find_value(definer.region.owner, name) or Entity(definer, name)
    return _found(definer, name)


def _argument(node: Node, name: str, slot: int) -> Entity | None:
    entries = (body.entry for body in node.bodies if any(each.slot == slot for each in body.entry.template.arguments))
    return _found(next(entries, None), name)


def find_symbol(node: Node, path: tuple[str, ...]) -> Entity | None:
    """The search goes on past the nearest symbol table, since some ops look further out."""
    regions = [*node.bodies, *regions_around(node)]
    candidates = [each for region in regions for each in _symbols_in(region, path[0])]
    # Of unknown ops with no region that start with the name, the outermost is the likeliest to define it.
    guesses = [each for each in candidates if is_guessed_symbol(each)]
    for found in [each for each in candidates if not is_guessed_symbol(each)] + sorted(
        guesses, key=lambda guess: guess.block.region.depth
    ):
        nested: Node | None = found
        for name in path[1:]:
            nested = next(iter(_symbols_in(nested.bodies[0], name)), None) if nested and nested.bodies else None
        if nested:
            return Entity(nested, f"@{path[-1]}")
    return None


def _symbols_in(region: RegionNode, name: str) -> list[Node]:
    keys = f"@{name}", f"?@{name}"
    later = sorted((node for key, node in region.repeated if key in keys), key=attrgetter("position"))
    return [*filter(None, map(region.names.get, keys)), *later]


def is_guessed_symbol(node: Node) -> bool:
    """An unknown op that starts with `@name` may as well refer to that symbol."""
    return isinstance(node, OpNode) and node.template.is_tolerant and not node.template.definition and not node.bodies
