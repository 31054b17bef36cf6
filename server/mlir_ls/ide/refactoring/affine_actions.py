"""Code actions on a map or a set: simplify it, extract it to an alias, inline an alias."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from ...analysis.affine.applications import with_names
from ...analysis.affine.simplify import simplified
from ...base.positions import Position, Range
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...ir.affine import AffineMap, AffineStructure
from ...syntax.tree.nodes import AliasNode, Node
from ...syntax.tree.problems import Place
from ...syntax.tree.templates import Role
from ..affine_sites import Site, site_at
from ..cursor import extent_of, text_of
from ..edits import Action, Edit
from ..lit.filecheck import code_end
from ..rereading import is_in_opaque_value

_IDENTIFIER = re.compile(r"[A-Za-z_][\w$.]*")
_COMMENT_ON_NEXT_OP = re.compile(r"\s*//(?!\s*RUN:| -----| \*\*\* IR Dump)")


def simplify_map(document: Document, selection: Range) -> Iterator[Action]:
    """At an alias, it rewrites the definition. Identifiers keep their names; a map with a comment is left alone."""
    site = _editable_site(document, selection)
    spelling = site.spelling() if site else None
    if spelling is None or "//" in (text := text_of(spelling.part, spelling.range)):
        return
    if (simpler := simplified(spelling.structure)) is not spelling.structure:
        names = _IDENTIFIER.findall(text)[1:]
        edit = Edit(spelling.range, with_names(simpler, names, names[simpler.dims :]))
        yield Action(f"Simplify the {_noun(simpler)}", [edit])


def extract_map(document: Document, selection: Range) -> Iterator[Action]:
    site = _editable_site(document, selection)
    if site is None or site.alias or site.is_definition:
        return
    root, top = site.part.tree.root, _outermost(site.node)
    aliases = [item for item in root.items if isinstance(item, AliasNode) and item.precedes(top)]
    aliases = [alias for alias in aliases if isinstance(alias.template.value, AffineStructure)]
    if equal := next((alias for alias in aliases if alias.template.value is site.structure), None):
        yield Action(f"Use the alias {equal.names[0]}", [Edit(site.range, equal.names[0])])
        return
    noun = _noun(site.structure)
    name = next(name for number in count() if (name := f"#{noun}{number or ''}") not in root.names)
    definition = f"{name} = {text_of(site.part, site.range)}\n".replace("\n", document.newline)
    place = _place_for_alias(site.part, aliases[-1] if aliases else None, top)
    yield Action(
        f"Extract the {noun} to the alias {name}", [Edit(Range(place, place), definition), Edit(site.range, name)]
    )


def inline_alias(document: Document, selection: Range) -> Iterator[Action]:
    """At a use, that use. At the definition, every use, and the definition goes."""
    site = _editable_site(document, selection)
    if site is None or site.alias is None or (spelling := site.spelling()) is None:
        return
    name, text = site.alias.names[0], text_of(site.part, spelling.range).replace("\n", document.newline)
    if site.node is not site.alias:
        yield Action(f"Inline {name} here", [Edit(site.range, text)])
    elif uses := _uses(document, site.part, name):
        definition = _whole_lines(document.lines, extent_of(site.part, site.alias))
        edits = [Edit(definition, ""), *(Edit(use, text) for use in uses)]
        yield Action(f"Inline {name} everywhere", edits)


def _editable_site(document: Document, selection: Range) -> Site | None:
    """The compiler compares an unknown dialect's types and attributes as text, so any change makes them differ."""
    site = site_at(document, selection.start)
    return None if site is None or is_in_opaque_value(document, site.node, site.range.start) else site


def _noun(structure: AffineStructure) -> str:
    return "map" if isinstance(structure, AffineMap) else "set"


def _outermost(node: Node) -> Node:
    while node.block.region.depth:
        node = node.block.region.owner
    return node


def _place_for_alias(part: Fragment, last_alias: Node | None, user: Node) -> Position:
    """Below the other maps, or else above the first op and the comments that go with it."""
    items = part.tree.root.items
    if last_alias:
        following = items[items.index(last_alias) + 1]
        below = extent_of(part, last_alias).end.line + 1
        return min(Position(below, 0), Position(part.first_line + following.line, following.column))
    index = next(n for n, item in enumerate(items) if item is user or not isinstance(item, AliasNode))
    first, lines = items[index], part.tree.lines
    line = first.line
    if lines[line][: first.column].strip():
        return Position(part.first_line + line, first.column)
    while line and _COMMENT_ON_NEXT_OP.match(lines[line - 1]):
        line -= 1
    return Position(part.first_line + line, 0)


def _uses(document: Document, part: Fragment, name: str) -> list[Range]:
    """None if some use cannot be found, as in a broken op, or is inside a type or an attribute with no definition."""
    places = [
        Place(node, mark.span)
        for node in part.tree.pages.mentioning({name})
        for mark in node.template.marks
        if mark.role is Role.ALIAS_USE and mark.subject == name
    ]
    unalike = {(place.node.template, place.span): place for place in places}.values()
    if any(is_in_opaque_value(document, place.node, part.range_of(place).start) for place in unalike):
        return []
    uses = sorted({part.range_of(place) for place in places})
    spelt = re.compile(rf"{re.escape(name)}(?![\w$.-])")
    mentions = sum(len(spelt.findall(line[: code_end(line)])) for line in part.tree.lines if name in line)
    return uses if mentions <= len(uses) + 1 else []


def _whole_lines(lines: list[str], where: Range) -> Range:
    """With its line, if nothing else is on that and another follows."""
    start, end = where
    is_alone = not (lines[start.line][: start.column] + lines[end.line][end.column :]).strip()
    return (
        Range(Position(start.line, 0), Position(end.line + 1, 0)) if is_alone and end.line + 1 < len(lines) else where
    )
