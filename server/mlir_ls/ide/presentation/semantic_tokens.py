"""Colours for what a grammar cannot tell: which values are arguments, and what each symbol is."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...documents.document import Document
from ...documents.fragment import Fragment
from ...syntax.incremental.grafting import is_alive
from ...syntax.tree.nodes import Anchor, BlockNode, Node, OpNode, Page, RegionNode, resolve
from ...syntax.tree.templates import Mark, Role
from ..cursor import entity_of, find_value, fragments_between, is_guessed_symbol, nodes_between, regions_around
from ..lit.filecheck import Checks
from ..navigation.outline import kind_of


class Kind(IntEnum):
    """The legend, in the protocol's standard names so that every theme has a colour for them."""

    NAMESPACE = 0
    TYPE = auto()
    TYPE_PARAMETER = auto()
    PARAMETER = auto()
    VARIABLE = auto()
    PROPERTY = auto()
    FUNCTION = auto()
    METHOD = auto()
    MACRO = auto()
    KEYWORD = auto()
    LABEL = auto()
    REGEXP = auto()


class Modifier(IntFlag):
    DECLARATION = auto()


_PLAIN = Modifier(0)


class Token(NamedTuple):
    column: int
    length: int
    kind: Kind
    modifiers: Modifier = _PLAIN


Row = tuple[Token, ...]
"""The tokens of a line, in order."""


@dataclass(eq=False)
class Batch:
    """The rows of a run of lines, by their distance from its first. While they hold, it is the same object."""

    rows: dict[int, Row]


_DIRECTIVE_KINDS = {
    "directive": Kind.KEYWORD,
    "pattern": Kind.REGEXP,
    "definition": Kind.VARIABLE,
    "use": Kind.VARIABLE,
}
_DEFINITIONS = (Role.VALUE_DEFINITION, Role.BLOCK_DEFINITION, Role.SYMBOL_DEFINITION, Role.ALIAS_DEFINITION)
_SYMBOL_KINDS = {"module": Kind.NAMESPACE, "function": Kind.FUNCTION, "variable": Kind.PROPERTY}


def tokens_between(document: Document, first: int, stop: int) -> list[tuple[int, Batch]]:
    """Batches in order, each with its first line."""
    checks = Checks(document.lines)
    return [
        (part.first_line + low, _Painter(part, checks).batch(low, high))
        for part, low, high in fragments_between(document, first, stop)
    ]


def all_tokens(document: Document) -> list[tuple[int, Batch]]:
    """The same for the whole text. Only the pages that edits have affected since the last call are painted."""
    checks = Checks(document.lines)
    return [(part.first_line + first, batch) for part in document.fragments for first, batch in _refresh(part, checks)]


class _Painted(NamedTuple):
    anchors: list[Anchor]
    lines: list[str]
    runs: object
    """FileCheck's, which say what is a directive."""
    batch: Batch


_painted: WeakKeyDictionary[Fragment, dict[Page, _Painted]] = WeakKeyDictionary()


def _refresh(part: Fragment, checks: Checks) -> Iterator[tuple[int, Batch]]:
    lines, old = part.tree.lines, _painted.get(part, {})
    pages = [page for page in part.tree.pages if page.first < len(lines)]
    firsts = [page.first for page in pages]
    stops = [*firsts[1:], len(lines)]
    kept = {
        page: was
        for page, stop in zip(pages, stops)
        if (was := old.get(page)) and was[:3] == (page.anchors, lines[page.first : stop], checks.runs)
    }
    if kept:
        before = {anchor for page, was in old.items() if page not in kept for anchor in was.anchors}
        after = {anchor for page in pages if page not in kept for anchor in page.anchors}
        for node in _affected(part, before, after):
            for mark in node.template.marks:
                kept.pop(pages[bisect_right(firsts, node.line_of(mark.span[0])) - 1], None)
    painter = _Painter(part, checks)
    for page, stop in zip(pages, stops):
        if page not in kept:
            batch = painter.batch(page.first, stop)
            kept[page] = _Painted(page.anchors.copy(), lines[page.first : stop], checks.runs, batch)
        yield page.first, kept[page].batch
    _painted[part] = kept


def _affected(part: Fragment, before: set[Anchor], after: set[Anchor]) -> Iterator[Node]:
    """The new nodes, and those that mention a name whose definition came or went."""
    yield from (node for node in after - before if isinstance(node, Node))
    names: dict[RegionNode, set[object]] = defaultdict(set)
    for node in before ^ after:
        if isinstance(node, Node):
            home = next(filter(is_alive, regions_around(node)))
            for name in (*node.bindings(), *(node.names if node.bodies else ())):
                names[home if name[0] in "%^" else part.tree.root].add(name.lstrip("?"))
    for region, keys in names.items():
        yield from part.tree.pages.mentioning(keys, *region.extent)


