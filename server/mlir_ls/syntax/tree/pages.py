"""The pages of a text: they keep the nodes' lines right across edits, and find the nodes that mention a key."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from operator import attrgetter

from .nodes import GONE, Anchor, Node, Page

_LINES_PER_PAGE = 256
_first = attrgetter("first")


class Pages:
    def __init__(self, line_count: int) -> None:
        self._pages = _blank_pages(0, line_count)

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages)

    def place(self, anchors: Iterable[Anchor]) -> None:
        """Put these on their pages. It is quickest where they come in the order of the text."""
        first = stop = -1
        for anchor in anchors:
            line = anchor.page.first + anchor.row
            if not first <= line < stop:
                index = self._index(line)
                page = self._pages[index]
                first, page.keys, append = page.first, None, page.anchors.append
                stop = self._pages[index + 1].first if index + 1 < len(self._pages) else line + _LINES_PER_PAGE
            anchor.page = page
            anchor.row = line - first
            append(anchor)

    def remove(self, anchors: list[Anchor]) -> None:
        pages = {anchor.page for anchor in anchors}
        for anchor in anchors:
            anchor.page = GONE
        for page in pages:
            page.anchors = [anchor for anchor in page.anchors if anchor.page is page]
            page.keys = None

    def splice(self, start: int, stop: int, shift: int) -> None:
        """The lines from `start` to `stop` have become `shift` more. Anchors on them gather at `start`."""
        low, high = self._index(start), self._index(stop) + 1
        anchors = [anchor for page in self._pages[low:high] for anchor in page.anchors]
        for anchor in anchors:
            line = anchor.page.first + anchor.row
            if start <= line < stop:
                anchor.row, anchor.column = start - anchor.page.first, -1
            elif shift and line >= stop:
                anchor.row += shift
        if not shift and high - low == 1:
            return
        for page in self._pages[high:] if shift else ():
            page.first += shift
        first = self._pages[low].first
        end = self._pages[high].first if high < len(self._pages) else max([stop + shift, *(a.line for a in anchors)])
        self._pages[low:high] = _blank_pages(first, end) if end > first or high == len(self._pages) else []
        self.place(anchors)

    def having(self, keys: Set[object], first_line: int = 0, last_line: int | None = None) -> Iterator[Page]:
        """Those on which a node mentions one of the keys."""
        stop = None if last_line is None else self._index(last_line) + 1
        for page in self._pages[self._index(first_line) : stop]:
            if not keys.isdisjoint(page.mentions()):
                yield page

    def mentioning(self, keys: Set[object], first_line: int = 0, last_line: int | None = None) -> Iterator[Node]:
        """The nodes that have one of the keys among their names, their reads or their template's mentions."""
        for page in self.having(keys, first_line, last_line):
            for node in page.anchors:
                if not isinstance(node, Node) or (
                    keys.isdisjoint(node.names)
                    and keys.isdisjoint(node.reads)
                    and keys.isdisjoint(node.template.mentions)
                ):
                    continue
                if first_line <= node.line and (last_line is None or node.line <= last_line):
                    yield node

    def first_mentioning(self, key: object) -> Node | None:
        for _, nodes in groupby(self.mentioning({key}), key=attrgetter("page")):
            return min(nodes, key=attrgetter("position"))
        return None

    def _index(self, line: int) -> int:
        return max(bisect_right(self._pages, line, key=_first) - 1, 0)


def _blank_pages(first: int, stop: int) -> list[Page]:
    """At least one. The last takes the remainder, so that adding a line does not make a page of its own."""
    return [Page(line) for line in range(first, max(stop - _LINES_PER_PAGE // 2, first + 1), _LINES_PER_PAGE)]
