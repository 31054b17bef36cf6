"""A document's outline: its aliases but for locations, and its symbols with their nesting."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ir.attributes import LocationAttr
from ...ods.model.definitions import OpDefinition
from ...sema import AliasNode, Node, OpNode, RegionNode, Semantics
from ...sema.entities import find_symbol, is_sure_symbol
from ...sema.places import definition_place

Kind = Literal["module", "function", "variable", "type", "constant", "dump"]


@dataclass
class Entry:
    name: str
    detail: str
    kind: Kind
    range: Range
    name_range: Range
    children: list[Entry]


def outline(document: Document) -> list[Entry]:
    if document.is_log and document.log.dumps:
        return [*_dump_entries(document)]
    return [entry for fragment in document.fragments for entry in _entries(fragment.sema, fragment.sema.root)]


def _dump_entries(document: Document) -> Iterator[Entry]:
    from ..logs.features import banner_range, dumps_with_spans

    for dump, span in dumps_with_spans(document):
        banner, sema = banner_range(document, dump), None if document.is_vast else document.semantics_at(dump.line)
        where = Range(banner.start, Position(span[-1], len(document.lines[span[-1]])))
        children = [each for each in _entries(sema, sema.root) if each.name[0] not in "#!"] if sema else []
        is_same = len(children) == 1 and children[0].name in (dump.symbol, "builtin.module")
        yield Entry(dump.title, dump.verdict, "dump", where, banner, children[0].children if is_same else children)


def _entries(sema: Semantics, region: RegionNode) -> list[Entry]:
    # An unknown op's region is taken for a symbol table once it holds a sure symbol.
    is_table = not region.form.may_shadow or any(map(is_sure_symbol, region.items))
    items = (
        node for node in region.items if type(node) is not AliasNode or type(node.template.value) is not LocationAttr
    )
    return [entry for node in items for entry in _entries_of(sema, node, is_table)]


def _is_declaration(node: OpNode) -> bool:
    """An unknown op that starts with a name and has no region declares it, unless some other op does."""
    found = find_symbol(node, (node.template.symbol.lstrip("?")[1:],)) if node.template.symbol else None
    return found is not None and found.definer is node


def _entries_of(sema: Semantics, node: Node, is_in_table: bool) -> list[Entry]:
    if isinstance(node, AliasNode):
        return [entry_of(sema, node)]
    if not isinstance(node, OpNode):
        return []
    definition = node.template.definition
    is_table = definition is not None and "SymbolTable" in definition.traits
    # Only a symbol table holds symbols, so the ops of a function are never visited.
    children = [entry for body in node.bodies for entry in _entries(sema, body)] if is_table or not definition else []
    if is_table or is_sure_symbol(node) or (is_in_table and _is_declaration(node)):
        return [entry_of(sema, node, children)]
    return children


def entry_of(sema: Semantics, node: Node, children: list[Entry] | None = None) -> Entry:
    """For an alias or an op. An op that is no symbol goes by its own name."""
    if isinstance(node, OpNode):
        symbol = node.template.symbol
        name, detail = (symbol.lstrip("?"), node.template.name) if symbol else (node.template.name or "op", "")
        kind = kind_of(node.template.definition, bool(node.bodies))
    else:
        name, detail, kind = node.names[0], "", alias_kind(node.names[0])
    named = sema.range_of(definition_place(node, "@" if isinstance(node, OpNode) else name))
    start, end = sema.extent_of(node)
    return Entry(name, detail, kind, Range(min(start, named.start), max(end, named.end)), named, children or [])


def kind_of(definition: OpDefinition | None, has_body: bool) -> Kind:
    traits = definition.traits if definition else frozenset()
    if "SymbolTable" in traits and "FunctionOpInterface" not in traits:
        return "module"
    # A global's region is its initial value.
    is_global = definition is not None and "global" in definition.name
    return "function" if "FunctionOpInterface" in traits or (has_body and not is_global) else "variable"


def alias_kind(name: str) -> Kind:
    return "type" if name[0] == "!" else "constant"
