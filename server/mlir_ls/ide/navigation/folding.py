"""What can be folded: regions, blocks, long statements, runs of comments or aliases, and the parts of a split file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ...documents.document import Document
from ...documents.fragment import Fragment
from ...syntax.tokens import SPACE
from ...syntax.tree.nodes import AliasNode, RegionNode
from ...syntax.tree.spans import ROW_SHIFT
from ..cursor import extent_of

_SECOND_ROW = 1 << ROW_SHIFT


class Fold(NamedTuple):
    first: int
    """This line stays in view."""
    last: int
    is_comment: bool = False


def folds(document: Document, limit: int | None = None) -> list[Fold]:
    """In order, and one at most for each first line. Under a limit, the longest are kept."""
    found = (fold for part in document.fragments for fold in _folds_of(part, len(document.fragments) > 1))
    longest = _nested({fold.first: fold for fold in sorted(found) if fold.first < fold.last}.values())
    if limit is not None and len(longest) > limit:
        return sorted(sorted(longest, key=lambda fold: fold.first - fold.last)[:limit])
    return longest


def _nested(ordered: Iterable[Fold]) -> list[Fold]:
    """Editors cannot show two that cross, as when a region opens on another op's last line. The earlier gives way."""
    kept: list[Fold] = []
    around: list[int] = []
    for fold in ordered:
        while around and (outer := kept[around[-1]]).last < fold.last:
            kept[around.pop()] = outer._replace(last=min(outer.last, fold.first - 1))
        around.append(len(kept))
        kept.append(fold)
    return [fold for fold in kept if fold.first < fold.last]


def _folds_of(part: Fragment, is_split: bool) -> Iterator[Fold]:
    top, lines = part.first_line, part.tree.lines
    if is_split and top:
        yield Fold(top, top + len(lines) - 1)
    # A separator is no part of the comment below it.
    comments = [n for n, text in enumerate(lines) if "//" in text and text.lstrip(SPACE).startswith("//")]
    for first, last in _runs(line for line in comments if line or not top):
        yield Fold(top + first, top + last, is_comment=True)
    aliases = (node for node in part.tree.root.items if isinstance(node, AliasNode))
    for first, last in _runs(node.line for node in aliases if node.template.end < _SECOND_ROW):
        yield Fold(top + first, top + last)
    yield from _inside(part, part.tree.root)


def _inside(part: Fragment, region: RegionNode) -> Iterator[Fold]:
    top = part.first_line
    for label in region.labels:
        if label.last:
            # The line of a region's `}` stays in view.
            yield Fold(top + label.line, top + min(label.last.line_of(label.last.template.end), region.line - 1))
    for node in [node for node in region.items if node.bodies or node.template.end >= _SECOND_ROW]:
        if not node.bodies:
            yield Fold(top + node.line, extent_of(part, node).end.line)
        for body in node.bodies:
            yield Fold(top + body.line - body.height, top + body.line - 1)
            yield from _inside(part, body)


def _runs(lines: Iterable[int]) -> Iterator[tuple[int, int]]:
    for _, pairs in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        run = [line for _, line in pairs]
        yield run[0], run[-1]
