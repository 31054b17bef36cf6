"""The ops that have no effect and whose results nothing uses. An edit only leaves a note, as for other findings."""

from __future__ import annotations

import heapq
from collections.abc import Collection

from ..base.jobs import give_way
from ..sema import Change, Node, OpTemplate, RegionNode, Semantics, is_alive, resolve
from ..sema.interfaces import BUFFER_SOURCE

MOST_SHOWN = 40
_ON_SCREEN = 60
"""In lines from an edit. Those further away are not sent at each keystroke, but again at the next pause."""
_MOST_FOLLOWED = 500
"""With more changed nodes than these, the whole text is searched anew."""


class UnusedResults:
    def __init__(self, sema: Semantics) -> None:
        self.shown: list[Node] = []
        self._nearest: list[Node] = []
        """To the last edit."""
        self._sema = sema
        self._all: set[Node] | None = None
        self._doubtful: set[Node] = set()
        self._last_edit = 0
        self.is_settled = False

    def follow(self, change: Change) -> None:
        self.is_settled = False
        self._last_edit = change.added[0].line if change.added else self._last_edit
        if change.added:
            self.shown = [
                each for each in self.shown if is_alive(each) and abs(each.line - self._last_edit) < _ON_SCREEN
            ]
        changed = change.added + change.removed
        if self._all is None or len(changed) + len(self._doubtful) > _MOST_FOLLOWED:
            self._all, self._doubtful = None, set()
            return
        names = {name for node in changed for name in node.names if name[0] == "%"}
        self._doubtful.update(change.added, (node for node in self._nearest if not names.isdisjoint(node.names)))
        for region in change.edited:
            self._doubtful.update(filter(None, (resolve(region.entry, name)[0] for name in names)))

    def settle(self) -> None:
        """For a job, which the next edit is to cancel."""
        if self._all is None:
            found: set[Node] = set()
            _used_in(self._sema.root, found)
            self._all = found
        while self._doubtful:
            give_way()
            node = self._doubtful.pop()
            (self._all.add if is_alive(node) and is_unused(self._sema, node) else self._all.discard)(node)
        self._all = set(filter(is_alive, self._all))
        self._nearest = heapq.nsmallest(
            MOST_SHOWN, self._all, key=lambda node: (abs(node.line - self._last_edit), node.position)
        )
        self.shown = sorted(self._nearest, key=lambda node: node.position)
        self.is_settled = True


def is_unused(sema: Semantics, node: Node, ignoring: Collection[Node] = ()) -> bool:
    if not _has_no_effect(node.template) or not node.block.region.depth:
        return False
    names = set(node.bindings())
    if any(node.block.region.names.get(name) is not node for name in names):
        return False  # It is defined twice.
    users = (each for each in sema.mentioning(names, node.block.region) if each is not node and each not in ignoring)
    return not any(resolve(user, name)[0] is node for user in users for name in names.intersection(_uses(user)))


def _uses(node: Node) -> tuple[str, ...]:
    """A region's own argument may have the name of a later value."""
    names = node.names[len(node.template.defines) :]
    for body in node.bodies:
        if not body.entry.template.is_guess and not body.form.may_shadow:
            names = tuple(name for name in names if name not in body.names)
    return names


def dead_with(sema: Semantics, op: Node) -> list[Node]:
    """The op, and all with no effect that only it uses, in order."""
    dead, pending = {op}, [op]
    while pending:
        node = pending.pop()
        for definer, _ in (resolve(node, node.names[use.slot]) for use in node.template.operands):
            if definer and definer not in dead and is_unused(sema, definer, dead):
                dead.add(definer)
                pending.append(definer)
    return sorted(dead, key=lambda node: node.position)


def _has_no_effect(template: object) -> bool:
    if not isinstance(template, OpTemplate) or not template.defines or template.is_tolerant or template.bodies:
        return False
    is_pure = template.has_trait("NoMemoryEffect") or BUFFER_SOURCE.of(template.definition)
    return bool(is_pure) and not template.is_terminator and not template.symbol


def _used_in(region: RegionNode, unused: set[Node]) -> set[str]:
    """The names that it uses and does not define."""
    used: set[str] = set()
    for count, node in enumerate(region.items):
        if not count % 256:
            give_way()
        used.update(_uses(node))
        for body in node.bodies:
            used |= _used_in(body, unused)
    for name in region.names.keys() - used if region.depth else ():
        node = region.names[name]
        if name[0] == "%" and _has_no_effect(node.template) and used.isdisjoint(node.bindings()):
            unused.add(node)
    return used if region.entry.template.is_guess else used - region.names.keys()
