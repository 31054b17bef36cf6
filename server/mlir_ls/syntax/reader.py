"""Reads runs of items, parsing each shape of line only once. It changes nothing in the tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..ir.base import Type
from ..ods.registry import Registry
from ..text.positions import Position
from .braces import Braces
from .op_parser import DEEPEST_NESTING, OpParser
from .problems import ROW_SHIFT
from .scanner import END_OF_TEXT, LONGEST_SHARED_LINE, LineForm, Scanner
from .shapes import AliasShape, BlockShape, OpShape, Shape
from .statements import read_item
from .tokens import BLANK, END, opening
from .tree import AliasNode, BlockNode, Node, OpNode, RegionNode

_MOST_SHAPES = 50_000


class _Opener:
    """The lines of an op so far, up to a `{` that opens a region."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect


class ShapeCache:
    """What is known of lines once their names are blanked. It holds for any text under one registry."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.steps: dict[tuple[str | _Opener, str, str], Shape | _Opener] = {}
        """By the default dialect or the op's earlier lines, the blanked line, and the opening of the next line."""
        self.forms: dict[str, LineForm] = {}
        self.types: dict[str, Type] = {}

    def trim(self) -> None:
        for table in (self.steps, self.forms, self.types):
            if len(table) > _MOST_SHAPES:
                table.clear()


class Context(NamedTuple):
    """All that the reading of an item depends on, besides the text and the aliases."""

    dialect: str
    depth: int
    limit: int | None


class Reader(Scanner):
    def __init__(
        self,
        lines: list[str],
        braces: Braces,
        cache: ShapeCache,
        earlier_alias: Callable[[str], AliasShape | None],
        is_loud: bool,
    ) -> None:
        super().__init__(lines, cache.forms)
        self.lines = lines
        self.braces = braces
        self.is_loud = is_loud
        self.registry = cache.registry
        self.types = cache.types
        self.regions: dict[Position, RegionNode] = {}
        """Regions that need not be read again, by where their text starts."""
        self._steps = cache.steps
        self._earlier_alias = earlier_alias
        self._aliases: dict[str, AliasShape] = {}

    def alias(self, name: str) -> AliasShape | None:
        return self._earlier_alias(name) or self._aliases.get(name)

    def items(self, context: Context, is_done: Callable[[Position], bool] | None = None) -> list[Node]:
        """Read to the end of the region, or until `is_done` says so at the start of an item."""
        dialect, depth, limit = context
        items: list[Node] = []
        while (kind := self.opening) is not END_OF_TEXT:
            if is_done and is_done(Position(self.line, self.column)):
                break
            if kind == "}" and depth and not self.braces.is_partnerless(self.line, self.column):
                break
            if limit is not None and self.key is not None and self.column <= limit and kind != "^":
                break
            items.append(self._item(dialect, depth))
        return items

    def region(self, opener: Position, dialect: str, depth: int, limit: int | None) -> RegionNode:
        opens_line = opening(self.lines[opener.line], opener.column) == BLANK
        start = Position(opener.line + 1, 0) if opens_line else opener
        region = self._known_region(start, dialect, depth, limit)
        if region is None:
            self.seek(*start)
            region = self.regions[start] = self._read_region(opener.line, dialect, depth, limit)
            region.opens_line = opens_line
        return region

    def _known_region(self, start: Position, dialect: str, depth: int, limit: int | None) -> RegionNode | None:
        region = self.regions.get(start)
        if region is None or (region.dialect, region.depth) != (dialect, depth):
            return None
        return region if region.limit == limit or region.line == len(self.lines) else None

    def _read_region(self, first_line: int, dialect: str, depth: int, limit: int | None) -> RegionNode:
        items = self.items(Context(dialect, depth, limit))
        region = RegionNode(items, dialect, depth, self.line, self.column, self.line - first_line)
        if limit is not None or self.opening is END_OF_TEXT:
            region.limit = -1 if limit is None else limit
        return region

    def _item(self, dialect: str, depth: int) -> Node:
        line, column, key, names = self.line, self.column, self.key, self.names
        faults = self.braces.faults
        if key is None or line in faults or depth >= DEEPEST_NESTING:
            return self._parse_item(line, column, dialect, depth)
        self.go_to_line(line + 1)
        step = self._steps.get((dialect, key, self.opening))
        bodies: tuple[RegionNode, ...] = ()
        last_line = line
        while type(step) is _Opener:
            bodies += (self._body(last_line, step.dialect, depth + 1),)
            key, last_line = self.key, self.line
            if key is None or last_line in faults:
                step = None
                break
            names += self.names
            self.go_to_line(last_line + 1)
            step = self._steps.get((step, key, self.opening))
        if type(step) is OpShape and (not step.aliases or self._aliases_hold(step)):
            return OpNode(step, names, line, column, bodies)
        if type(step) is BlockShape and depth and (not step.aliases or self._aliases_hold(step)):
            return BlockNode(step, names, line, column)
        self.regions |= {Position(body.line - body.height + 1, 0): body for body in bodies}
        return self._parse_item(line, column, dialect, depth)

    def _body(self, first_line: int, dialect: str, depth: int) -> RegionNode:
        """The region below this line. The cursor is at its first token, and is left at its end."""
        region = self._known_region(Position(first_line + 1, 0), dialect, depth, None) if self.regions else None
        if region is None:
            return self._read_region(first_line, dialect, depth, None)
        self.seek(*region.position)
        return region

    def _aliases_hold(self, shape: Shape) -> bool:
        return all(
            (alias.value if (alias := self.alias(name)) else None) is value for name, value in shape.aliases.items()
        )

    def _parse_item(self, line: int, column: int, dialect: str, depth: int) -> Node:
        node, parser = read_item(self, line, column, dialect, depth)
        if isinstance(node, AliasNode):
            self._aliases.setdefault(node.names[0], node.shape)
        elif self._is_shareable(node, parser):
            self._share(node, dialect)
        self.seek(*((len(self.lines), 0) if parser.kind == END else (parser.line, parser.start)))
        return node

    def _is_shareable(self, node: Node, parser: OpParser) -> bool:
        """Whether its text is whole lines, one before each region and one after, and all is well with it."""
        shape = node.shape
        if shape.error or shape.reach or not (parser.starts_line or parser.kind == END):
            return False
        if shape.end >> ROW_SHIFT != len(node.bodies) or any(value is None for value in shape.aliases.values()):
            return False
        return all(body.opens_line and body.limit is None for body in node.bodies)

    def _share(self, node: Node, dialect: str) -> None:
        pieces: list[tuple[str, str]] = []
        names: tuple[str, ...] = ()
        starts = [node.position, *(body.position for body in node.bodies)]
        for start in starts:
            self.seek(*start)
            key = self.key
            if key is None or len(key) > LONGEST_SHARED_LINE or start.line in self.braces.faults:
                return
            names += self.names
            self.go_to_line(start.line + 1)
            pieces.append((key, self.opening))
        if names != node.names:  # Some are in strings.
            return
        node.shape.template = tuple(self.lines[start.line] for start in starts)
        earlier: str | _Opener = dialect
        for piece, body in zip(pieces, node.bodies):
            opener = self._steps.get((earlier, *piece))
            if not isinstance(opener, _Opener) or opener.dialect != body.dialect:
                opener = self._steps[earlier, *piece] = _Opener(body.dialect)
            earlier = opener
        self._steps[earlier, *pieces[-1]] = node.shape
