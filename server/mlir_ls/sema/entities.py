"""What names refer to: values, blocks, symbols and aliases."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ..base.spelling import one_key_away
from ..syntax.tree.nodes import BlockNode, Node, OpNode, RegionNode, resolve
from ..syntax.tree.problems import Place
from ..syntax.tree.templates import Mark, Role, Use
from .places import definition_place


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


def is_sure_symbol(node: Node) -> bool:
    return isinstance(node, OpNode) and node.template.symbol is not None and not is_guessed_symbol(node)


def visible_lookalike(node: Node, name: str) -> str | None:
    """A name in scope that is one key away from this one."""
    candidates = [each for each in one_key_away(name) if each != name]
    regions = [node.block.region] if name[0] == "^" else regions_around(node)
    return next((each for region in regions for each in candidates if each in region.names), None)


def operand_name(op: Node, use: Use) -> str:
    name = op.names[use.slot]
    return value_name(resolve(op, name)[0], name, use.number)


def value_name(definer: Node | None, name: str, number: int) -> str:
    """As the compiler prints it: every result of a group has its number, the first too."""
    is_in_group = isinstance(definer, OpNode) and len(definer.types_of(name)) > 1
    return f"{name}#{number}" if number or is_in_group else name
