"""The tree of one text, kept in step with it. An edit rereads the smallest run of items that lines up again."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from heapq import heappop, heappush
from operator import attrgetter

from ...base.positions import Position, Range
from ...ods.context import Context
from ..recovery.braces import Braces
from ..recovery.tolerant import starts_region
from ..tree.nodes import GONE, NEW, AliasNode, Node, OpNode, Outside, RegionNode
from ..tree.pages import Pages
from ..tree.problems import Place
from ..tree.templates import AliasTemplate, OpTemplate, RegionTemplate, Template
from .grafting import Change, can_replace, dismantle, graft, is_alive, swap_template
from .reader import Reader, template_cache

_line = attrgetter("line")


class TextTree:
    def __init__(self, lines: list[str], context: Context, outside: Outside = Outside.NOTHING) -> None:
        self.lines = lines
        self.context = context
        self._template_count = 0
        self._braces = Braces(lines)
        self.pages = Pages(len(lines))
        self.root = _implicit_parent(context, outside)
        self._far_sighted: list[Node] = []
        """Nodes whose reading depends on lines beyond the next token."""

    def read(self) -> Change:
        """The first reading."""
        change = Change(is_first=True)
        self._reread(change, 0, len(self.lines), 0)
        self._template_count = len(change.new_templates)
        template_cache(self.context).note_reading(self._template_count)
        return change

    def replace(self, start: int, stop: int, new: list[str]) -> Change:
        """Replace whole lines."""
        old, shift = self.lines[start:stop], len(new) - (stop - start)
        self.lines[start:stop] = new
        for line in self._braces.update(start, old, new):
            start, stop = min(start, line), max(stop, line - shift + 1)
        change = Change()
        self._reread(change, start, stop, shift)
        self._follow_aliases(change)
        return change

    @property
    def is_balanced(self) -> bool:
        return not self._braces.faults

    def dismantle(self) -> None:
        """When it is no longer needed."""
        for page in self.pages:
            anchors, page.anchors, page.keys = page.anchors, [], None
            dismantle([each for each in anchors if isinstance(each, Node)])
        dismantle([self.root.owner])

    def alias_at(self, name: str, position: Position) -> AliasTemplate | None:
        definition = self.root.names.get(name)
        return definition.template if isinstance(definition, AliasNode) and definition.position < position else None

    def range_of(self, place: Place) -> Range:
        return Range(self.position_of(place.node, place.span[0]), self.position_of(place.node, place.span[1]))

    def position_of(self, node: Node, spot: int) -> Position:
        line = node.line_of(spot)
        if line >= len(self.lines):
            return Position(len(self.lines) - 1, len(self.lines[-1]))
        return Position(line, node.template.real_column(spot, self.lines[line]))

    def _reread(self, change: Change, start: int, stop: int, shift: int) -> None:
        """The lines from `start` to `stop`, as the tree still counts them, have changed and become `shift` more."""
        for node in sorted(self._far_sighted, key=_line, reverse=True):
            if node.line < start <= node.line + node.template.reach:
                start = node.line
        path = self._path(start, stop)
        self.pages.splice(start, stop, shift)
        for region, _ in path:
            region.height += shift
        template_cache(self.context).trim(self._template_count)
        edit = _Edit(start, stop + shift, {region for region, _ in path})
        for region, index in reversed(path):
            if self._reread_items(change, edit, region, index):
                break

    def _path(self, start: int, stop: int) -> list[tuple[RegionNode, int]]:
        """The regions that hold these lines, outermost first, each with its last item that starts above them."""
        path: list[tuple[RegionNode, int]] = []
        region: RegionNode | None = self.root
        while region:
            index = bisect_left(region.items, start, key=_line) - 1
            path.append((region, index))
            bodies = region.items[index].bodies if index >= 0 else ()
            region = next((body for body in bodies if body.line - body.height < start and stop <= body.line), None)
        return path

    def _reread_items(self, change: Change, edit: _Edit, region: RegionNode, index: int) -> bool:
        """Whether the edit could be settled inside this region."""
        if index >= 0:
            restart = region.items[index].position
        elif region.opens_line:
            restart = Position(region.line - region.height + 1 if region.depth else 0, 0)
        else:
            return False
        # Edited nodes stand at column -1, and their aliases no longer count.
        horizon = restart if index >= 0 else restart._replace(column=-1)
        earlier_alias = partial(self.alias_at, position=horizon)
        reader = Reader(self.lines, self._braces, self.context, earlier_alias, edit.stop - edit.start)
        reader.seek(*restart)
        if index < 0 and region.form.entry.is_guess and not starts_region(reader.opening):
            return False
        first = max(index, 0)
        old = _OldItems(region, first, edit, reader)
        new = reader.items(region.dialect, region.depth, region.limit, old.lines_up if region.items else None)
        if not old.has_lined_up and region.depth and reader.position != region.position:
            return False
        stop = old.next if old.has_lined_up else len(region.items)
        if index >= 0 and new and stop > first and _is_same(new[0], region.items[first]):
            first, new = first + 1, new[1:]  # All that depends on it is spared a check.
        graft(self.pages, change, region, first, stop, new)
        self._far_sighted = [node for node in self._far_sighted + reader.far_sighted if node.page not in (NEW, GONE)]
        return True

    def _follow_aliases(self, change: Change) -> None:
        """Reread whatever read an alias whose meaning has changed."""
        waiting: list[tuple[Position, int, Node]] = []
        heirs: dict[Template, Template] = {}
        added = removed = 0
        while True:
            if names := _redefined(change.removed[removed:], change.added[added:]):
                for node in self.pages.mentioning(names):
                    heappush(waiting, (node.position, id(node), node))
            added, removed = len(change.added), len(change.removed)
            if not waiting:
                return
            # From the top down, so that in a chain of aliases each is read once.
            _, _, node = heappop(waiting)
            if is_alive(node) and not self._holds(node.template, node):
                self._renew(change, node, heirs)

    def _renew(self, change: Change, node: Node, heirs: dict[Template, Template]) -> None:
        """Of many alike ops only the first is read again. The others take its new template where they stand."""
        heir = heirs.get(node.template)
        if heir and self._holds(heir, node):
            swap_template(change, node, heir)
            return
        position, first_added = node.position, len(change.added)
        self._reread(change, position.line, position.line + 1, 0)
        for new in change.added[first_added:]:
            if is_alive(new) and new.position == position and new.names == node.names and can_replace(new, node):
                heirs[node.template] = new.template

    def _holds(self, template: Template, node: Node) -> bool:
        return template.holds(partial(self.alias_at, position=node.position))


class _Edit:
    def __init__(self, start: int, stop: int, regions: set[RegionNode]) -> None:
        self.start = start
        self.stop = stop
        self._regions = regions

    def spares(self, region: RegionNode) -> bool:
        """Whether the region's text, after its `{`, is as it was."""
        if region in self._regions or region.column < 0 or not region.opens_line or region.limit is not None:
            return False
        return region.line < self.start or region.line - region.height + 1 >= self.stop


