"""What other releases say of a fragment's faulty ops. Each is put to them as a small excerpt."""

from __future__ import annotations

from bisect import bisect_left

from ..base.diagnostics import Code
from ..ods.caches import per_context
from ..ods.context import Context
from ..ods.releases import OLDER, Release
from ..sema import Change, Node, OpNode, Outside, Problem, Semantics
from ..sema.excerpts import excerpt
from ..sema.foreign_dialects import ForeignDialects
from ..sema.rereading import is_typed_otherwise_by, may_be_read_by
from ..syntax.tree.complaints import Worded
from .checker import Checker

_OF_ALL_RELEASES = (Code.DOMINANCE, Code.ISOLATION, Code.LIMIT)
_NEAR = 200
"""In lines: how much of a long op is read, and how far around it the text must suit a release."""


class OtherReleases:
    def __init__(self, sema: Semantics) -> None:
        self._sema = sema
        self._newer: set[Node] = set()
        self._verdicts: dict[Node, tuple[object, dict[Release, bool]]] = {}
        """Each holds for as long as the node has the same list of problems."""

    def follow(self, change: Change) -> None:
        if any(template.release is Release.MAIN for template in change.new_templates):
            self._newer.update(node for node in change.added if node.template.release is Release.MAIN)
        self._newer.update(node for node in change.disturbed if node.template.release is Release.MAIN)
        for node in change.removed if self._newer or self._verdicts else ():
            self._newer.discard(node)
            self._verdicts.pop(node, None)

    @property
    def first_newer(self) -> Node | None:
        """The first node that only main's syntax reads."""
        newer = (node for node in self._newer if node.template.release is Release.MAIN)
        return min(newer, key=lambda node: node.position, default=None)

    def accepts(self, node: Node, release: Release) -> bool:
        sema = self._sema
        problems = sema.follower(Checker).problems.get(node)
        if node not in self._verdicts or self._verdicts[node][0] is not problems:
            self._verdicts[node] = problems, {}
        verdicts = self._verdicts[node][1]
        if release not in verdicts and node.bodies and not node.template.error and not sema.tree.is_balanced:
            return False  # Its regions may well have swallowed what follows them.
        if release not in verdicts and not self._may_accept(node, problems or [], release):
            verdicts[release] = False
        elif release not in verdicts:
            start, end = sema.extent_of(node)
            numbers = excerpt(sema, [range(start.line, min(end.line + 1, start.line + _NEAR))])
            own = {bisect_left(numbers, line) for run in sema.own_lines(node) for line in run}
            # An excerpt that has lost the fault says nothing.
            verdicts[release] = not own & self._faults(numbers, release) and bool(own & self._faults(numbers, None))
        return verdicts[release]

    def _may_accept(self, node: Node, problems: list[Problem], release: Release) -> bool:
        """Far quicker to find out, and so for most of what is half typed."""
        if node.template.error:
            return may_be_read_by(self._sema, first_on_line(self._sema, node), node, release)
        if any(map(is_of_all_releases, problems)):
            return False
        if mismatch := next((each for each in problems if each.code is Code.TYPE_MISMATCH), None):
            ends = (node, *(note.place.node for note in mismatch.notes))
            return any(isinstance(op, OpNode) and is_typed_otherwise_by(self._sema, op, release) for op in ends)
        if any(each.code in (Code.INVARIANT, Code.UNDEFINED) for each in problems):  # Hooks may ask for the release.
            return True
        ops = [node, node.block.region.owner, *(note.place.node for each in problems for note in each.notes)]
        definitions = (each.template.definition for each in ops if isinstance(each, OpNode))
        return any(each and each.dialect.differs_in(release, each.name) for each in definitions)

    def older_ones_around(self, node: Node) -> list[Release]:
        """Those that the text may be from, since they fault nothing near the node that ours accepts."""
        line = self._sema.line_of(node)
        numbers = excerpt(self._sema, [range(max(line - _NEAR, self._sema.lines.start), line + _NEAR)])
        return [release for release in OLDER if self._faults(numbers, release) <= self._faults(numbers, None)]

    def _faults(self, numbers: list[int], release: Release | None) -> frozenset[int]:
        sema = self._sema
        context = sema.context.under(release) if release else sema.context
        return _faulty_lines(context, (*map(sema.line, numbers),), sema.outside)


@per_context
def _faulty_lines(context: Context, lines: tuple[str, ...], outside: Outside) -> frozenset[int]:
    sema = Semantics([*lines], context, outside)
    checker, foreign = sema.follower(Checker), sema.follower(ForeignDialects)
    sema.read()
    nodes = [*checker.problems, *(problem.place.node for each in checker.problems.values() for problem in each)]
    # It has no verdict on the dialects that came after it.
    nodes += [node for name in foreign.names if context.is_catalogued(name) for node in foreign.mentions(name)]
    return frozenset(line for node in nodes for run in sema.own_lines(node) for line in run)


def first_on_line(sema: Semantics, node: Node) -> Node:
    """What follows an op on its line may be only the part of it that we could not read."""
    line = sema.line_of(node)
    if not sema.line(line)[: node.column].strip():
        return node
    before = (each for each in sema.nodes_on(range(line, line + 1)) if each.block is node.block)
    return next((each for each in before if sema.last_line_of(each) == line), node)


def is_of_all_releases(problem: Problem) -> bool:
    if problem.code is Code.REDEFINED:
        return type(problem.complaint) is Worded and not problem.place.node.template.declarations
    return problem.code in _OF_ALL_RELEASES or (problem.misspelt or "@")[0] != "@"
