"""Finds the next definition of a name that a use cannot see, wherever that is."""

from __future__ import annotations

from ..syntax.pages import Pages
from ..syntax.tree import Anchor, Node, OpNode


class LaterDefinitions:
    """It holds until the next edit. Asked in the order of the text, it searches once for all the uses of a name."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._searches: dict[str, tuple[Anchor, Node | None]] = {}
        """Where the last one started, and what it found."""

    def next_after(self, op: OpNode, name: str) -> Node | None:
        def definer_in(node: Node) -> Node | None:
            if node is not op and name in node.bindings():
                return node
            return next((body.entry for body in node.bodies if name in body.entry.names), None)

        # Only a hand-written parser resolves its operands before it reads its regions.
        is_early = not op.shape.is_generic and op.shape.definition and op.shape.definition.is_hand_written
        start = op if is_early or not op.bodies else op.bodies[-1]
        earlier, found = self._searches.get(name, (start, None))
        if not earlier.precedes(start) or (found and not start.precedes(found)):
            found = self._pages.first_mentioning(name, start.line, lambda n: not n.precedes(start) and definer_in(n))
            self._searches[name] = start, found
        return found and definer_in(found)
