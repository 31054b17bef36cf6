"""Who calls whom. Any reference to a function counts, since a dialect's calls and launches need not be known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import Node, OpNode, Role, Semantics
from ...sema.entities import Entity, is_sure_symbol, regions_around
from ...sema.occurrences import Occurrence, occurrences
from .outline import Entry, entry_of, kind_of

_SYMBOL_ROLES = (Role.SYMBOL_USE, Role.SYMBOL_DEFINITION)


class Calls(NamedTuple):
    other: Entry
    """The caller or the callee."""
    sites: list[Range]


def function_at(document: Document, position: Position) -> Entry | None:
    """The one that is named here, or whose op this is."""
    sema, function = _function_at(document, position)
    return entry_of(sema, function) if function else None


def incoming_calls(document: Document, position: Position) -> list[Calls]:
    sema, function = _function_at(document, position)
    symbol = function.template.symbol if function else None
    calls = _calls(sema, sema.mentioning({symbol.lstrip("?")}) if symbol else ())
    return _grouped(sema, ((_caller(site.node), site) for callee, site in calls if callee is function))


def outgoing_calls(document: Document, position: Position) -> list[Calls]:
    sema, function = _function_at(document, position)
    calls = _calls(sema, [node for node in function.walk() if node.template.mentions] if function else [])
    return _grouped(sema, ((callee, site) for callee, site in calls if _caller(site.node) is function))


def _function_at(document: Document, position: Position) -> tuple[Semantics, OpNode | None]:
    found = document.occurrence_at(position)
    node = found.node if found and found.role is Role.OP_NAME else None
    if found and found.role in _SYMBOL_ROLES and (entity := found.entity):
        node = entity.definer
    return document.semantics_at(position.line), node if isinstance(node, OpNode) and _is_function(node) else None


def _is_function(node: Node) -> bool:
    if not isinstance(node, OpNode) or not node.template.symbol:
        return False
    # With no definition and no body, it may be a declaration.
    return node.template.definition is None or kind_of(node.template.definition, bool(node.bodies)) == "function"


def _calls(sema: Semantics, nodes: Iterable[Node]) -> Iterator[tuple[Node, Occurrence]]:
    for node in nodes:
        for site in occurrences(sema, node, *_SYMBOL_ROLES) if isinstance(node, OpNode) else ():
            if (entity := site.entity) and _is_function(entity.definer) and not _names_itself(site, entity):
                yield entity.definer, site


def _names_itself(site: Occurrence, entity: Entity) -> bool:
    return site.role is Role.SYMBOL_DEFINITION and entity.definer is site.node


def _caller(node: Node) -> Node:
    """The nearest symbol that holds the node, or failing that the node."""
    return next(filter(is_sure_symbol, (node, *(region.owner for region in regions_around(node)))), node)


def _grouped(sema: Semantics, calls: Iterable[tuple[Node, Occurrence]]) -> list[Calls]:
    sites: dict[Node, list[Range]] = defaultdict(list)
    for other, site in calls:
        sites[other].append(site.range)
    found = [Calls(entry_of(sema, other), sorted(ranges)) for other, ranges in sites.items()]
    return sorted(found, key=lambda each: each.sites[0])
