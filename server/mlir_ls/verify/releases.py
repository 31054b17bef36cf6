"""The one step that knows of releases: text is an error only if it is wrong in every release that it could be from."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from ..base.diagnostics import Code
from ..base.positions import Range
from ..ods.context import Context
from ..ods.model.definitions import OpDefinition
from ..ods.releases import CURRENT, OLDER, Release
from ..ods.renames import RESPELT, bygone_name, fate_of
from ..sema import Node, OpNode, Place, Problem, Semantics
from ..syntax.tree.complaints import Bygone, UnknownMnemonic, UnknownOp, Worded
from .newer_words import looks_newer, op_continued_by
from .other_releases import OtherReleases, first_on_line, is_of_all_releases

_OF_ONE_RELEASE = (
    Code.SYNTAX, Code.UNKNOWN_OP, Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE, Code.CONSTRAINT, Code.INVARIANT,
)  # fmt: skip
_MOST_IN_VAIN = 50
"""After so many faults in a row that no other release accepts, a text is just broken."""
_MAY_BE_NEWER = f" (this assumes MLIR {CURRENT}; if the project follows another, set `mlir-version` in mlir-ls.toml)"
_IS_NEWER = f" (the text is newer than MLIR {CURRENT}, so this may be right)"


class ReleasePolicy:
    """For one document: `sift` the problems of each fragment, and then `settle` them."""

    def __init__(self, context: Context) -> None:
        self.newer_at: Range | None = None
        """Where the text first shows that it is newer than the current release."""
        self._context = context
        self._is_older = False
        self._lax: set[Problem] = set()

    def sift(self, sema: Semantics, problems: dict[Node, list[Problem]]) -> list[Problem]:
        """Without those that main accepts, and with one for each line that an older release does."""
        context, others = self._context, sema.follower(OtherReleases)
        newer, sifted, in_vain = [others.first_newer], list[Problem](), 0
        older = _OlderText(sema, others)
        for node, own in problems.items():
            if in_vain > _MOST_IN_VAIN or all(map(is_of_all_releases, own)) or _is_projects(node):
                sifted += own
            elif context.second_release and others.accepts(node, context.second_release):
                newer.append(node)
            elif (judged := older.judge(node, own)) is not None:
                sifted += judged
                in_vain = 0
            else:
                sifted += own
                in_vain += 1
        self._is_older |= older.is_older
        self._lax |= older.lax
        if self.newer_at is None and not context.knows_release and any(newer):
            self.newer_at = min(map(sema.name_of, filter(None, newer)))
        return sifted

    def settle(self, sema: Semantics, problems: list[Problem]) -> list[Problem]:
        """What a release that we do not know may accept becomes a warning."""
        context = self._context
        if self._is_older:
            problems = [_as_older(each) if each in self._lax else each for each in problems]
        is_newer = self.newer_at is not None or context.second_release is CURRENT
        if not is_newer and (context.knows_release or not context.has_own_dialects):
            return problems
        settled, doubted_lines = [], set[int]()
        for problem in problems:
            complaint, node = problem.complaint, problem.place.node
            op = op_continued_by(sema.tree, node, complaint) if isinstance(complaint, UnknownOp) else None
            if op and isinstance(complaint, UnknownOp):
                complaint = Worded(f"does not take '{complaint.spelt}'", prefix=f"custom op '{op.template.name}' ")
            is_doubted = op or (_is_upstreams(sema, problem) if is_newer else looks_newer(sema.tree, problem))
            if is_doubted and not problem.complaint.bygone and node.line not in doubted_lines:
                doubted_lines.update(map(sema.map.inner_line, (line for run in sema.own_lines(node) for line in run)))
                complaint = replace(complaint, caveat=_IS_NEWER if is_newer else _MAY_BE_NEWER)
                problem = Problem(Code.NEWER_MLIR, complaint, problem.place, problem.notes)
            settled.append(problem)
        # The rest of what stands on such a line is only the debris of reading it.
        return [
            each
            for each in settled
            if each.code is Code.NEWER_MLIR or each.place.node.line not in doubted_lines or is_of_all_releases(each)
        ]


class _OlderText:
    """Judges the faulty nodes of one fragment, in order."""

    def __init__(self, sema: Semantics, others: OtherReleases) -> None:
        self.is_older = False
        """Whether it has spelt an op as only an older release does."""
        self.lax: set[Problem] = set()
        """These break a rule that an older release lacks, which alone does not show that the text is older."""
        self._sema = sema
        self._others = others
        self._candidates: list[Release] | None = [] if sema.context.knows_release else None
        """The releases that the text may be from."""
        self._reported = -1

    def judge(self, node: Node, problems: list[Problem]) -> list[Problem] | None:
        """None if no older release is known to accept it."""
        sema, problem = self._sema, problems[0]
        if sema.context.release < CURRENT:
            return None
        if node.line <= self._reported:
            return [*filter(is_of_all_releases, problems)]
        unknown = problem.complaint if isinstance(problem.complaint, UnknownOp) else None
        old_name = unknown and bygone_name(unknown.spelt)
        fate = fate_of(old_name) if old_name else None
        release = next((each for each in OLDER if self._others.accepts(node, each)), None)
        if release:
            if self._candidates is None:
                self._candidates = self._others.older_ones_around(node)
            may_be_older = any(self._others.accepts(node, each) for each in self._candidates if each <= release)
        elif fate:
            may_be_older = (
                not sema.context.knows_release and fate.last < min(OLDER) and not (unknown and unknown.is_bare)
            )
        else:
            return None
        op = first_on_line(sema, node)
        self._reported = node.line_of(node.template.end) if not node.bodies else node.line
        bygone = Bygone(
            release or (fate.last if fate else 0), old_name or (op.template.name if isinstance(op, OpNode) else "")
        )
        complaint = replace(problem.complaint, bygone=bygone)
        judged = Problem(problem.code, complaint, problem.place, problem.notes, problem.misspelt)
        if may_be_older and (not release or _is_respelt(problem, op, release)):
            self.is_older = True
            # A parser may notice only at the next line that something is missing.
            if isinstance(op, OpNode) and sema.range_of(problem.place).start >= sema.extent_of(node).end:
                judged.place = Place(op, op.template.name_span)
            return [_as_older(judged)]
        self.lax.update([judged] * may_be_older)
        return [judged]


def _as_older(problem: Problem) -> Problem:
    return Problem(Code.OLDER_MLIR, problem.complaint, problem.place, problem.notes)


def _is_respelt(problem: Problem, op: Node, release: Release) -> bool:
    """Whether that release spells it otherwise, rather than checks less."""
    if problem.place.node.template.error and problem.code in (Code.SYNTAX, Code.UNKNOWN_OP, Code.UNDEFINED):
        return True
    current = op.template.definition if isinstance(op, OpNode) else None
    older = current and current.dialect.in_release(release).op(current.name.partition(".")[2])
    if not current or not older:
        return False
    return current.name in RESPELT or (
        problem.code in (Code.CONSTRAINT, Code.INVALID_ATTRIBUTE)
        and _outline(older, current.attributes) != _outline(current, older.attributes)
    )


def _outline(definition: OpDefinition, shared: Container[str]) -> object:
    arities = [part.arity for part in (*definition.values, *definition.regions)]
    kinds = {name: part.constraint.class_key for name, part in definition.attributes.items() if name in shared}
    return arities, definition.required_attributes, kinds, "SameOperandsAndResultRank" in definition.traits


def _is_projects(node: Node) -> bool:
    """Whether a project's own rule faults it, which is the same under every release."""
    definition = node.template.definition if isinstance(node, OpNode) and not node.template.error else None
    return definition is not None and not definition.dialect.is_upstream


def _is_upstreams(sema: Semantics, problem: Problem) -> bool:
    """Whether it rests on what we know of an upstream dialect."""
    node, complaint = problem.place.node, problem.complaint
    if isinstance(complaint, UnknownOp | UnknownMnemonic) and sema.context.is_upstream(complaint.dialect):
        return True
    error, op = node.template.error, first_on_line(sema, node)
    definition = (error and error.definition) or (op.template.definition if isinstance(op, OpNode) else None)
    return problem.code in _OF_ONE_RELEASE and definition is not None and definition.dialect.is_upstream
