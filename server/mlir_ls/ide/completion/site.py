"""Where the cursor is: the word being typed, the statement that it may belong to, and the nodes around it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import islice
from operator import attrgetter

from ...base.positions import Position
from ...documents.document import Document
from ...ir.base import UNKNOWN, Type
from ...sema.signatures import types_in
from ...syntax.tokens import CLOSERS, FLOAT, INTEGER, LOOSE_STRING, SPACE, WORD, match_token
from ...syntax.tree.nodes import BlockNode, Node, OpNode, RegionNode, resolve

_NEIGHBOURS = 200
_MOST_TYPES = 24
_find_brackets = re.compile(rf"{LOOSE_STRING}|//.*|->|[<>]=|[][<>(){{}}]").finditer
_match_word = re.compile(rf"@?(?:{LOOSE_STRING})|%[\w$.\-]*(?:#\d*)?|[\^#!][\w$.\-]*|@?[\w$.]+|@", re.A).match
_match_extents = re.compile(r"(?:x(?:\d+x)*)?").match
_search_last_word = re.compile(r"[!#]?[\w$.]*\Z").search
_match_rest = re.compile(r"[\w$.]*(?:#\d+)?", re.A).match
_is_open_string = re.compile(r'@?"(?:[^"\\]|\\.)*').fullmatch


class Site:
    """Positions count from the first line of the fragment."""

    def __init__(self, document: Document, line: int, start: int, end: int) -> None:
        """The word being typed runs from the column `start` to the cursor at `end`."""
        sema, text = document.semantics_at(line), document.lines[line]
        self.context = document.context
        self.tree = sema.tree
        self.position = sema.map.inner(Position(line, start))
        self.head, self.word = text[:start], text[start:end]
        rest = _match_rest(text, end)
        word_end = rest.end() if rest and self.word else end
        has_closer = bool(_is_open_string(self.word)) and text.startswith('"', word_end)
        self.end = word_end + 1 if has_closer else end
        """Where an offer ends. It brings its own closing quote, and editors have typed one with the first."""
        self.tail = text[word_end + has_closer :]
        self.region, self.index = _innermost(sema.tree.root, self.position)
        """`index` is that of the region's last item to start before the word, or -1."""

    def in_owner(self) -> Site:
        """The same place, taken as part of the text of the op around it."""
        site = copy(self)
        site.region, site.index = list(islice(self.enclosing(), 2))[-1]
        return site

    @property
    def item(self) -> Node | None:
        return self.region.items[self.index] if self.index >= 0 else None

    @property
    def starts_line(self) -> bool:
        return not self.head.strip(SPACE)

    def enclosing(self) -> Iterator[tuple[RegionNode, int]]:
        """The regions around the cursor, innermost first, each with the index of the item that holds it."""
        region, index = self.region, self.index
        yield region, index
        while outer := region.outer:
            yield outer, _last_before(outer, region.owner.position) + 1
            region = outer

    @cached_property
    def neighbours(self) -> list[OpNode]:
        """Some of the ops around, the nearest first."""
        items = (item for region, index in self.enclosing() for item in _outwards(region, index))
        nodes = (node for item in items for node in islice(item.walk(), _NEIGHBOURS // 5))
        return [node for node in islice(nodes, _NEIGHBOURS) if isinstance(node, OpNode)]

    @cached_property
    def nearby_types(self) -> list[Type]:
        """Those of the operands, the last two in use, those of the op around the cursor, and then the others."""
        found = list(dict.fromkeys(type for node in self.neighbours for type in types_in(node)))
        arguments = (
            type for types in block_at(self.region, self.index).template.defines[:_MOST_TYPES] for type in types
        )
        types = dict.fromkeys(
            [*self._guessed_operand_types(), *found[:2], *types_in(self.region.owner), *arguments, *found]
        )
        return [type for type in types if type is not UNKNOWN][:_MOST_TYPES]

    def _guessed_operand_types(self) -> Iterator[Type]:
        """Those of the values in an op whose syntax is unknown or broken."""
        item = self.item
        if isinstance(item, OpNode):
            untyped = (use for use in item.template.operands if use.type is UNKNOWN)
            yield from (self.type_of(item.names[use.slot], use.number) for use in untyped)

    def type_of(self, name: str, number: int) -> Type:
        """The type that a value was defined with."""
        definer, _ = resolve(block_at(self.region, self.index), name)
        types = definer.types_of(name) if definer else ()
        return types[number] if number < len(types) else UNKNOWN

    @cached_property
    def type_aliases(self) -> dict[object, str]:
        """The name of each type that has one here."""
        named = ((name, self.tree.alias_at(name, self.position)) for name in self.tree.root.names if name[0] == "!")
        return {alias.value: name for name, alias in named if alias}

    def text_since(self, start: Position) -> str:
        """From there, or from the end of the item's last region, up to the word."""
        ends = [body.position for body in self.item.bodies] if self.item else []
        line, column = max([start, *(end for end in ends if end < self.position)])
        return "\n".join([*self.tree.lines[line : self.position.line], self.head])[column:]


def word_start(text: str, column: int) -> int | None:
    """Where the word that ends at this column starts, or the column itself. None in a comment."""
    end, is_after_extent = 0, False
    while (token := match_token(text, end, column)) and (kind := token.lastindex):
        start, end = token.span(kind)
        if kind == WORD and is_after_extent and (extents := _match_extents(text, start, column)):
            start = extents.end()  # In `4x8xf32`, the type is a word of its own.
        word = _match_word(text, start, column)
        if word and word.end() == column and (kind != INTEGER or end == column):
            return start
        is_after_extent = kind in (INTEGER, FLOAT) or token[kind] in "?*]"
    return None if text[end:column].strip(SPACE) else column


def open_brackets(text: str) -> list[int]:
    """The offsets of the brackets that the text leaves open."""
    opened: list[int] = []
    for match in _find_brackets(text):
        if match[0] in CLOSERS:
            opened.append(match.start())
        elif opened and match[0] == CLOSERS[text[opened[-1]]]:
            opened.pop()
    return opened


def open_angles(text: str) -> list[re.Match[str]]:
    """The words before each `<` that the text leaves open, outermost first."""
    found = (_search_last_word(text, max(at - 80, 0), at) for at in open_brackets(text) if text[at] == "<")
    return [word for word in found if word and word[0]]


def block_at(region: RegionNode, index: int) -> BlockNode:
    return region.items[index].block if index >= 0 else region.entry


def _innermost(region: RegionNode, position: Position) -> tuple[RegionNode, int]:
    while True:
        index = _last_before(region, position)
        bodies = region.items[index].bodies if index >= 0 else ()
        body = next((body for body in bodies if _holds(body, position)), None)
        if body is None:
            return region, index
        region = body


def _holds(body: RegionNode, position: Position) -> bool:
    """On the line of the `{`, only a region's items show where it starts."""
    has_started = position.line > body.line - body.height or (bool(body.items) and body.items[0].position < position)
    return has_started and position <= body.position


def _last_before(region: RegionNode, position: Position) -> int:
    return bisect_left(region.items, position, key=attrgetter("position")) - 1


def _outwards(region: RegionNode, index: int) -> Iterator[Node]:
    items = region.items
    for distance in range(min(len(items), _NEIGHBOURS // 4)):
        yield from (items[at] for at in (index - distance, index + distance + 1) if 0 <= at < len(items))
