"""One mistake is one error: groups the problems that have one cause."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from ..base.diagnostics import Code
from ..sema import Semantics
from ..syntax.incremental.text_tree import TextTree
from ..syntax.tree.complaints import RefusedType
from ..syntax.tree.nodes import OpNode, resolve
from ..syntax.tree.problems import Problem

_FLOOD = 3
"""So many ops with one complaint about one thing point at that thing; fewer may each have a mistake of their own."""


def by_cause(sema: Semantics, problems: list[Problem]) -> Iterator[list[Problem]]:
    """They come in the order of the text, and the first of each group stands for the rest."""
    leaders = list(range(len(problems)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    first_with: dict[Hashable, int] = {}
    for index, problem in enumerate(problems if len(problems) > 1 else ()):
        for complaint in _complaints(sema.tree, problem):
            earlier, later = sorted((leader(first_with.setdefault(complaint, index)), leader(index)))
            leaders[later] = earlier
    groups: dict[int, list[Problem]] = defaultdict(list)
    for index, problem in enumerate(problems):
        groups[leader(index)].append(problem)
    for group in groups.values():
        # The compiler names a fault in reading before any that its verifier finds.
        group.sort(key=lambda problem: problem.place.node.template.error is None)
        yield from [group] if group[0].cause or len(group) >= _FLOOD else ([problem] for problem in group)


def _complaints(tree: TextTree, problem: Problem) -> Iterator[Hashable]:
    """What it holds against what: a lost definition, a malformed spelling, or in one function a type or a value."""
    op = problem.place.node
    if problem.cause:
        yield problem.cause
    elif problem.code in (Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE):
        start, end = tree.range_of(problem.place)
        yield problem.message, tree.lines[start.line][start.column : end.column if end.line == start.line else None]
        yield problem.message, op.block.region.scope
    elif problem.code in (Code.CONSTRAINT, Code.INVARIANT) and isinstance(op, OpNode):
        complaint = problem.complaint
        yield complaint.found if isinstance(complaint, RefusedType) else complaint.words, op.block.region.scope
        for name in dict.fromkeys(op.names) if complaint.types else ():
            definer, _ = resolve(op, name)
            if definer is not None and name[0] == "%" and not {*complaint.types}.isdisjoint(definer.types_of(name)):
                yield definer, name
