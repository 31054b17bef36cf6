"""Keeps the problems of a tree up to date, rechecking only the nodes that a change can affect."""

from __future__ import annotations

import logging
from contextlib import suppress
from operator import attrgetter

from ..base import gc_policy
from ..base.diagnostics import Code
from ..base.jobs import give_way
from ..sema.reads import Reads
from ..sema.semantics import Semantics
from ..syntax.incremental.grafting import Change, is_alive
from ..syntax.tree.nodes import BlockNode, Node, OpNode
from ..syntax.tree.problems import Note, Place, Problem
from ..syntax.tree.templates import Template
from .blocks import check_label, check_position
from .declarations import Declarations
from .fast_resolve import resolve_quickly
from .later_definitions import LaterDefinitions
from .names import check_definitions, check_locations, check_uses
from .ops import check_op, check_parent, check_symbol

_logger = logging.getLogger(__name__)
_QUICKLY_RESOLVED_SHARE, _FEW = 0.1, 20
"""With more nodes to check than these, a quick walk over the whole tree costs less than looking up each one's names."""
_OFTEN = 4


class _Superseded(Exception):
    """The text was edited while its checks had given way."""


class Checker:
    """A change only notes what is to be checked. That is done when the problems are asked for."""

    def __init__(self, sema: Semantics) -> None:
        self._tree = tree = sema.tree
        self._reads = Reads(tree.context)
        self._declarations = Declarations(tree.pages)
        self._later = LaterDefinitions(tree.pages)
        self._waiting: set[Node] = set()
        self._is_all_waiting = False
        self._version = 0
        self.found: dict[Node, list[Problem]] = {}
        """The problems so far."""

    @property
    def problems(self) -> dict[Node, list[Problem]]:
        while self._is_all_waiting or self._waiting:
            with suppress(_Superseded), gc_policy.building():
                self._check_waiting()
        return self.found

    def follow(self, change: Change) -> None:
        self._version += 1
        self._later = LaterDefinitions(self._tree.pages)
        if change.is_first or self._is_all_waiting:
            self._is_all_waiting = True
            self._declarations.update(change)
            self.found.clear()
            return
        for node in change.removed if self.found or self._waiting else ():
            self.found.pop(node, None)
            self._waiting.discard(node)
        affected = set(filter(is_alive, self._affected(change)))
        for node in self.found.keys() & affected:
            del self.found[node]
        self._waiting |= affected

    def _check_waiting(self) -> None:
        """Names come first, as in the compiler, so that their errors can be shown before the rest is checked."""
        waiting, version = self._waiting, self._version
        put_off: list[Node] = []
        met: dict[Template, int] = {}

        def check(node: Node, has_plain_names: bool = False) -> None:
            give_way()
            if version != self._version:
                raise _Superseded
            self._check(node, has_plain_names)
            waiting.discard(node)

        def visit(node: Node, has_plain_names: bool) -> None:
            if self._is_all_waiting or node in waiting:
                template = node.template
                # Settling a template that comes often speeds up the walk.
                met[template] = count = met.get(template, 0) + 1
                if not has_plain_names or (count == _OFTEN and not node.bodies):
                    check(node, has_plain_names)
                else:
                    put_off.append(node)

        if self._is_all_waiting or len(waiting) > max(len(self._tree.lines) * _QUICKLY_RESOLVED_SHARE, _FEW):
            resolve_quickly(self._tree.root, visit)
            for node in put_off:
                if not node.template.is_settled:
                    check(node, has_plain_names=True)
        else:
            for node in sorted(waiting, key=attrgetter("line", "column")):
                check(node)
        waiting.clear()
        self._is_all_waiting, self._reads.subject = False, None

    def _affected(self, change: Change) -> set[Node]:
        rebound = change.rebound.copy()
        if change.rewired:  # In a block that is no longer reached, errors can only go.
            rebound.update(
                node for node, found in self.found.items() if any(each.code is Code.DOMINANCE for each in found)
            )
        if self.found:
            # An undefined name is matched with a later definition anywhere.
            names = {name for node in change.added + change.removed for name in node.names}
            rebound.update(node for node in self.found if not names.isdisjoint(node.names) or self._is_stale(node))
        keys = {*self._declarations.update(change), *change.symbols, *change.removed, *change.edited, *rebound}
        return {*change.added, *rebound, *self._tree.pages.mentioning(keys)}

    def _is_stale(self, node: Node) -> bool:
        """Whether one of its problems points at a node that has gone."""
        places = (place for problem in self.found[node] for place in (problem.place, *(n.place for n in problem.notes)))
        return not all(is_alive(place.node) for place in places)

    def _check(self, node: Node, has_plain_names: bool = False) -> None:
        self._reads.subject = node
        try:
            if type(node) is OpNode:
                found = self._check_op(node, has_plain_names)
            else:
                found = self._check_other(node, has_plain_names)
        except Exception:
            if self._tree.context.is_strict:
                raise
            _logger.exception("could not check line %d", node.line + 1)
            found = []
        if node.template.declarations:
            found += self._declarations.check(node)
        if found:
            self.found[node] = found
        if (recorded := self._reads.keys) or node.reads:
            keys = set(recorded)
            recorded.clear()
            keys.discard(node)
            node.reads = tuple(keys)
            if node.page.keys is not None:
                node.page.keys |= keys

    def _check_op(self, op: OpNode, has_plain_names: bool) -> list[Problem]:
        template = op.template
        found: list[Problem] = []
        if template.is_tolerant:
            found += [*self._check_other(op, has_plain_names), *check_parent(op, self._reads)]
            # An op with no regions binds no names, whatever its syntax.
            if template.definition and not template.definition.regions and not template.error:
                found += check_uses(op, self._later)
        elif not has_plain_names:
            found += [*check_uses(op, self._later), *check_definitions(op), *check_locations(op, self._tree.root)]
            for body in op.bodies:
                found += check_definitions(body.entry)
        if template.successors or (template.is_terminator and op.block.last is not op):
            found += check_position(op)
        if not template.is_tolerant:
            # The checks take the types that the op spells, so they mean little where those are wrong.
            if (problem := check_op(op, self._reads)) and not any(each.code is Code.TYPE_MISMATCH for each in found):
                found.append(problem)
            if template.symbol and (problem := check_symbol(op, template.symbol, self._reads)):
                found.append(problem)
            if not (op.bodies or template.is_terminator) and template.pending.get(None) == ():
                template.is_settled = not (template.successors or template.symbol or template.declarations)
        return found

    def _check_other(self, node: Node, has_plain_names: bool) -> list[Problem]:
        found = [] if has_plain_names else list(check_definitions(node))
        if error := node.template.error:
            notes = (Note(Place(node, error.note[0]), error.note[1]),) if error.note else ()
            return [Problem(error.code, error.complaint, Place(node, error.span), notes, error.misspelt), *found]
        if type(node) is BlockNode:
            if not has_plain_names:
                found += check_locations(node, self._tree.root)
            found += check_label(node)
        return found
