"""Guesses for a misspelt name, and for an op that lacks its dialect or names the wrong one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ...syntax.problems import Place
from ...syntax.tree import OpNode
from ...text.positions import Range
from ...text.spelling import one_slip_away
from ...workspace.document import Document
from ..diagnostics import Diagnostic, meant_by
from ..edits import Action, Edit
from ..own_text import own_lines

_find_suggestion = re.compile(r"; did you mean '([^']+)'\?$").search
_find_wanted = re.compile(r"(?:expected|requires attribute) '(\w+)'").search
_find_names = re.compile(r"[%^@#!]?[\w$.\-]+").finditer
_LONGEST_SEARCH = 400


def spellings(document: Document, error: Diagnostic) -> Iterator[Action]:
    """It mends every use that the error stands for."""
    suggestion = _find_suggestion(error.problems[0].message)
    if meant := suggestion[1] if suggestion else meant_by(error.problems[0]):
        part = document.part_at(error.range.start.line)
        places = {part.range_of(problem.place) for problem in error.problems}
        edits = {edit for where in places if (edit := _respelling(document.lines, where, meant))}
        yield Action(f"Change to '{meant}'", sorted(edits))


def wanted_words(document: Document, error: Diagnostic) -> Iterator[Action]:
    """The error asks for a keyword or an attribute, and the op has one that is a slip away from it."""
    if wanted := _find_wanted(error.problems[0].message):
        first_line = document.part_at(error.range.start.line).first_line
        slips = {each[1:] for each in one_slip_away(f" {wanted[1]}")}
        for line in (first_line + line for run in own_lines(error.problems[0].place.node) for line in run):
            for word in (each for each in _find_names(document.lines[line]) if each[0] in slips):
                yield Action(f"Change '{word[0]}' to '{wanted[1]}'", [Edit.in_line(line, *word.span(), wanted[1])])


def dialect_prefixes(document: Document, error: Diagnostic) -> Iterator[Action]:
    op = error.problems[0].place.node
    if not isinstance(op, OpNode) or not op.shape.error or not op.shape.name:
        return
    where = document.part_at(error.range.start.line).range_of(Place(op, op.shape.name_span))
    line = where.start.line
    # In a function, `constant` is `func.constant`, and goes wrong only further on.
    if op.shape.definition and "." in document.lines[line][where.start.column : where.end.column]:
        return
    context, mnemonic = document.context, op.shape.name.partition(".")[2] or op.shape.name
    names = [name for dialect in context.dialect_names if context.op(name := f"{dialect}.{mnemonic}")]
    nearby = "\n".join(document.lines[max(line - _LONGEST_SEARCH, 0) : line + _LONGEST_SEARCH])
    for name in sorted(names, key=lambda name: name.partition(".")[0] not in nearby):
        yield Action(f"Change to '{name}'", [Edit(where, f'"{name}"' if op.shape.is_generic else name)])


def _respelling(lines: list[str], where: Range, meant: str) -> Edit | None:
    """The range may hold more than the name, such as quotes or a result's number; or it may only lead up to it."""
    line, start = where.start
    names = list(_find_names(lines[line], start, start + _LONGEST_SEARCH))
    inside = [name for name in names if (line, name.start()) < where.end]
    name = max(inside or names[:1], key=lambda name: SequenceMatcher(None, name[0], meant).ratio(), default=None)
    if name is None:
        return None
    is_quoted_symbol = lines[line].endswith('@"', 0, name.start())
    return Edit.in_line(line, *name.span(), meant.removeprefix("@") if is_quoted_symbol else meant)
