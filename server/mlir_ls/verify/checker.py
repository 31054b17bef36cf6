"""Keeps the problems of a tree up to date, rechecking only the nodes that a change can affect."""

from __future__ import annotations

import logging
from collections.abc import Iterable

from ..syntax.grafting import Change, is_alive
from ..syntax.problems import Code, Note, Place, Problem
from ..syntax.text_tree import TextTree
from ..syntax.tree import BlockNode, Node, OpNode, RegionNode
from .blocks import blocks_with_new_dominators, check_label, check_position
from .declarations import Declarations
from .names import check_definitions, check_locations, check_uses, earlier_definition, screen
from .ops import check_op, check_parent, check_symbol
from .views import Reads

_logger = logging.getLogger(__name__)
_reads = Reads.keys


class Checker:
    def __init__(self, tree: TextTree, is_loud: bool) -> None:
        """Unless it `is_loud`, a fault of ours in one node's checks is logged and costs only that node's result."""
        self._tree = tree
        self._is_loud = is_loud
        self._declarations = Declarations(tree.pages)
        self.problems: dict[Node, list[Problem]] = {}

    def check_all(self, change: Change) -> None:
        self._declarations.update(change)
        self._check(change.added)

    def update(self, change: Change) -> list[Node]:
        """Gives the nodes that it checked again."""
        for node in change.removed:
            self.problems.pop(node, None)
        affected = list(filter(is_alive, self._affected(change)))
        for node in affected if self.problems else ():
            self.problems.pop(node, None)
        self._check(affected)
        return affected

    def _affected(self, change: Change) -> set[Node]:
        pages = self._tree.pages
        rebound: set[Node] = set(change.disturbed)
        symbols: set[object] = {*self._declarations.update(change)}
        for region, names in change.names.items():
            symbols.update(name for name in names if name[0] in "#!")
            if local := {name for name in names if name[0] in "%^"}:
                rebound.update(pages.mentioning(local, *region.extent))
        for region in change.rewired:
            rebound.update(_in_blocks(region, blocks_with_new_dominators(region)))
        if change.rewired:  # In a block that is no longer reached, errors can only go.
            rebound.update(
                node for node, found in self.problems.items() if any(each.code is Code.DOMINANCE for each in found)
            )
        for region in change.transplanted:
            rebound.update(region.walk())
        if self.problems:
            # An undefined name is matched with a later definition anywhere.
            names = {name for node in change.added + change.removed for name in node.names}
            rebound.update(node for node in self.problems if not names.isdisjoint(node.names) or self._is_stale(node))
        for node in change.added + change.removed:
            if isinstance(node, OpNode) and node.shape.symbol:
                symbols.add(node.shape.symbol.lstrip("?"))
        keys = {*symbols, *change.removed, *change.edited, *rebound}
        return {*change.added, *rebound, *pages.mentioning(keys)}

    def _is_stale(self, node: Node) -> bool:
        """Whether one of its problems points at a node that has gone."""
        places = (
            place for problem in self.problems[node] for place in (problem.place, *(n.place for n in problem.notes))
        )
        return not all(is_alive(place.node) for place in places)

    def _check(self, nodes: Iterable[Node]) -> None:
        problems = self.problems
        for node, has_plain_names in screen(nodes):
            Reads.subject = node
            try:
                found = self._check_op(node, has_plain_names) if type(node) is OpNode else self._check_other(node)
            except Exception:
                if self._is_loud:
                    raise
                _logger.exception("could not check line %d", node.line + 1)
                found = []
            if node.shape.declarations:
                found += self._declarations.check(node)
            if found:
                problems[node] = found
            if _reads or node.reads:
                keys = set(_reads)
                _reads.clear()
                keys.discard(node)
                node.reads = tuple(keys)
                if node.page.keys is not None:
                    node.page.keys |= keys
        Reads.subject = None

    def _check_op(self, op: OpNode, has_plain_names: bool) -> list[Problem]:
        shape = op.shape
        found: list[Problem] = []
        if shape.is_tolerant:
            found += [*self._check_other(op), *check_parent(op)]
            # An op with no regions binds no names, whatever its syntax.
            if shape.definition and not shape.definition.regions and not shape.error:
                found += check_uses(op, self._tree.pages)
        else:
            if not has_plain_names:
                found += [*check_uses(op, self._tree.pages), *check_definitions(op)]
            if shape.locations:
                found += check_locations(op, self._tree.root)
            for body in op.bodies:
                entry = body.entry
                if entry.names and (len(entry.names) > 1 or earlier_definition(entry, entry.names[0])):
                    found += check_definitions(entry)
        if (shape.is_terminator and op.block.last is not op) or shape.successors:
            found += check_position(op)
        if not shape.is_tolerant:
            # The checks take the types that the op spells, so they mean little where those are wrong.
            if (problem := check_op(op)) and not any(each.code is Code.TYPE_MISMATCH for each in found):
                found.append(problem)
            if shape.symbol and (problem := check_symbol(op, shape.symbol)):
                found.append(problem)
            if not op.bodies and shape.pending.get(None) == ():
                has_far_parts = shape.is_terminator or shape.successors or shape.symbol or shape.locations
                shape.is_settled = not (has_far_parts or shape.declarations or len(shape.defines) > 1)
        return found

    def _check_other(self, node: Node) -> list[Problem]:
        found = list(check_definitions(node))
        if error := node.shape.error:
            notes = (Note(Place(node, error.note[0]), error.note[1]),) if error.note else ()
            return [Problem(error.code, error.message, Place(node, error.span), notes, error.misspelt), *found]
        found += check_locations(node, self._tree.root)
        if isinstance(node, BlockNode):
            found += check_label(node)
        return found


def _in_blocks(region: RegionNode, labels: set[str] | None) -> Iterable[Node]:
    if labels is None:
        return region.walk()
    return [node for block in region.blocks if block.label in labels for item in block.items for node in item.walk()]
