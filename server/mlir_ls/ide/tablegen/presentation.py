"""Colours, inlay hints and folds in a `.td` file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...documents.tablegen import TableGenDocument
from ...ods.checks.mistakes import FORMAT
from ...ods.model.formats import KEYWORDS, format_tokens
from ...tablegen.evaluation.statements import Multiclass
from ...tablegen.evaluation.values import Field, Layout, Parameter, Record
from ...tablegen.syntax import lexer
from ...tablegen.syntax.source import Tree, listed
from ..navigation.folding import Fold, nested
from ..presentation.inlay_hints import Hint
from ..presentation.semantic_tokens import Batch, Kind, Modifier, Token
from .definitions import definitions_of, extent

_KINDS: dict[type, Kind] = {
    Layout: Kind.TYPE,
    Multiclass: Kind.FUNCTION,
    Record: Kind.MACRO,
    Field: Kind.PROPERTY,
    Parameter: Kind.PARAMETER,
}


def colours(document: TableGenDocument, lines: range) -> Batch:
    """By their lines in the file."""
    reading = document.reading()
    rows: dict[int, dict[int, Token]] = defaultdict(dict)
    for token, meaning in _uses(document).items():
        line, column = token.source.position(token.offset)
        modifiers = Modifier.DECLARATION if meaning.token is token else Modifier(0)
        if token.kind is lexer.NAME:
            rows[line][column] = Token(column, len(token.text), _KINDS.get(type(meaning), Kind.VARIABLE), modifiers)
    for definition in definitions_of(reading, document.path):
        binding = definition.own.token.place.line < lines.stop and definition.binding(FORMAT)
        positions = definition.positions_in(FORMAT) if binding and extent(binding).end.line >= lines.start else {}
        for word in format_tokens(definition.record[FORMAT]) if positions else ():
            start, last = positions.get(word.start()), positions.get(word.end() - 1)
            if start and last and start.line == last.line and (kind := _kind_in_format(word[0])) is not None:
                rows[start.line][start.column] = Token(start.column, last.column + 1 - start.column, kind)
    return Batch({line: tuple(sorted(row.values())) for line, row in rows.items() if line in lines})


def _kind_in_format(word: str) -> Kind | None:
    if word in KEYWORDS:
        return Kind.KEYWORD
    return Kind.PARAMETER if word[0] == "$" else Kind.FUNCTION if word[0].isalpha() else None


def _uses(document: TableGenDocument) -> dict[Any, Any]:
    parts = document.reading().parts
    return {
        token: each for _, names in parts for token, each in names.uses.items() if token.source.path == document.path
    }


def inlay_hints(document: TableGenDocument, first: int, stop: int) -> list[Hint]:
    """The name of each template argument, where a class takes several and the argument does not say it."""
    hints, uses = [], _uses(document)
    for tree in _trees(document, range(first, stop)):
        for head, arguments in zip(tree.children, tree.children[1:]):
            parameters = getattr(uses.get(head), "parameters", {}) if arguments.rule == "arguments" else {}
            for name, argument in zip(parameters, listed(arguments)) if len(parameters) > 1 else ():
                if argument.rule != "argument" and argument.text != name:
                    hints.append(Hint(extent(argument).start, f"{name}:", "identifier"))
    return sorted(hint for hint in hints if first <= hint.position.line < stop)


def folds(document: TableGenDocument) -> list[Fold]:
    """A closing bracket stays in view."""
    found = []
    for tree in _trees(document, range(len(document.lines)), with_tokens=True):
        if tree.rule in ("def", "defm", "class", "block", "list", "dag") or tree.rule == "token":
            start, end = extent(tree)
            is_closer = re.match(r"\s*[\])}]", document.lines[end.line])
            found.append(Fold(start.line, end.line - bool(is_closer)))
    for is_comment, run in groupby(enumerate(document.lines), key=lambda each: each[1].lstrip().startswith("//")):
        numbers = [number for number, _ in run]
        found += [Fold(numbers[0], numbers[-1], is_comment=True)] * is_comment
    return nested({fold.first: fold for fold in sorted(found) if fold.first < fold.last}.values())


def _trees(document: TableGenDocument, lines: range, with_tokens: bool = False) -> Iterator[Tree]:
    """All in the statements that touch these lines. Of tokens, only blocks of code."""
    statements = dict.fromkeys(each for parsed, _ in document.reading().parts for each in parsed.statements)
    own = (each for each in statements if each.first.source.path == document.path == each.last.source.path)
    pending: list[Tree] = [
        each for each in own if (at := extent(each)).start.line < lines.stop and at.end.line >= lines.start
    ]
    while pending:
        if (tree := pending.pop()).rule != "token":
            pending += tree.children
            yield tree
        elif with_tokens and tree.kind is lexer.CODE:
            yield tree
