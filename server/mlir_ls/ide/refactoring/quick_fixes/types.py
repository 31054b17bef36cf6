"""Guesses for a wrong type annotation: one of the types that the error names, in place of another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from ....base.diagnostics import Code
from ....documents.document import Document
from ....ir.base import Type
from ....sema import AliasNode, Node, OpNode, Problem, Semantics, TypeMismatch
from ....sema.spelt import spelt_in
from ...diagnostics.reports import Report
from ...edits import Action, Edit

_MOST_TYPES = 3


def retypings(document: Document, error: Report) -> Iterator[Action]:
    sema, problem = document.semantics_at(error.range.start.line), error.problems[0]
    for node, wrong, right in _suspects(problem):
        written = spelling(sema, node, right)
        edits = [Edit(each.range, written) for each in spelt_in(sema, node) if each.value is wrong]
        title = f"Change '{wrong}' to '{written}'"
        if node is not problem.place.node:
            title += f" on line {sema.line_of(node) + 1}"
        if len(edits) > 1:
            yield Action(f"{title} throughout the op", edits, is_preferred=True)
        for n, edit in enumerate(edits, 1):
            yield Action(title + f" (place {n})" * (len(edits) > 1), [edit], is_preferred=True)


def _suspects(problem: Problem) -> Iterator[tuple[Node, Type, Type]]:
    """Each is a node, a type that it may spell wrongly, and the one that it may mean."""
    node, complaint = problem.place.node, problem.complaint
    if isinstance(complaint, TypeMismatch):
        user = problem.notes[0].place.node if complaint.is_use_first else node
        yield user, complaint.used, complaint.defined
    elif problem.code in (Code.CONSTRAINT, Code.INVARIANT) and isinstance(node, OpNode):
        types = complaint.types[:_MOST_TYPES]
        # What a terminator gives must fit what the op around it declares.
        region = node.block.region
        for each in [node, region.owner] if node.template.is_terminator and region.depth else [node]:
            yield from ((each, wrong, right) for wrong, right in permutations(types, 2))


def spelling(sema: Semantics, node: Node, type: Type) -> str:
    """By an alias, if one above the node stands for it."""
    aliases = (each for each in sema.root.items if isinstance(each, AliasNode) and each.precedes(node))
    return next(
        (each.names[0] for each in aliases if each.names[0][0] == "!" and each.template.value is type), str(type)
    )
