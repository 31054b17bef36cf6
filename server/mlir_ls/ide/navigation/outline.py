"""A document's outline: its aliases, and its symbols with their nesting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ...base.positions import Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...ods.model.definitions import OpDefinition
from ...sema.places import definition_place
from ...syntax.tree.nodes import AliasNode, Node, OpNode, RegionNode
from ..cursor import extent_of, find_symbol, is_guessed_symbol

Kind = Literal["module", "function", "variable", "type", "constant"]


@dataclass
class Entry:
    name: str
    detail: str
    kind: Kind
    range: Range
    name_range: Range
    children: list[Entry]


def outline(document: Document) -> list[Entry]:
    return [entry for part in document.fragments for entry in _entries(part, part.tree.root)]


def _entries(part: Fragment, region: RegionNode) -> list[Entry]:
    # An unknown op's region is taken for a symbol table once it holds a sure symbol.
    is_table = not region.form.may_shadow or any(map(_is_sure_symbol, region.items))
    return [entry for node in region.items for entry in _entries_of(part, node, is_table)]


def _is_sure_symbol(node: Node) -> bool:
    return isinstance(node, OpNode) and node.template.symbol is not None and not is_guessed_symbol(node)


def _is_declaration(node: OpNode) -> bool:
    """An unknown op that starts with a name and has no region declares it, unless some other op does."""
    found = find_symbol(node, (node.template.symbol.lstrip("?")[1:],)) if node.template.symbol else None
    return found is not None and found.definer is node


def _entries_of(part: Fragment, node: Node, is_in_table: bool) -> list[Entry]:
    if isinstance(node, AliasNode):
        return [entry_of(part, node)]
    if not isinstance(node, OpNode):
        return []
    definition = node.template.definition
    is_table = definition is not None and "SymbolTable" in definition.traits
    # Only a symbol table holds symbols, so the ops of a function are never visited.
    children = [entry for body in node.bodies for entry in _entries(part, body)] if is_table or not definition else []
    if is_table or _is_sure_symbol(node) or (is_in_table and _is_declaration(node)):
        return [entry_of(part, node, children)]
    return children


def entry_of(part: Fragment, node: Node, children: list[Entry] | None = None) -> Entry:
    """For an alias or an op. An op that is no symbol goes by its own name."""
    if isinstance(node, OpNode):
        symbol = node.template.symbol
        name, detail = (symbol.lstrip("?"), node.template.name) if symbol else (node.template.name or "op", "")
        kind = kind_of(node.template.definition, bool(node.bodies))
    else:
        name, detail, kind = node.names[0], "", alias_kind(node.names[0])
    named = part.range_of(definition_place(node, "@" if isinstance(node, OpNode) else name))
    start, end = extent_of(part, node)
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
