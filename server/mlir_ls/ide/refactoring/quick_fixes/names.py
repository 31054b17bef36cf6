"""Guesses for a misspelt name or keyword."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher

from ....base.positions import Range
from ....base.spelling import is_plain_typo, typos_of
from ....documents.document import Document
from ....sema import MissingAttribute, MissingToken, OpNode, Problem, UnknownOp
from ....sema.entities import regions_around
from ....sema.lexical import find_names, keywords
from ...diagnostics.reports import Report, meant_by
from ...edits import Action, Edit

_LONGEST_SEARCH = 400


def spellings(document: Document, error: Report) -> Iterator[Action]:
    """Each mends every use that the error stands for. The suggestion has rivals, so that it is not taken on trust."""
    problem, sema = error.problems[0], document.semantics_at(error.range.start.line)
    meant = next(iter(problem.complaint.suggestion.meant), None) or meant_by(problem)
    if (
        not meant
        or isinstance(problem.complaint, UnknownOp)
        or not (first := _respelling(document.lines, error.range, meant))
    ):
        return
    written = problem.misspelt or sema.text_of(first.range)
    places = {sema.range_of(each.place) for each in error.problems}
    for name in dict.fromkeys([meant, *_rivals(document, problem, written, first.range.start.line)]):
        edits = {edit for where in places if (edit := _respelling(document.lines, where, name))}
        yield Action(f"Change to '{name}'", sorted(edits), is_preferred=is_plain_typo(written, name))


def wanted_words(document: Document, error: Report) -> Iterator[Action]:
    """The error asks for a keyword or an attribute, and the op has one that is one key away from it."""
    complaint = error.problems[0].complaint
    wanted = (
        complaint.token
        if isinstance(complaint, MissingToken)
        else complaint.name
        if isinstance(complaint, MissingAttribute)
        else ""
    )
    if wanted.isidentifier():
        runs = document.semantics_at(error.range.start.line).own_lines(error.problems[0].place.node)
        typos = set(typos_of(wanted))
        for line in (line for run in runs for line in run):
            for word in (each for each in find_names(document.lines[line]) if each[0] in typos):
                edit = Edit.in_line(line, *word.span(), wanted)
                yield Action(f"Change '{word[0]}' to '{wanted}'", [edit], is_preferred=True)


def _rivals(document: Document, problem: Problem, written: str, line: int) -> list[str]:
    """The names one key away that mean something here. Trying them shows which of them fit."""
    node, typos = problem.place.node, [each for each in typos_of(written) if each != written]
    if problem.misspelt:
        return [each for region in regions_around(node) for each in typos if each in region.names]
    if written[0] in "#!":
        return [each for each in typos if each[0] == written[0] and document.context.attr_or_type(each)]
    definition = node.template.definition if isinstance(node, OpNode) else None
    words = {*keywords(), *(definition.dialect.enum_cases if definition else ())}
    words.update(each[0] for each in find_names(document.lines[line]))  # A map declares its own.
    return [each for each in typos if each in words]


def _respelling(lines: list[str], where: Range, meant: str) -> Edit | None:
    """The range may hold more than the name, such as quotes or a result's number; or it may only lead up to it."""
    line, start = where.start
    names = list(find_names(lines[line], start, start + _LONGEST_SEARCH))
    inside = [name for name in names if (line, name.start()) < where.end]
    name = max(inside or names[:1], key=lambda name: SequenceMatcher(None, name[0], meant).ratio(), default=None)
    if name is None:
        return None
    is_quoted_symbol = lines[line].endswith('@"', 0, name.start())
    return Edit.in_line(line, *name.span(), meant.removeprefix("@") if is_quoted_symbol else meant)
