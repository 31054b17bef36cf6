"""Reads runs of items, parsing each template of line only once. It changes nothing in the tree."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from ...base.positions import Position
from ...ir.base import Type
from ...ods.caches import per_context
from ...ods.context import Context
from ..items.location_aliases import read_location_alias
from ..items.statements import read_item
from ..parsing.op_parser import DEEPEST_NESTING, OpParser
from ..recovery.braces import Braces
from ..tokens import ALIAS, BARE_RESULTS, BLANK, END, opening
from ..tree.nodes import AliasNode, BlockNode, Node, OpNode, RegionNode
from ..tree.spans import ROW_SHIFT
from ..tree.templates import AliasTemplate, BlockTemplate, OpTemplate, Template
from .scanner import END_OF_TEXT, LONGEST_SHARED_LINE, LineForm, Scanner, with_equalities

_SPARE_TEMPLATES = 3_000
"""That are kept for other texts, and for lines that have gone. Each takes about 3 KB."""
_MOST_SHARED_ROWS = 12


class _Start:
    """The lines of an item so far."""

    def __init__(self, dialect: str | None) -> None:
        self.dialect = dialect
        """That of the region which they open; None if the item's own text goes on in the next line."""


class TemplateCache:
    """What is known of lines once their names are blanked. It holds for any text under one context."""

    def __init__(self) -> None:
        self.steps: dict[tuple[str | _Start, str, str], Template | _Start] = {}
        """By the default dialect or the op's earlier lines, the blanked line, and the opening of the next line."""
        self.forms: dict[str, LineForm] = {}
        self.types: dict[str, Type] = {}
        self._last_in_use = 0

    def trim(self, in_use: int) -> None:
        """`in_use` is how many templates the text at hand has; most take an entry or two. The oldest go."""
        most = _SPARE_TEMPLATES + 2 * max(in_use, self._last_in_use)
        for table in (self.steps, self.forms, self.types):
            if len(table) > most:
                for key in [*islice(table, len(table) - most + _SPARE_TEMPLATES // 2)]:
                    del table[key]  # type: ignore[arg-type]

    def note_reading(self, in_use: int) -> None:
        """The next text may be much the same, as the dumps of a log are."""
        self._last_in_use = in_use


@per_context
def template_cache(context: Context) -> TemplateCache:
    return TemplateCache()


class Reader(Scanner):
    def __init__(
        self,
        lines: list[str],
        braces: Braces,
        context: Context,
        earlier_alias: Callable[[str], AliasTemplate | None],
        expected_lines: int,
    ) -> None:
        cache = template_cache(context)
        super().__init__(lines, cache.forms, expected_lines)
        self.braces = braces
        self.context = context
        self.types = cache.types
        self.regions: dict[tuple[int, int], RegionNode] = {}
        """Regions that need not be read again, by where their text starts."""
        self.far_sighted: list[Node] = []
        """Nodes whose reading looked beyond the next token."""
        self._steps = cache.steps
        self._earlier_alias = earlier_alias
        self._aliases: dict[str, AliasTemplate] = {}

    def alias(self, name: str) -> AliasTemplate | None:
        return self._earlier_alias(name) or self._aliases.get(name)

    def items(
        self, dialect: str, depth: int, limit: int | None, is_done: Callable[[Position], bool] | None = None
    ) -> list[Node]:
        """Read to the end of the region, or until `is_done` says so at the start of an item.

        The first three are all that the reading depends on, besides the text and the aliases.
        """
        items: list[Node] = []
        steps, faults = self._steps, self.braces.faults
        while True:
            line, column, kind, key, names = self.row
            if kind is END_OF_TEXT or (is_done and is_done(Position(line, column))):
                return items
            if kind == "}" and depth and not (faults and self.braces.is_partnerless(line, column)):
                return items
            if limit is not None and key is not None and column <= limit and kind != "^":
                return items
            if key is None or line in faults or depth >= DEEPEST_NESTING:
                items.append(self._parse_item(line, column, dialect, depth))
                continue
            row = self.row = next(self.rows)
            if kind == ALIAS and not depth and (alias := read_location_alias(self.lines[line], line, self.alias)):
                self._aliases.setdefault(alias.names[0], alias.template)
                items.append(alias)
                continue
            step = steps.get((dialect, key, row[2]))
            if type(step) is OpTemplate and step.is_direct:
                items.append(OpNode(step, names, line, column, ()))
            else:
                items.append(self._item(step, names, line, column, dialect, depth))

    def region(self, opener: Position, dialect: str, depth: int, limit: int | None) -> RegionNode:
        opens_line = opening(self.lines[opener.line], opener.column) == BLANK
        start = Position(opener.line + 1, 0) if opens_line else opener
        region = self.regions.get(start)
        if region is None or not self._still_holds(region, dialect, depth, limit):
            self.seek(*start)
            region = self.regions[start] = self._read_region(opener.line, dialect, depth, limit)
            region.opens_line = opens_line
        return region

    def _still_holds(self, region: RegionNode, dialect: str, depth: int, limit: int | None) -> bool:
        is_alike = (region.dialect, region.depth) == (dialect, depth)
        return is_alike and (region.limit == limit or region.line == len(self.lines))

    def _read_region(self, first_line: int, dialect: str, depth: int, limit: int | None) -> RegionNode:
        items = self.items(dialect, depth, limit)
        line, column, kind, _, _ = self.row
        region = RegionNode(items, dialect, depth, line, column, line - first_line)
        if limit is not None or kind is END_OF_TEXT:
            region.limit = -1 if limit is None else limit
        return region

    def _item(
        self, step: Template | _Start | None, names: tuple[str, ...], line: int, column: int, dialect: str, depth: int
    ) -> Node:
        """The item whose first line led to this step. The cursor is below that line."""
        bodies: tuple[RegionNode, ...] = ()
        last_line = line
        while type(step) is _Start:
            if step.dialect is not None:
                bodies += (self._body(last_line, step.dialect, depth + 1),)
            elif self.row[0] != last_line + 1:
                break
            last_line, _, _, key, more_names = self.row
            if key is None or last_line in self.braces.faults:
                break
            names += more_names
            if step.dialect is None:
                key = with_equalities(key, names)
            row = self.row = next(self.rows)
            step = self._steps.get((step, key, row[2]))
        if isinstance(step, Template) and (step.is_direct or step.holds(self.alias)):
            names = names if step.is_direct else _locations_last(names)
            if type(step) is OpTemplate:
                return OpNode(step, names, line, column, bodies)
            if type(step) is BlockTemplate and depth:
                return BlockNode(step, names, line, column, ())
        for body in bodies:
            self.regions[body.line - body.height + 1, 0] = body
        return self._parse_item(line, column, dialect, depth)

    def _body(self, first_line: int, dialect: str, depth: int) -> RegionNode:
        """The region below this line. The cursor is at its first token, and is left at its end."""
        region = self.regions.get((first_line + 1, 0))
        if region is None or not self._still_holds(region, dialect, depth, None):
            return self._read_region(first_line, dialect, depth, None)
        self.seek(*region.position)
        return region

    def _parse_item(self, line: int, column: int, dialect: str, depth: int) -> Node:
        node, parser = read_item(self, line, column, dialect, depth)
        if node.template.reach:
            self.far_sighted.append(node)
        if isinstance(node, AliasNode):
            self._aliases.setdefault(node.names[0], node.template)
        elif self._is_shareable(node, parser):
            self._share(node, dialect)
        end = (len(self.lines), 0) if parser.kind == END else (parser.line, parser.start)
        if self.row[:2] != end:
            self.seek(*end)
        return node

    def _is_shareable(self, node: Node, parser: OpParser) -> bool:
        """Whether its own text is whole lines, and all is well with it, but perhaps for an alias."""
        template = node.template
        if (
            template.reach
            or template.end >> ROW_SHIFT >= _MOST_SHARED_ROWS
            or not (parser.starts_line or parser.kind == END)
        ):
            return False
        if template.error and not template.error.misspelt:
            return False
        return not node.bodies or all(body.opens_line and body.limit is None for body in node.bodies)

    def _share(self, node: Node, dialect: str) -> None:
        """Records the steps by which `items` and `_item` will find its template."""
        opened = {body.line - body.height: body for body in node.bodies}
        pieces: list[tuple[str, str, str | None]] = []
        rows: list[str] = []
        names: tuple[str, ...] = ()
        line, column, body = node.line, node.column, None
        for _ in range((node.template.end >> ROW_SHIFT) + 1):
            self.seek(line, column)
            found, _, _, key, more_names = self.row
            if found != line or key is None or len(key) > LONGEST_SHARED_LINE or line in self.braces.faults:
                return
            names += more_names
            if pieces and body is None:
                key = with_equalities(key, names)
            rows.append(self.lines[line])
            body = opened.get(line)
            self.row = next(self.rows)
            following = self.opening
            if node.template.error and following == BARE_RESULTS:  # Indentation says whether a broken op ends there.
                return
            pieces.append((key, following, body.dialect if body else None))
            line, column = body.position if body else (line + 1, 0)
        if names != node.names and _locations_last(names) != node.names:  # Some are in strings or attributes.
            return
        node.template.is_direct = names == node.names and len(node.template.locations) < 2 and not node.template.aliases
        node.template.rows = tuple(rows)
        earlier: str | _Start = dialect
        for key, following, inner_dialect in pieces[:-1]:
            start = self._steps.get((earlier, key, following))
            if not isinstance(start, _Start) or start.dialect != inner_dialect:
                start = self._steps[earlier, key, following] = _Start(inner_dialect)
            earlier = start
        self._steps[earlier, *pieces[-1][:2]] = node.template


def _locations_last(names: tuple[str, ...]) -> tuple[str, ...]:
    """From the order of the text to a node's."""
    locations = [name for name in names if name[0] in '#"']
    return (*[name for name in names if name[0] in "%^"], *locations[::-1]) if locations else names