class _OldItems:
    """Follows a reader through the old items of a region, and offers it their regions as it passes them."""

    def __init__(self, region: RegionNode, first: int, edit: _Edit, reader: Reader) -> None:
        self._region = region
        self._edit = edit
        self._reader = reader
        self.next = first
        self.has_lined_up = False
        for node in region.items[first : bisect_left(region.items, edit.stop, first, key=_line)]:
            self._offer(node)  # An edited op may have lost its start, and left its regions to the op above.

    def lines_up(self, position: Position) -> bool:
        items = self._region.items
        while self.next < len(items) and items[self.next].position <= position:
            if position.line >= self._edit.stop and items[self.next].position == position:
                self.has_lined_up = True
                return True
            self._offer(items[self.next])
            self.next += 1
        return self._region.depth > 0 and position > self._region.position

    def _offer(self, node: Node) -> None:
        for body in node.bodies:
            if self._edit.spares(body):
                self._reader.regions[Position(body.line - body.height + 1, 0)] = body
            else:
                for item in body.items:
                    self._offer(item)


def _is_same(new: Node, old: Node) -> bool:
    return (new.template, new.names, new.bodies, new.position) == (old.template, old.names, old.bodies, old.position)


def _redefined(old: list[Node], new: list[Node]) -> set[str]:
    """The aliases that these nodes define otherwise. `==` will not do, since it cannot always tell."""
    before, after = (
        [(node.names[0], id(node.template.value)) for node in nodes if type(node) is AliasNode] for nodes in (old, new)
    )
    # Of two definitions of a name the first counts.
    return {name for name, _ in dict(before[::-1]).items() ^ dict(after[::-1]).items()}


def _implicit_parent(context: Context, outside: Outside) -> RegionNode:
    """A module; or an op with no definition, of which no check can be sure of anything."""
    root = RegionNode([], "builtin", 0, 0, 0, 0)
    root.form = RegionTemplate(always_has_block=True, is_isolated=True, may_be_graph=True)
    template = OpTemplate(is_terminator=False)
    if outside is Outside.NOTHING:
        template.name, template.definition = "builtin.module", context.op("builtin.module")
    template.bodies = template.regions = [root.form]
    root.owner = OpNode(template, (), 0, 0, (root,))
    return root
