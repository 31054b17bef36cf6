"""One fragment as features see it. All positions here are the document's."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from operator import attrgetter
from typing import Protocol, TypeVar, cast

from ..base import gc_policy
from ..base.jobs import give_way
from ..base.positions import Position, PositionMap, Range
from ..ods.context import Context
from ..syntax.incremental.grafting import Change, dismantle
from ..syntax.incremental.text_tree import TextTree
from ..syntax.tree.nodes import AliasNode, Anchor, Node, Outside, RegionNode
from ..syntax.tree.problems import Place
from ..syntax.tree.spans import ROW_SHIFT
from ..syntax.tree.templates import Role
from .rebinding import rebound_by

_line, _position = attrgetter("line"), attrgetter("position")


class Follower(Protocol):
    def follow(self, change: Change) -> None: ...


F = TypeVar("F", bound=Follower)


class Semantics:
    def __init__(
        self, lines: list[str], context: Context, outside: Outside = Outside.NOTHING, map: PositionMap | None = None
    ) -> None:
        self.context = context
        self.outside = outside
        self.map = map or PositionMap()
        self.tree = TextTree(lines, context, outside)
        self.root = self.tree.root
        self._followers: dict[object, Follower] = {}

    # Changes

    def follower(self, kind: Callable[[Semantics], F]) -> F:
        """The one of its kind that this text keeps. It hears of each change from the first call on."""
        if kind not in self._followers:
            self._followers[kind] = kind(self)
        return cast(F, self._followers[kind])

    def read(self) -> Change:
        return self._tell(self.tree.read())

    def replace(self, start: int, stop: int, new: list[str]) -> Change:
        """Whole lines."""
        change = self.tree.replace(self.map.inner_line(start), self.map.inner_line(stop), new)
        change.rebound = rebound_by(self.tree.pages, change)
        if change.removed:
            gc_policy.discard(len(change.removed), partial(dismantle, change.removed))
        return self._tell(change)

    def index(self) -> None:
        """Gathers ahead of need what each page mentions."""
        for page in [*self.tree.pages]:
            page.mentions()
            give_way()

    def _tell(self, change: Change) -> Change:
        for follower in self._followers.values():
            follower.follow(change)
        return change

    def stretches(self) -> list[tuple[Hashable, range]]:
        """Its lines in runs, each with a key that edits elsewhere leave as it is."""
        count = len(self.tree.lines)
        pages = [page for page in self.tree.pages if page.first < count]
        starts = [*map(self.map.outer_line, [*(page.first for page in pages), count])]
        return [*zip(pages, map(range, starts, starts[1:]))]

    # Text

    @property
    def lines(self) -> range:
        return range(self.map.outer_line(0), self.map.outer_line(len(self.tree.lines)))

    def line(self, number: int) -> str:
        return self.tree.lines[self.map.inner_line(number)]

    def texts(self, lines: range) -> list[str]:
        return self.tree.lines[self.map.inner_line(lines.start) : self.map.inner_line(lines.stop)]

    def text_of(self, where: Range) -> str:
        start, end = where
        lines = self.texts(range(start.line, end.line + 1))
        text = "\n".join(lines)
        return text[start.column : len(text) - len(lines[-1]) + end.column] if lines else ""

    # Where things are

    def range_of(self, place: Place) -> Range:
        return Range(*map(self.map.outer, self.tree.range_of(place)))

    def position_of(self, anchor: Anchor) -> Position:
        """A node's first token, or a region's `}`."""
        return self.map.outer(anchor.position)

    def line_of(self, anchor: Anchor) -> int:
        return self.map.outer_line(anchor.line)

    def lines_of(self, region: RegionNode) -> range:
        """From its `{` to its `}`."""
        last = self.line_of(region)
        return range(last - region.height, last + 1) if region.depth else self.lines

    def last_line_of(self, node: Node) -> int:
        return self.map.outer_line(node.line_of(node.template.end))

    def name_of(self, node: Node) -> Range:
        """An op's or an alias's."""
        span = node.template.span_of(Role.OP_NAME) or node.template.span_of(Role.ALIAS_DEFINITION)
        return self.range_of(Place(node, span or (0, 0)))

    def extent_of(self, node: Node) -> Range:
        """All its text, with its regions."""
        start, end = self.position_of(node), self.map.outer(self.tree.position_of(node, node.template.end))
        for body in node.bodies[-1:]:
            if body.limit is not None and body.items:  # It lacks its `}`.
                end = max(end, self.extent_of(body.items[-1]).end)
        return Range(start, max(start, end))

    def own_lines(self, node: Node) -> list[range]:
        """The runs of lines before, between and after its regions. None follows a lost `}`."""
        firsts = [self.line_of(each) for each in (node, *(body for body in node.bodies if body.limit is None))]
        lasts = [*(self.lines_of(body).start for body in node.bodies), self.last_line_of(node)]
        return [range(first, max(first, last) + 1) for first, last in zip(firsts, lasts)]

    def own_text(self, node: Node) -> list[Range]:
        """The same, to the column."""
        starts = [self.position_of(each) for each in (node, *node.bodies)]
        ends = [self.position_of(body.items[0] if body.items else body) for body in node.bodies]
        return [*map(Range, starts, [*ends, self.map.outer(self.tree.position_of(node, node.template.end))])]

    @staticmethod
    def is_one_line(node: Node) -> bool:
        return not node.bodies and not node.template.end >> ROW_SHIFT

    # What is where

    def node_at(self, position: Position) -> Node | None:
        """The one in whose own text the position is, or else the one before it."""
        return locate(self.root, self.map.inner(position))[0]

    def nodes_on(self, lines: range) -> Iterator[Node]:
        """In order, the nodes that start on these lines, after those whose own text may run into them from above."""
        return _nodes_between(self.root, self.map.inner_line(lines.start), self.map.inner_line(lines.stop))

    def alias(self, name: str) -> AliasNode | None:
        node = self.root.names.get(name)
        return node if isinstance(node, AliasNode) else None

    def mentioning(self, names: set[str], within: RegionNode | None = None) -> Iterator[Node]:
        """The nodes that may name one of these, each with its sigil. `within` takes in the region's op."""
        return self.tree.pages.mentioning(names, *(within or self.root).extent)


def locate(region: RegionNode, position: Position) -> tuple[Node | None, int]:
    """The node at a position of the tree's own, and the row of its template there."""
    index = bisect_right(region.items, position, key=_position) - 1
    if index < 0:
        return None, 0
    node = region.items[index]
    line, row = node.line, 0
    for body in node.bodies:
        if position >= body.position:
            line, row = body.line, body.form.row + 1
        elif body.items and position >= body.items[0].position:
            return locate(body, position)
    return node, row + position.line - line


def _nodes_between(region: RegionNode, first: int, stop: int) -> Iterator[Node]:
    items = region.items
    for node in items[max(bisect_left(items, first, key=_line) - 1, 0) : bisect_left(items, stop, key=_line)]:
        if not node.bodies or not any(body.line - body.height < first and stop <= body.line for body in node.bodies):
            yield node
        for body in node.bodies:
            if body.line >= first:
                yield from _nodes_between(body, first, stop)
