"""Colours for what a grammar cannot tell: which values are arguments, and what each symbol is."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

from ...documents.document import Document
from ...sema import BlockNode, Change, Node, OpNode, RegionNode, Role, Semantics, is_alive, resolve
from ...sema.entities import find_value
from ...sema.occurrences import Occurrence, occurrences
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
_UNCOLOURED = (Role.DECLARATION, Role.FOREIGN)
_SYMBOL_KINDS = {"module": Kind.NAMESPACE, "function": Kind.FUNCTION, "variable": Kind.PROPERTY}


def tokens_between(document: Document, first: int, stop: int) -> list[tuple[int, Batch]]:
    """Batches in order, each with its first line."""
    checks = Checks(document)
    shown = document.fragments_on(range(first, stop))
    return [(lines.start, _Painter(fragment.sema, checks).batch(lines)) for fragment, lines in shown]


def all_tokens(document: Document) -> list[tuple[int, Batch]]:
    """The same for the whole text. Only what edits have affected since the last call is painted."""
    checks = Checks(document)
    return [pair for fragment in document.fragments for pair in fragment.sema.follower(_Canvas).refresh(checks)]


class _Painted(NamedTuple):
    texts: list[str]
    runs: object
    """FileCheck's, which say what is a directive."""
    batch: Batch


class _Canvas:
    def __init__(self, sema: Semantics) -> None:
        self._sema = sema
        self._painted: dict[Hashable, _Painted] = {}
        self._stale: set[Node] = set()
        self._symbols: set[str] = set()

    def follow(self, change: Change) -> None:
        self._stale.update(change.added, change.rebound)
        self._stale.difference_update(change.removed)
        self._symbols |= change.symbols

    def refresh(self, checks: Checks) -> list[tuple[int, Batch]]:
        sema, stretches, painter = self._sema, self._sema.stretches(), _Painter(self._sema, checks)
        starts = [lines.start for _, lines in stretches]
        for node in filter(is_alive, self._stale.union(sema.mentioning(self._symbols) if self._symbols else ())):
            for line in {line for run in sema.own_lines(node) for line in run}:
                self._painted.pop(stretches[bisect_right(starts, line) - 1][0], None)
        old, self._painted, self._stale, self._symbols = self._painted, {}, set(), set()
        for key, lines in stretches:
            was, basis = old.get(key), (sema.texts(lines), checks.runs)
            self._painted[key] = was if was and was[:2] == basis else _Painted(*basis, painter.batch(lines))
        return [(lines.start, self._painted[key].batch) for key, lines in stretches]


class _Painter:
    def __init__(self, sema: Semantics, checks: Checks) -> None:
        self._sema = sema
        self._checks = checks
        self._rows: dict[tuple[object, ...], Row] = {}
        """Lines of one template have the same tokens if their names have the same lengths and kinds."""

    def batch(self, lines: range) -> Batch:
        rows: dict[int, Row] = {}
        loose: dict[int, list[Token]] = defaultdict(list)
        known, first, line_of = self._rows, lines.start, self._sema.line_of
        for node in self._sema.nodes_on(lines):
            template = node.template
            if len(template.rows) != 1 or (template.mentions and any(key[0] == "@" for key in template.mentions)):
                for line, token in self._tokens(node):
                    if line in lines:
                        loose[line - first].append(token)
            elif (line := line_of(node)) >= first:
                key = (template, node.column, *_signs(node, node.block.region))
                row = known.get(key)
                if row is None:
                    row = known[key] = tuple(sorted(token for _, token in self._tokens(node)))
                rows[line - first] = row
        for offset, text in enumerate(self._sema.texts(lines)):
            if "//" in text and (row := tuple(self._directive(first + offset))):
                loose[offset] += row
        for line, tokens in loose.items():
            rows[line] = tuple(sorted([*rows.get(line, ()), *tokens]))
        return Batch(rows)

    def _directive(self, line: int) -> Iterator[Token]:
        for (start, end), kind, *_ in self._checks.tokens(line):
            modifiers = Modifier.DECLARATION if kind == "definition" else _PLAIN
            yield Token(start.column, end.column - start.column, _DIRECTIVE_KINDS[kind], modifiers)

    def _tokens(self, node: Node) -> Iterator[tuple[int, Token]]:
        coloured = (each for each in occurrences(self._sema, node) if each.role not in _UNCOLOURED)
        for (line, column), (end, each) in {(at := o.range).start: (at.end, o) for o in coloured}.items():
            length = len(each.name) if each.name else end.column - column
            yield line, Token(column, length, _kind(each), Modifier.DECLARATION if each.is_definition else _PLAIN)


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


def _kind(found: Occurrence) -> Kind:
    node = found.node
    match found.role:
        case Role.OP_NAME:
            return Kind.KEYWORD if isinstance(node, OpNode) and node.template.is_terminator else Kind.METHOD
        case Role.VALUE_DEFINITION:
            return Kind.VARIABLE if isinstance(node, OpNode) and found.is_result else Kind.PARAMETER
        case Role.BLOCK_DEFINITION | Role.BLOCK_USE:
            return Kind.LABEL
        case Role.ALIAS_DEFINITION | Role.ALIAS_USE | Role.LOCATION_USE:
            return Kind.TYPE if (found.name or "").startswith("!") else Kind.MACRO
    if found.identifier:
        return Kind.TYPE_PARAMETER if found.identifier.is_symbol else Kind.PARAMETER
    definer = entity.definer if (entity := found.entity) else None
    if found.use:
        return Kind.PARAMETER if isinstance(definer, BlockNode) else Kind.VARIABLE
    if not isinstance(definer, OpNode):
        return Kind.FUNCTION
    return _SYMBOL_KINDS[kind_of(definer.template.definition, bool(definer.bodies))]
