"""Guesses for a misspelt name, and for an op that lacks its dialect or names the wrong one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ...syntax.problems import Code
from ...syntax.tree import OpNode
from ...text.positions import Range
from ...workspace.document import Document
from ..diagnostics import Diagnostic, meant_by
from ..edits import Action, Edit

_find_suggestion = re.compile(r"; did you mean '([^']+)'\?$").search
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


def dialect_prefixes(document: Document, error: Diagnostic) -> Iterator[Action]:
    op = error.problems[0].place.node
    if error.problems[0].code not in (Code.UNKNOWN_OP, Code.NEWER_MLIR) or not isinstance(op, OpNode):
        return
    registry, mnemonic = document.registry, op.shape.name.partition(".")[2] or op.shape.name
    names = [name for dialect in registry.dialect_names if registry.op(name := f"{dialect}.{mnemonic}")]
    line = error.range.start.line
    nearby = "\n".join(document.lines[max(line - _LONGEST_SEARCH, 0) : line + _LONGEST_SEARCH])
    for name in sorted(names, key=lambda name: name.partition(".")[0] not in nearby):
        yield Action(f"Change to '{name}'", [Edit(error.range, f'"{name}"' if op.shape.is_generic else name)])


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
