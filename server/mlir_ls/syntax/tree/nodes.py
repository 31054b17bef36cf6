"""The nodes of the tree. A node is a shared template, its own names, and a place on a page."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter

from ...base.positions import Position
from ...ir.base import Type
from .spans import ROW_SHIFT
from .templates import AliasTemplate, Argument, BlockTemplate, OpTemplate, RegionTemplate, Template


class Outside(Enum):
    """What lies around the ops at the top of a text."""

    NOTHING = auto()
    """They are a whole module."""
    UNSEEN_PARENT = auto()
    """They were printed without the op that holds them, and so without its other symbols."""


class Page:
    """A run of lines. Nodes count their lines from its first, so an edit moves pages and not nodes."""

    __slots__ = ("anchors", "first", "keys")

    def __init__(self, first: int) -> None:
        self.first = first
        self.anchors: list[Anchor] = []
        self.keys: set[object] | None = None
        """All that its nodes mention, gathered when first asked for."""

    def mentions(self) -> set[object]:
        if self.keys is None:
            self.keys = keys = set[object]()
            for node in self.anchors:
                if isinstance(node, Node):
                    keys.update(node.names, node.reads, node.template.mentions)
        return self.keys


NEW = Page(0)
"""Holds what has been read and is not yet in the tree."""
GONE = Page(0)
"""Holds what has left the tree."""
_BEFORE_ALL = Page(-1)
_position = attrgetter("position")


class Anchor:
    __slots__ = ("column", "page", "row")
    page: Page
    row: int
    column: int
    """-1 once its line has been edited."""

    @property
    def line(self) -> int:
        return self.page.first + self.row

    @property
    def position(self) -> Position:
        return Position(self.page.first + self.row, self.column)

    def precedes(self, other: Anchor) -> bool:
        distance = other.page.first + other.row - self.page.first - self.row
        return distance > 0 if distance else self.column < other.column


class Node(Anchor):
    """An item of a region, anchored at its first token."""

    __slots__ = ("block", "bodies", "names", "reads", "template")
    block: BlockNode

    def __init__(
        self, template: Template, names: tuple[str, ...], line: int, column: int, bodies: tuple[RegionNode, ...] = ()
    ) -> None:
        self.page = NEW
        self.row = line
        self.column = column
        self.template = template
        self.names = names
        """Every `%name` and `^name` in its own text, in order; then, backwards, its plain trailing locations."""
        self.bodies = bodies
        self.reads: tuple[object, ...] = ()
        """What its checks read beyond itself."""

    def line_of(self, spot: int) -> int:
        """The line of a spot in its template."""
        row, line, first_row = spot >> ROW_SHIFT, self.line, 0
        for body in self.bodies:
            if row <= body.form.row:
                break
            line, first_row = body.line, body.form.row + 1
        return line + row - first_row

    def types_of(self, name: str) -> tuple[Type, ...]:
        """The types of the values that it defines under this name."""
        return self.template.defines[self.names.index(name)]

    def bindings(self) -> tuple[str, ...]:
        """The names that it binds in its region."""
        return self.names[: len(self.template.defines)]

    def walk(self) -> Iterator[Node]:
        yield self
        for body in self.bodies:
            yield from body.walk()


class OpNode(Node):
    __slots__ = ()
    template: OpTemplate

    def bindings(self) -> tuple[str, ...]:
        template = self.template
        results = self.names[: len(template.defines)]
        return (*results, template.symbol) if template.symbol else results

    @property
    def successor_names(self) -> list[str]:
        return [self.names[slot] for slot, _ in self.template.successors]


class AliasNode(Node):
    __slots__ = ()
    template: AliasTemplate


class BlockNode(Node):
    """A label, or the unlabelled start of a region, whose names are the arguments that the op gives it."""

    __slots__ = ("label", "last", "region")
    template: BlockTemplate
    label: str
    """Empty for an entry."""
    region: RegionNode
    last: OpNode | None

    @property
    def is_entry(self) -> bool:
        return self is self.region.entry

    @property
    def items(self) -> list[Node]:
        """Its label, if it has one, and its ops."""
        items, last = self.region.items, self.last or self
        return items[
            bisect_left(items, self.position, key=_position) : bisect_right(items, last.position, key=_position)
        ]

    def first_items(self, count: int) -> list[Node]:
        items = self.region.items
        first = bisect_left(items, self.position, key=_position)
        return [item for item in items[first : first + count] if item is self or item.block is self]

    @property
    def has_implied_terminator(self) -> bool:
        region, last = self.region, self.last
        if region.form.terminator is None or self is not (region.labels[-1] if region.labels else region.entry):
            return False
        return last is None or (last.template.is_terminator is False and not last.template.error)

    def argument(self, name: str) -> Argument:
        return self.template.arguments[self.names.index(name) - (not self.is_entry)]


class RegionNode(Anchor):
    """Anchored at its `}`, or at whatever ended it."""

    __slots__ = (
        "depth", "dialect", "dominators", "entry", "form", "height", "items", "labels", "limit", "names", "opens_line",
        "owner", "repeated",
    )  # fmt: skip
    owner: OpNode
    form: RegionTemplate

    def __init__(self, items: list[Node], dialect: str, depth: int, line: int, column: int, height: int) -> None:
        self.page = NEW
        self.row = line
        self.column = column
        self.items = items
        """Its ops and labels, in order."""
        self.dialect = dialect
        self.depth = depth
        self.height = height
        """The number of lines from its `{` to its end."""
        self.opens_line = True
        """Nothing follows its `{` on that line."""
        self.limit: int | None = None
        """If it lacks its `}`: an op indented this far or less ends it."""
        self.labels: tuple[BlockNode, ...] = ()
        self.names: dict[str, Node] = {}
        """The first definition of each value, block, symbol and alias, by its name with the sigil."""
        self.repeated: tuple[tuple[str, Node], ...] = ()
        """The later ones."""
        self.dominators: object = None
        """Kept here by `sema`."""
        entry = self.entry = BlockNode(_NO_ARGUMENTS, (), 0, 0)
        entry.page, entry.block, entry.region, entry.last = _BEFORE_ALL, entry, self, None
        entry.label = ""

    @property
    def outer(self) -> RegionNode | None:
        return self.owner.block.region if self.depth else None

    @property
    def scope(self) -> RegionNode:
        """The nearest isolated region, such as a function's body."""
        region = self
        while not region.form.is_isolated:
            region = region.owner.block.region
        return region

    @property
    def extent(self) -> tuple[int, int | None]:
        """The first and last lines on which its names can occur."""
        return (self.owner.line, self.line) if self.depth else (0, None)

    @property
    def first_block(self) -> BlockNode | None:
        entry = self.entry
        if entry.last or (entry.names and not entry.template.is_guess):
            return entry
        if self.labels:
            return self.labels[0]
        return entry if self.form.always_has_block else None

    @property
    def blocks(self) -> tuple[BlockNode, ...]:
        return (self.entry, *self.labels) if self.first_block is self.entry else self.labels

    def bind(self, name: str, node: Node) -> None:
        first = self.names.get(name)
        if first is None:
            self.names[name] = node
            return
        if node.precedes(first):
            self.names[name], node = node, first
        self.repeated += ((name, node),)

    def unbind(self, name: str, node: Node) -> None:
        rivals = [each for other, each in self.repeated if other == name]
        if self.names[name] is node:
            if not rivals:
                del self.names[name]
                return
            node = self.names[name] = min(rivals, key=lambda rival: rival.position)
        index = self.repeated.index((name, node))
        self.repeated = self.repeated[:index] + self.repeated[index + 1 :]

    def walk(self) -> Iterator[Node]:
        for item in self.items:
            yield item
            for body in item.bodies:
                yield from body.walk()


_NO_ARGUMENTS = BlockTemplate()


def resolve(node: Node, name: str) -> tuple[Node | None, Node]:
    """The nearest definition of a name that the node's region can see, and the node's ancestor in that region."""
    region = node.block.region
    while (definer := region.names.get(name)) is None and region.depth:
        node = region.owner
        region = node.block.region
    return definer, node
