"""What is under the cursor, and what it refers to."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ..syntax.problems import Place
from ..syntax.shapes import Mark, Role
from ..syntax.tree import BlockNode, Node, OpNode, RegionNode, resolve
from ..text.positions import Position
from ..verify.names import definition_place
from ..workspace.document import Document, Part


class Occurrence(NamedTuple):
    part: Part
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


def occurrence_at(document: Document, position: Position) -> Occurrence | None:
    part = document.part_at(position.line)
    local = Position(position.line - part.first_line, position.column)
    node, row = _node_at(part.tree.root, local)
    if node is None:
        return None
    spot = node.shape.spot(row, local.column, document.lines[position.line])
    touched = [
        mark for mark in node.shape.marks if mark.span[0] <= spot <= mark.span[1] and mark.role is not Role.DECLARATION
    ]
    mark = next((mark for mark in touched if spot < mark.span[1]), next(iter(touched), None))
    return Occurrence(part, node, mark) if mark else None


def entity_of(node: Node, mark: Mark) -> Entity | None:
    """What a mark names, if that is defined."""
    match mark.role:
        case Role.VALUE_USE:
            name = node.names[mark.subject.slot]
            return _value(node, name) or _argument(node, name, mark.subject.slot)
        case Role.VALUE_DEFINITION:
            name = node.names[mark.subject]
            is_own = mark.subject < len(node.shape.defines)
            return Entity(node, name) if is_own else _argument(node, name, mark.subject)
        case Role.BLOCK_USE | Role.BLOCK_DEFINITION:
            name = node.names[mark.subject]
            return _found(node.block.region.names.get(name), name)
        case Role.ALIAS_USE | Role.ALIAS_DEFINITION:
            return _found(list(_regions_around(node))[-1].names.get(mark.subject), mark.subject)
        case Role.SYMBOL_DEFINITION if isinstance(node, OpNode) and node.shape.symbol:
            name = node.shape.symbol.lstrip("?")
            return (_symbol(node, (name[1:],)) if _is_guess(node) else None) or Entity(node, name)
        case Role.SYMBOL_USE:
            return _symbol(node, mark.subject)
    return None


def _node_at(region: RegionNode, position: Position) -> tuple[Node | None, int]:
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
            return _node_at(body, position)
    return node, row + position.line - line


def _regions_around(node: Node) -> Iterator[RegionNode]:
    region: RegionNode | None = node.block.region
    while region:
        yield region
        region = region.outer


def _found(definer: Node | None, name: str) -> Entity | None:
    return Entity(definer, name) if definer else None


def _value(node: Node, name: str) -> Entity | None:
    definer, _ = resolve(node, name)
    if isinstance(definer, BlockNode) and definer.is_entry and definer.argument(name).may_be_use:
        return _value(definer.region.owner, name) or Entity(definer, name)
    return _found(definer, name)


def _argument(node: Node, name: str, slot: int) -> Entity | None:
    entries = (body.entry for body in node.bodies if any(each.slot == slot for each in body.entry.shape.arguments))
    return _found(next(entries, None), name)


def _symbol(node: Node, path: tuple[str, ...]) -> Entity | None:
    """The search goes on past the nearest symbol table, since some ops look further out."""
    regions = [*node.bodies, *_regions_around(node)]
    candidates = [each for region in regions for each in _symbols_in(region, path[0])]
    # Of unknown ops with no region that start with the name, the outermost is the likeliest to define it.
    guesses = [each for each in candidates if _is_guess(each)]
    for found in [each for each in candidates if not _is_guess(each)] + sorted(guesses, key=_depth):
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


def _is_guess(node: Node) -> bool:
    """An unknown op that starts with `@name` may as well refer to that symbol."""
    return isinstance(node, OpNode) and node.shape.is_tolerant and not node.shape.definition and not node.bodies


def _depth(node: Node) -> int:
    return node.block.region.depth
