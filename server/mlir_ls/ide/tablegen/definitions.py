"""The ops, types, attributes and passes that a `.td` file defines, and where their parts are written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ...base.positions import Position, Range
from ...ods.extraction.records import Record
from ...ods.model.formats import Extent
from ...tablegen.evaluation import values
from ...tablegen.reader import Reading
from ...tablegen.syntax import lexer
from ...tablegen.syntax.parser import leaves
from ...tablegen.syntax.source import Node, Token, Tree

_find_characters = re.compile(r"\\.|.", re.S).finditer
_ESCAPES = {"\\n": "\n", "\\t": "\t"}


class Definition:
    def __init__(self, record: values.Record, statements: list[Node]) -> None:
        self.own = record
        self.record = Record(record)
        self._statements = statements

    @cached_property
    def statement(self) -> Tree:
        """The `def` or `defm` that makes it."""
        trees, token = self._statements, self.own.token
        while True:
            tree: Tree = next((each for each in trees if _holds(each, token)), token)
            if tree.rule in ("def", "defm", "token"):
                return tree
            trees = tree.children

    @cached_property
    def tokens(self) -> list[Token]:
        return leaves([self.statement])

    def holds(self, position: Position) -> bool:
        return extent(self.statement).holds(position)

    def binding(self, field: str) -> Tree:
        """Its own last `let` of the field, or None."""
        body = self.statement.rule == "def" and self.statement.child("body")
        bindings = [each.children[1] for each in body.children if each.rule == "override"] if body else []
        return next((each for each in reversed(bindings) if each.first.text == field), None)

    def positions_in(self, field: str) -> dict[int, Position]:
        """Where the characters of a string field are written, for those that its own statement has."""
        text, binding = self.record[field], self.binding(field)
        positions: dict[int, Position] = {}
        done = 0
        for token in (leaves([binding]) if binding else self.tokens) if isinstance(text, str) else ():
            if token.kind in (lexer.STRING, lexer.CODE):
                piece, offsets = _contents(token)
                if (piece or not text) and (start := text.find(piece, done)) >= 0 and (binding or "$" in piece):
                    positions |= {start + n: token.source.position(offset) for n, offset in enumerate(offsets)}
                    done = start + len(piece)
        return positions

    def range_in(self, field: str, at: Extent) -> Range | None:
        positions = self.positions_in(field)
        start, last = positions.get(at[0]), positions.get(max(at[1] - 1, at[0]))
        return Range(start, last._replace(column=last.column + (at[1] > at[0]))) if start and last else None

    def string_of(self, text: str) -> Range | None:
        """The inside of its string with this text."""
        token = next((each for each in self.tokens if each.text == f'"{text}"'), None)
        return Range(token.source.position(token.offset + 1), token.source.position(token.end - 1)) if token else None


def definitions_of(reading: Reading, path: Path | None = None) -> Iterator[Definition]:
    for parsed, names in reading.parts:
        for record in names.made:
            if (path is None or record.token.source.path == path) and not record.is_anonymous:
                yield Definition(record, parsed.statements)


def definition_at(reading: Reading, path: Path, position: Position) -> Definition | None:
    above = [each for each in definitions_of(reading, path) if each.own.token.place.line <= position.line]
    nearest = max(above, key=lambda each: each.own.token.order, default=None)
    return nearest if nearest and nearest.holds(position) else None


def key_of(record: Record) -> str | None:
    """How IR names it: `hw.module`, `!hw.array`, `#hw.param` or `--cse`."""
    if record.is_a("PassBase"):
        return f"--{record.text('argument')}"
    dialect = record["opDialect"] if record.is_a("Op") else record["dialect"] if record.is_a("AttrOrTypeDef") else None
    if not isinstance(dialect, Record) or not (mnemonic := mnemonic_of(record)):
        return None
    return f"{'' if record.is_a('Op') else '!' if record.is_a('TypeDef') else '#'}{dialect.text('name')}.{mnemonic}"


def mnemonic_of(record: Record) -> str:
    return record.text("opName" if record.is_a("Op") else "argument" if record.is_a("PassBase") else "mnemonic")


def extent(tree: Tree) -> Range:
    first, last = tree.first, tree.last
    return Range(first.source.position(first.offset), last.source.position(last.end))


def _holds(tree: Tree, token: Token) -> bool:
    return bool(tree.first.source.path == token.source.path and tree.first.order <= token.order <= tree.last.order)


def _contents(token: Token) -> tuple[str, list[int]]:
    """A string's text, and the offset of each character and of its end."""
    if token.kind is lexer.CODE:
        return token.text[2:-2], [*range(token.offset + 2, token.end - 1)]
    found = [*_find_characters(token.text, 1, len(token.text) - 1)]
    text = "".join(_ESCAPES.get(each[0], each[0][-1]) for each in found)
    return text, [*(token.offset + each.start() for each in found), token.end - 1]
