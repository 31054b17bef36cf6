"""Colours for what a grammar cannot tell: which values are arguments, and what each symbol is."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..syntax.shapes import Mark, Role
from ..syntax.tree import Anchor, BlockNode, Node, OpNode, Page, RegionNode, resolve
from ..workspace.document import Document, Part
from .cursor import entity_of, find_value, is_guessed_symbol, nodes_between, parts_between
from .filecheck import Checks
from .outline import kind_of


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


class Token(NamedTuple):
    column: int
    length: int
    kind: Kind
    modifiers: Modifier = Modifier(0)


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
    batches = [
        (part.first_line + low, _Painter(part).batch(low, high))
        for part, low, high in parts_between(document, first, stop)
    ]
    return _with_directives(document, batches, first, stop)


def all_tokens(document: Document) -> list[tuple[int, Batch]]:
    """The same for the whole text. Only the pages that edits have affected since the last call are painted."""
    batches = [(part.first_line + first, batch) for part in document.parts for first, batch in _refresh(part)]
    return _with_directives(document, batches, 0, len(document.lines))


def _with_directives(
    document: Document, batches: list[tuple[int, Batch]], first: int, stop: int
) -> list[tuple[int, Batch]]:
    """FileCheck's are never kept, since they depend on `RUN:` lines anywhere in the text."""
    firsts = [line for line, _ in batches]
    changed: dict[int, Batch] = {}
    checks = Checks(document.lines)
    comments = [line for line, text in enumerate(document.lines[first:stop], first) if "//" in text]
    for (start, end), kind, *_ in (token for line in comments for token in checks.tokens(line)):
        index = bisect_right(firsts, start.line) - 1
        if index not in changed:
            changed[index] = Batch(dict(batches[index][1].rows))
        modifiers = Modifier.DECLARATION if kind == "definition" else Modifier(0)
        token = Token(start.column, end.column - start.column, _DIRECTIVE_KINDS[kind], modifiers)
        _add(changed[index].rows, start.line - firsts[index], (token,))
    return [(line, changed.get(index, batch)) for index, (line, batch) in enumerate(batches)]


def _add(rows: dict[int, Row], line: int, row: Row) -> None:
    rows[line] = tuple(sorted(rows[line] + row)) if line in rows else row


class _Painted(NamedTuple):
    anchors: list[Anchor]
    lines: list[str]
    batch: Batch


_painted: WeakKeyDictionary[Part, dict[Page, _Painted]] = WeakKeyDictionary()


def _refresh(part: Part) -> Iterator[tuple[int, Batch]]:
    lines, old = part.tree.lines, _painted.get(part, {})
    pages = [page for page in part.tree.pages._pages if page.first < len(lines)]
    firsts = [page.first for page in pages]
    stops = [*firsts[1:], len(lines)]
    kept = {
        page: was
        for page, stop in zip(pages, stops)
        if (was := old.get(page)) and was.anchors == page.anchors and was.lines == lines[page.first : stop]
    }
    if kept:
        before = {anchor for page, was in old.items() if page not in kept for anchor in was.anchors}
        after = {anchor for page in pages if page not in kept for anchor in page.anchors}
        for node in _affected(part, before, after):
            for mark in node.shape.marks:
                kept.pop(pages[bisect_right(firsts, node.line_of(mark.span[0])) - 1], None)
    painter = _Painter(part)
    for page, stop in zip(pages, stops):
        if page not in kept:
            kept[page] = _Painted(page.anchors.copy(), lines[page.first : stop], painter.batch(page.first, stop))
        yield page.first, kept[page].batch
    _painted[part] = kept


def _affected(part: Part, before: set[Anchor], after: set[Anchor]) -> Iterator[Node]:
    """The new nodes, and those that mention a name whose definition came or went."""
    yield from (node for node in after - before if isinstance(node, Node))
    names: set[object] = set()
    for node in before ^ after:
        if isinstance(node, Node):
            names.update(name.lstrip("?") for name in node.bindings())
            names.update(node.names if node.bodies else ())
    if names:
        yield from part.tree.pages.mentioning(names)


class _Painter:
    def __init__(self, part: Part) -> None:
        self._tree = part.tree
        self._rows: dict[tuple[object, ...], Row] = {}
        """Lines of one shape have the same tokens if their names have the same lengths and kinds."""

    def batch(self, first: int, stop: int) -> Batch:
        rows: dict[int, Row] = {}
        known = self._rows
        for node in nodes_between(self._tree.root, first, stop):
            shape = node.shape
            if len(shape.template) != 1 or (shape.mentions and any(key[0] == "@" for key in shape.mentions)):
                for line, token in self._tokens(node):
                    if first <= line < stop:
                        _add(rows, line - first, (token,))
            elif (line := node.line) >= first:
                key = (shape, node.column, *_signs(node, node.block.region))
                row = known.get(key)
                if row is None:
                    row = known[key] = tuple(sorted(token for _, token in self._tokens(node)))
                rows[line - first] = row
        return Batch(rows)

    def _tokens(self, node: Node) -> Iterator[tuple[int, Token]]:
        for mark in {mark.span[0]: mark for mark in node.shape.marks if _is_coloured(mark)}.values():
            line, column = self._tree.position_of(node, mark.span[0])
            slot = mark.subject.slot if mark.role is Role.VALUE_USE else mark.subject
            length = len(node.names[slot]) if isinstance(slot, int) else mark.span[1] - mark.span[0]
            modifiers = Modifier.DECLARATION if _is_declaration(node, mark) else Modifier(0)
            yield line, Token(column, length, _kind(node, mark), modifiers)


def _signs(node: Node, region: RegionNode) -> list[int]:
    """The length of each name, negated for an argument's."""
    near = region.names.get
    return [
        -len(name)
        if type(definer := near(name) or resolve(node, name)[0]) is BlockNode
        and (not definer.shape.is_guess or _is_argument(node, name))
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
            return Kind.KEYWORD if isinstance(node, OpNode) and node.shape.is_terminator else Kind.METHOD
        case Role.VALUE_DEFINITION:
            is_result = isinstance(node, OpNode) and mark.subject < len(node.shape.defines)
            return Kind.VARIABLE if is_result else Kind.PARAMETER
        case Role.VALUE_USE:
            entity = entity_of(node, mark)
            return Kind.PARAMETER if entity and isinstance(entity.definer, BlockNode) else Kind.VARIABLE
        case Role.BLOCK_DEFINITION | Role.BLOCK_USE:
            return Kind.LABEL
        case Role.ALIAS_DEFINITION | Role.ALIAS_USE:
            return Kind.TYPE if mark.subject[0] == "!" else Kind.MACRO
        case Role.IDENTIFIER:
            return Kind.TYPE_PARAMETER if mark.subject.is_symbol else Kind.PARAMETER
    entity = entity_of(node, mark)
    if entity is None or not isinstance(definer := entity.definer, OpNode):
        return Kind.FUNCTION
    return _SYMBOL_KINDS[kind_of(definer.shape.definition, bool(definer.bodies))]
