"""Keeps the faults of a tree up to date. An edit only leaves a note; the work is done later, in small steps."""

from __future__ import annotations

import logging
from collections import defaultdict
from typing import TYPE_CHECKING

from ..sema import Change, Node, OpTemplate, Semantics, is_alive

if TYPE_CHECKING:
    from .examiner import Examiner
    from .finding import Finding

_logger = logging.getLogger(__name__)
_MOST_PASSED_OVER = 500
"""How many nodes that no check is for make one step."""


class Findings:
    def __init__(self, sema: Semantics) -> None:
        self.faults: dict[Node, list[Finding]] = {}
        """Until it is settled, a node keeps the faults that it had, or that the node in its place had."""
        self._sema = sema
        self._is_strict = sema.context.is_strict
        self._waiting: list[Node] = []
        self._changed: set[Node] = set()
        self._unexamined: set[Node] = set()
        """New since the last step. Nothing has read them, so without a pause they need not pile up."""
        self._touched: set[object] = set()
        """The regions that were edited, and the names that were mentioned in those edits."""
        self._reads: dict[Node, tuple[object, ...]] = {}
        self._examiner: Examiner | None = None

    @property
    def is_settled(self) -> bool:
        return not (self._waiting or self._changed or self._touched)

    def follow(self, change: Change) -> None:
        if change.is_first:
            self._waiting = change.added[::-1]
            return
        self._changed.update(change.added, change.rebound, change.removed)
        self._touched.update(change.edited, change.symbols, *(node.names for node in change.added + change.removed))
        self._unexamined.update(change.added)
        if short_lived := self._unexamined.intersection(change.removed):
            self._unexamined -= short_lived
            self._changed -= short_lived
        if self.faults and not self.faults.keys().isdisjoint(change.removed):
            heirs = _heirs(change)
            for node in change.removed:
                if (faults := self.faults.pop(node, None)) and node in heirs:
                    self.faults[heirs[node]] = faults

    def settle(self) -> None:
        while not self.is_settled:
            self.step()

    def step(self) -> None:
        if self._changed or self._touched:
            self._requeue()
        else:
            try:
                self._examine_next()
            except RecursionError:
                pass  # An expression of that length is as good as unknown.
            except Exception:
                if self._is_strict:
                    raise
                _logger.exception("could not examine an affine op")
        if self.is_settled:
            self._examiner = None

    def _requeue(self) -> None:
        self._examiner = None  # Not at the edit, which would wait for all that it has gathered to be freed.
        changed, self._changed, self._unexamined = self._changed, set(), set()
        keys, self._touched = self._touched | changed, set()
        stale = changed.union([node for node, reads in self._reads.items() if not keys.isdisjoint(reads)])
        for node in stale:
            self._reads.pop(node, None)
        self._waiting += stale

    def _examine_next(self) -> None:
        if self._examiner is None:
            from .examiner import Examiner  # Only now, since the first errors do not need it.

            self._examiner = Examiner(self._sema)
        for _ in range(min(len(self._waiting), _MOST_PASSED_OVER)):
            node = self._waiting.pop()
            if node in self._reads or not is_alive(node):
                continue
            self.faults.pop(node, None)
            if self._examiner.checks_for(node.template):
                faults, self._reads[node] = self._examiner.examine(node)
                if faults:
                    self.faults[node] = faults
                return


def _heirs(change: Change) -> dict[Node, Node]:
    """For nodes that were read again, the new ones: those with the same names, or else of the same kind, in order."""
    heirs: dict[Node, Node] = {}
    for likeness in (lambda node: (_kind(node), node.names), _kind):
        taken = set(heirs.values())
        free: dict[object, list[Node]] = defaultdict(list)
        for node in reversed(change.added):
            if is_alive(node) and node not in taken:
                free[likeness(node)].append(node)
        for node in change.removed:
            if node not in heirs and (candidates := free[likeness(node)]):
                heirs[node] = candidates.pop()
    return heirs


def _kind(node: Node) -> str:
    return node.template.name if isinstance(node.template, OpTemplate) else type(node).__name__