class _Painter:
    def __init__(self, part: Fragment, checks: Checks) -> None:
        self._tree = part.tree
        self._top = part.first_line
        self._checks = checks
        self._rows: dict[tuple[object, ...], Row] = {}
        """Lines of one template have the same tokens if their names have the same lengths and kinds."""

    def batch(self, first: int, stop: int) -> Batch:
        rows: dict[int, Row] = {}
        loose: dict[int, list[Token]] = defaultdict(list)
        known = self._rows
        for node in nodes_between(self._tree.root, first, stop):
            template = node.template
            if len(template.rows) != 1 or (template.mentions and any(key[0] == "@" for key in template.mentions)):
                for line, token in self._tokens(node):
                    if first <= line < stop:
                        loose[line - first].append(token)
            elif (line := node.line) >= first:
                key = (template, node.column, *_signs(node, node.block.region))
                row = known.get(key)
                if row is None:
                    row = known[key] = tuple(sorted(token for _, token in self._tokens(node)))
                rows[line - first] = row
        for offset, text in enumerate(self._tree.lines[first:stop]):
            if "//" in text and (row := tuple(self._directive(first + offset))):
                loose[offset] += row
        for line, tokens in loose.items():
            rows[line] = tuple(sorted([*rows.get(line, ()), *tokens]))
        return Batch(rows)

    def _directive(self, line: int) -> Iterator[Token]:
        for (start, end), kind, *_ in self._checks.tokens(self._top + line):
            modifiers = Modifier.DECLARATION if kind == "definition" else _PLAIN
            yield Token(start.column, end.column - start.column, _DIRECTIVE_KINDS[kind], modifiers)

    def _tokens(self, node: Node) -> Iterator[tuple[int, Token]]:
        for mark in {mark.span[0]: mark for mark in node.template.marks if _is_coloured(mark)}.values():
            line, column = self._tree.position_of(node, mark.span[0])
            slot = mark.subject.slot if mark.role is Role.VALUE_USE else mark.subject
            length = len(node.names[slot]) if isinstance(slot, int) else mark.span[1] - mark.span[0]
            modifiers = Modifier.DECLARATION if _is_declaration(node, mark) else _PLAIN
            yield line, Token(column, length, _kind(node, mark), modifiers)


def _signs(node: Node, region: RegionNode) -> list[int]:
    """The length of each name, negated for an argument's."""
    near = region.names.get
    return [
        -len(name)
        if type(definer := near(name) or resolve(node, name)[0]) is BlockNode
        and (not definer.template.is_guess or _is_argument(node, name))
        else len(name)
        for name in node.names
    ]


def _is_argument(node: Node, name: str) -> bool:
    return (value := find_value(node, name)) is not None and isinstance(value.definer, BlockNode)


def _is_coloured(mark: Mark) -> bool:
    return mark.role is not Role.DECLARATION and mark.role is not Role.FOREIGN


def _is_declaration(node: Node, mark: Mark) -> bool:
    if mark.role is Role.IDENTIFIER:
        return bool(mark.span == mark.subject.declaration)
    if mark.role is Role.SYMBOL_DEFINITION and is_guessed_symbol(node):
        return (entity := entity_of(node, mark)) is not None and entity.definer is node
    return mark.role in _DEFINITIONS


def _kind(node: Node, mark: Mark) -> Kind:
    match mark.role:
        case Role.OP_NAME:
            return Kind.KEYWORD if isinstance(node, OpNode) and node.template.is_terminator else Kind.METHOD
        case Role.VALUE_DEFINITION:
            is_result = isinstance(node, OpNode) and mark.subject < len(node.template.defines)
            return Kind.VARIABLE if is_result else Kind.PARAMETER
        case Role.VALUE_USE:
            entity = entity_of(node, mark)
            return Kind.PARAMETER if entity and isinstance(entity.definer, BlockNode) else Kind.VARIABLE
        case Role.BLOCK_DEFINITION | Role.BLOCK_USE:
            return Kind.LABEL
        case Role.ALIAS_DEFINITION | Role.ALIAS_USE:
            return Kind.TYPE if mark.subject[0] == "!" else Kind.MACRO
        case Role.LOCATION_USE:
            return Kind.MACRO
        case Role.IDENTIFIER:
            return Kind.TYPE_PARAMETER if mark.subject.is_symbol else Kind.PARAMETER
    entity = entity_of(node, mark)
    if entity is None or not isinstance(definer := entity.definer, OpNode):
        return Kind.FUNCTION
    return _SYMBOL_KINDS[kind_of(definer.template.definition, bool(definer.bodies))]
