"""Who calls whom. Any reference to a function counts, since a dialect's calls and launches need not be known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...syntax.tree.nodes import Node, OpNode
from ...syntax.tree.problems import Place
from ...syntax.tree.templates import Role
from ..cursor import entity_of, is_guessed_symbol, occurrence_at, regions_around
from .outline import Entry, entry_of, kind_of

_SYMBOL_ROLES = (Role.SYMBOL_USE, Role.SYMBOL_DEFINITION)


class Calls(NamedTuple):
    other: Entry
    """The caller or the callee."""
    sites: list[Range]


def function_at(document: Document, position: Position) -> Entry | None:
    """The one that is named here, or whose op this is."""
    part, function = _function_at(document, position)
    return entry_of(part, function) if function else None


def incoming_calls(document: Document, position: Position) -> list[Calls]:
    part, function = _function_at(document, position)
    symbol = function.template.symbol if function else None
    nodes = part.tree.pages.mentioning({symbol.lstrip("?")}) if symbol else ()
    return _grouped(part, ((_caller(site.node), site) for callee, site in _calls(nodes) if callee is function))


def outgoing_calls(document: Document, position: Position) -> list[Calls]:
    part, function = _function_at(document, position)
    nodes = [node for node in function.walk() if node.template.mentions] if function else []
    return _grouped(part, ((callee, site) for callee, site in _calls(nodes) if _caller(site.node) is function))


def _function_at(document: Document, position: Position) -> tuple[Fragment, OpNode | None]:
    found = occurrence_at(document, position)
    node = found.node if found and found.mark.role is Role.OP_NAME else None
    if found and found.mark.role in _SYMBOL_ROLES and (entity := entity_of(found.node, found.mark)):
        node = entity.definer
    return document.fragment_at(position.line), node if isinstance(node, OpNode) and _is_function(node) else None


def _is_function(node: Node) -> bool:
    if not isinstance(node, OpNode) or not node.template.symbol:
        return False
    # With no definition and no body, it may be a declaration.
    return node.template.definition is None or kind_of(node.template.definition, bool(node.bodies)) == "function"


def _calls(nodes: Iterable[Node]) -> Iterator[tuple[Node, Place]]:
    for node in nodes:
        for mark in node.template.marks:
            entity = entity_of(node, mark) if mark.role in _SYMBOL_ROLES and isinstance(node, OpNode) else None
            if entity and _is_function(entity.definer) and (mark.role is Role.SYMBOL_USE or entity.definer is not node):
                yield entity.definer, Place(node, mark.span)


def _caller(node: Node) -> Node:
    """The nearest symbol that holds the node, or failing that the node."""
    owners = (node, *(region.owner for region in regions_around(node)))
    symbols = (op for op in owners if isinstance(op, OpNode) and op.template.symbol and not is_guessed_symbol(op))
    return next(symbols, node)


def _grouped(part: Fragment, calls: Iterable[tuple[Node, Place]]) -> list[Calls]:
    sites: dict[Node, list[Range]] = defaultdict(list)
    for other, site in calls:
        sites[other].append(part.range_of(site))
    found = [Calls(entry_of(part, other), sorted(ranges)) for other, ranges in sites.items()]
    return sorted(found, key=lambda each: each.sites[0])
