"""Code actions on a map or a set: simplify it, extract it to an alias, inline an alias."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from ...analysis.affine.applications import with_names
from ...analysis.affine.simplify import simplified
from ...base.positions import Position, Range
from ...documents.document import Document
from ...ir.affine import AffineMap, AffineStructure
from ...sema import AliasNode, Node, Role, Semantics
from ...sema.lexical import code_end, find_names, words_in
from ...sema.occurrences import occurrences
from ...sema.structures import Site, is_in_opaque_value, site_at
from ..edits import Action, Edit, whole_lines

_COMMENT_ON_NEXT_OP = re.compile(r"\s*//(?!\s*RUN:| -----| \*\*\* IR Dump)")


def simplify_map(document: Document, selection: Range) -> Iterator[Action]:
    """At an alias, it rewrites the definition. Identifiers keep their names; a map with a comment is left alone."""
    site = _editable_site(document, selection)
    spelling = site.spelling() if site else None
    if spelling is None or "//" in (text := spelling.sema.text_of(spelling.range)):
        return
    if (simpler := simplified(spelling.structure)) is not spelling.structure:
        names = [*words_in(text.replace("\n", " "))][1:]
        edit = Edit(spelling.range, with_names(simpler, names, names[simpler.dims :]))
        yield Action(f"Simplify the {_noun(simpler)}", [edit])


def extract_map(document: Document, selection: Range) -> Iterator[Action]:
    site = _editable_site(document, selection)
    if site is None or site.alias or site.is_definition:
        return
    root, top = site.sema.root, _outermost(site.node)
    aliases = [item for item in root.items if isinstance(item, AliasNode) and item.precedes(top)]
    aliases = [alias for alias in aliases if isinstance(alias.template.value, AffineStructure)]
    if equal := next((alias for alias in aliases if alias.template.value is site.structure), None):
        yield Action(f"Use the alias {equal.names[0]}", [Edit(site.range, equal.names[0])])
        return
    noun = _noun(site.structure)
    name = next(name for number in count() if (name := f"#{noun}{number or ''}") not in root.names)
    definition = f"{name} = {site.sema.text_of(site.range)}\n".replace("\n", document.newline)
    place = _place_for_alias(site.sema, aliases[-1] if aliases else None, top)
    yield Action(
        f"Extract the {noun} to the alias {name}", [Edit(Range(place, place), definition), Edit(site.range, name)]
    )


def inline_alias(document: Document, selection: Range) -> Iterator[Action]:
    """At a use, that use. At the definition, every use, and the definition goes."""
    site = _editable_site(document, selection)
    if site is None or site.alias is None or (spelling := site.spelling()) is None:
        return
    name, text = site.alias.names[0], site.sema.text_of(spelling.range).replace("\n", document.newline)
    if site.node is not site.alias:
        yield Action(f"Inline {name} here", [Edit(site.range, text)])
    elif uses := _uses(site.sema, name):
        definition = whole_lines(document.lines, site.sema.extent_of(site.alias))
        edits = [Edit(definition, ""), *(Edit(use, text) for use in uses)]
        yield Action(f"Inline {name} everywhere", edits)


def _editable_site(document: Document, selection: Range) -> Site | None:
    """The compiler compares an unknown dialect's types and attributes as text, so any change makes them differ."""
    site = site_at(document.semantics_at(selection.start.line), selection.start)
    return None if site is None or is_in_opaque_value(site.sema, site.node, site.range.start) else site


def _noun(structure: AffineStructure) -> str:
    return "map" if isinstance(structure, AffineMap) else "set"


def _outermost(node: Node) -> Node:
    while node.block.region.depth:
        node = node.block.region.owner
    return node


def _place_for_alias(sema: Semantics, last_alias: Node | None, user: Node) -> Position:
    """Below the other maps, or else above the first op and the comments that go with it."""
    items = sema.root.items
    if last_alias:
        below = Position(sema.extent_of(last_alias).end.line + 1, 0)
        return min(below, sema.position_of(items[items.index(last_alias) + 1]))
    line, column = sema.position_of(next(item for item in items if item is user or not isinstance(item, AliasNode)))
    if sema.line(line)[:column].strip():
        return Position(line, column)
    while line - 1 in sema.lines and _COMMENT_ON_NEXT_OP.match(sema.line(line - 1)):
        line -= 1
    return Position(line, 0)


def _uses(sema: Semantics, name: str) -> list[Range]:
    """None if some use cannot be found, as in a broken op, or is inside a type or an attribute with no definition."""
    found = [o for node in sema.mentioning({name}) for o in occurrences(sema, node, Role.ALIAS_USE) if o.name == name]
    unalike = {(each.node.template, each.mark): each for each in found}.values()
    if any(is_in_opaque_value(sema, each.node, each.range.start) for each in unalike):
        return []
    ranges = sorted({each.range for each in found})
    code = (line[: code_end(line)] for line in sema.texts(sema.lines) if name in line)
    return ranges if sum(each[0] == name for line in code for each in find_names(line)) <= len(ranges) + 1 else []
