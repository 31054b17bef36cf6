"""A document's outline: its aliases, and its symbols with their nesting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..syntax.problems import Place
from ..syntax.tree import AliasNode, Node, OpNode, RegionNode
from ..text.positions import Range
from ..verify.names import definition_place
from ..workspace.document import Document, Part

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
    return [entry for part in document.parts for entry in _entries(part, part.tree.root)]


def _entries(part: Part, region: RegionNode) -> list[Entry]:
    return [entry for node in region.items for entry in _entries_of(part, node)]


def _entries_of(part: Part, node: Node) -> list[Entry]:
    if isinstance(node, AliasNode):
        name = node.names[0]
        return [_entry(part, node, name, "", "type" if name[0] == "!" else "constant", [])]
    if not isinstance(node, OpNode):
        return []
    shape = node.shape
    traits = shape.definition.traits if shape.definition else None
    # Only a symbol table holds symbols, so the ops of a function are never visited.
    may_hold_symbols = traits is None or "SymbolTable" in traits
    children = [entry for body in node.bodies for entry in _entries(part, body)] if may_hold_symbols else []
    is_table = traits is not None and "SymbolTable" in traits
    if shape.symbol and (traits is not None or node.bodies or not node.block.region.form.may_shadow):
        kind: Kind = (
            "module"
            if is_table
            else "function"
            if node.bodies or "FunctionOpInterface" in (traits or ())
            else "variable"
        )
        return [_entry(part, node, shape.symbol.lstrip("?"), shape.name, kind, children)]
    return [_entry(part, node, shape.name, "", "module", children)] if is_table else children


def _entry(part: Part, node: Node, name: str, detail: str, kind: Kind, children: list[Entry]) -> Entry:
    named = part.range_of(definition_place(node, name if name[0] in "#!" else "@"))
    start, end = part.range_of(Place(node, (0, node.shape.end)))
    whole = Range(
        start._replace(column=node.column), max([end, named.end, *(child.range.end for child in children[-1:])])
    )
    return Entry(name, detail, kind, whole, named, children)
