"""A document's problems, in order, with their ranges and suggestions."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..syntax.problems import Code, Place, Problem
from ..syntax.shapes import Role
from ..syntax.tree import RegionNode
from ..text.positions import Range
from ..text.spelling import did_you_mean, one_slip_away
from ..workspace.document import Document, Part

MOST_DIAGNOSTICS = 1000
LONGEST_MESSAGE = 2000


@dataclass(frozen=True)
class Diagnostic:
    range: Range
    severity: Literal["error", "warning", "hint"]
    code: Code
    message: str
    related: tuple[tuple[Range, str], ...] = ()


def diagnostics(document: Document) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    count = 0
    for part in document.parts:
        problems = part.checker.problems
        if problems:
            count += sum(map(len, problems.values()))
            nodes = heapq.nsmallest(max(MOST_DIAGNOSTICS - len(found), 0), problems, key=lambda node: node.position)
            found += [_error(part, problem) for node in nodes for problem in problems[node]]
    if count > len(found):
        message = f"{count - len(found)} more errors below are not shown"
        found.append(Diagnostic(found[-1].range, "hint", Code.LIMIT, message))
    return sorted([*dict.fromkeys(found), *_unknown_dialects(document)], key=lambda each: (each.range, each.message))


def _error(part: Part, problem: Problem) -> Diagnostic:
    message = problem.message
    if len(message) > LONGEST_MESSAGE:
        message = message[:LONGEST_MESSAGE] + "…"
    if problem.misspelt:
        message += did_you_mean(_meant(problem.misspelt, problem.place.node.block.region))
    related = tuple((part.range_of(note.place), note.message) for note in problem.notes)
    return Diagnostic(part.range_of(problem.place), "error", problem.code, message, related)


def _meant(name: str, region: RegionNode | None) -> str | None:
    candidates = [each for each in one_slip_away(name) if each != name]
    while region:
        if meant := next(filter(region.names.__contains__, candidates), None):
            return meant
        region = None if name[0] == "^" else region.outer
    return None


def _unknown_dialects(document: Document) -> Iterator[Diagnostic]:
    """One hint for each, at its first mention."""
    hinted: set[str] = set()
    for part in document.parts:
        for key in part.foreign_dialects - hinted:
            node = part.tree.pages.first_mentioning(key)
            span = node.shape.span_of(Role.FOREIGN, key[1:]) if node else None
            if node is None or span is None:
                part.foreign_dialects.discard(key)
                continue
            hinted.add(key)
            message = f"dialect '{key[1:]}' has no definition here, so its ops, types and attributes are not checked"
            yield Diagnostic(part.range_of(Place(node, span)), "hint", Code.UNKNOWN_DIALECT, message)
