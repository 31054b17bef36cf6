"""Finds the next definition of a name that a use cannot see, wherever that is."""

from __future__ import annotations

from collections import defaultdict
from operator import attrgetter

from ..syntax.tree.nodes import Anchor, Node, OpNode, Page
from ..syntax.tree.pages import Pages


class LaterDefinitions:
    """It holds until the next edit. Asked in the order of the text, it searches once for all the uses of a name."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._searches: dict[str, tuple[Anchor, Node | None]] = {}
        """Where the last one started, and what it found."""
        self._definers: dict[Page, dict[str, list[Node]]] = {}

    def next_after(self, op: OpNode, name: str) -> Node | None:
        # Only a hand-written parser resolves its operands before it reads its regions.
        is_early = not op.template.is_generic and op.template.definition and op.template.definition.is_hand_written
        start = op if is_early or not op.bodies else op.bodies[-1]
        earlier, found = self._searches.get(name, (start, None))
        if not earlier.precedes(start) or (found and not start.precedes(found)):
            found = self._search(op, start, name)
            self._searches[name] = start, found
        return found and _definer_in(found, name, op)

    def _search(self, op: OpNode, start: Anchor, name: str) -> Node | None:
        for page in self._pages.having({name}, start.line):
            if page not in self._definers:
                self._definers[page] = _definers_on(page)
            nodes = self._definers[page].get(name, ())
            if later := [node for node in nodes if not node.precedes(start) and _definer_in(node, name, op)]:
                return min(later, key=attrgetter("position"))
        return None


def _definers_on(page: Page) -> dict[str, list[Node]]:
    definers = defaultdict(list)
    for node in page.anchors:
        if isinstance(node, Node):
            for name in node.names if node.bodies else node.bindings():
                definers[name].append(node)
    return definers


def _definer_in(node: Node, name: str, user: OpNode) -> Node | None:
    if node is not user and name in node.bindings():
        return node
    return next((body.entry for body in node.bodies if name in body.entry.names), None)
