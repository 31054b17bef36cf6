"""What can be folded: regions, blocks, long statements, runs of comments or aliases, and the parts of a split file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import filterfalse, groupby
from typing import NamedTuple

from ...documents.document import Document
from ...sema import AliasNode, RegionNode, Semantics
from ...sema.lexical import is_comment


class Fold(NamedTuple):
    first: int
    """This line stays in view."""
    last: int
    is_comment: bool = False
    is_unchanged: bool = False
    """For a dump of a log."""


def folds(document: Document, limit: int | None = None) -> list[Fold]:
    """In order, and one at most for each first line. Under a limit, the longest are kept."""
    found = [fold for each in ([] if document.is_vast else document.fragments) for fold in _folds_of(each.sema)]
    if document.is_log:
        from ..logs.features import dumps_with_spans

        found += [
            Fold(span[0], span[-1], is_unchanged=dump.status == "unchanged")
            for dump, span in dumps_with_spans(document)
        ]
    longest = nested({fold.first: fold for fold in sorted(found) if fold.first < fold.last}.values())
    if limit is not None and len(longest) > limit:
        return sorted(sorted(longest, key=lambda fold: fold.first - fold.last)[:limit])
    return longest


def nested(ordered: Iterable[Fold]) -> list[Fold]:
    """Editors cannot show two that cross, as when a region opens on another op's last line. The earlier gives way."""
    kept: list[Fold] = []
    around: list[int] = []
    for fold in ordered:
        while around and (outer := kept[around[-1]]).last < fold.last:
            kept[around.pop()] = outer._replace(last=min(outer.last, fold.first - 1))
        around.append(len(kept))
        kept.append(fold)
    return [fold for fold in kept if fold.first < fold.last]


def _folds_of(sema: Semantics) -> Iterator[Fold]:
    lines = sema.lines
    if lines.start:
        yield Fold(lines[0], lines[-1])
        lines = lines[1:]  # A separator is no part of the comment below it.
    for first, last in _runs(n for n, text in zip(lines, sema.texts(lines)) if "//" in text and is_comment(text)):
        yield Fold(first, last, is_comment=True)
    aliases = (node for node in sema.root.items if isinstance(node, AliasNode) and sema.is_one_line(node))
    yield from (Fold(*run) for run in _runs(map(sema.line_of, aliases)))
    yield from _inside(sema, sema.root)


def _inside(sema: Semantics, region: RegionNode) -> Iterator[Fold]:
    for label in region.labels:
        if label.last:
            # The line of a region's `}` stays in view.
            yield Fold(sema.line_of(label), min(sema.last_line_of(label.last), sema.line_of(region) - 1))
    for node in filterfalse(sema.is_one_line, region.items):
        if not node.bodies:
            yield Fold(sema.line_of(node), sema.extent_of(node).end.line)
        for body in node.bodies:
            lines = sema.lines_of(body)
            yield Fold(lines.start, lines.stop - 2)
            yield from _inside(sema, body)


def _runs(lines: Iterable[int]) -> Iterator[tuple[int, int]]:
    for _, pairs in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        run = [line for _, line in pairs]
        yield run[0], run[-1]
