"""Where constructs may be nested, and how threads synchronize and cancel them."""

from __future__ import annotations

from ...api import Op, Problems, SymbolRefAttr, invariant
from ..shared.ops import has_parent
from .clauses import HINTS
from .loops import COMPOSITE

_ATOMICS = {"omp.atomic.read": "release", "omp.atomic.write": "acquire", "omp.atomic.update": "acquire"}
"""With the memory order that makes no sense for each."""
_NOT_IN_WORKDISTRIBUTE = {
    "omp.barrier": "explicit barriers are not allowed in workdistribute region",
    "omp.parallel": "nested parallel constructs not allowed in workdistribute",
    "omp.teams": "nested teams constructs not allowed in workdistribute",
}
_CANCELLED_REGIONS = {"parallel": "parallel", "loop": "worksharing-loop", "sections": "sections", "taskgroup": "task"}


def _enclosing_construct(op: Op) -> Op | None:
    return next((ancestor for ancestor in op.ancestors() if ancestor.name.startswith("omp.")), None)


@invariant("omp.parallel", late=True)
def is_composite_around_a_distribute(op: Op) -> Problems:
    children = op.region().ops
    count = sum(child.is_a("omp.distribute") for child in children)
    if count > 1:
        yield op.plain_error("multiple 'omp.distribute' nested inside of 'omp.parallel'")
    if count and not op.has(COMPOSITE):
        yield op.plain_error("'omp.composite' attribute missing from composite operation")
    if not count and op.has(COMPOSITE):
        yield op.plain_error("'omp.composite' attribute present in non-composite operation")
    for child in children if count else ():
        if child.name.startswith("omp.") and not child.is_a("omp.distribute") and not child.has_trait("IsTerminator"):
            yield op.plain_error(f"unexpected OpenMP operation inside of composite 'omp.parallel': {child.name}")


@invariant("omp.teams")
def is_outermost_or_in_a_target(op: Op) -> Problems:
    construct = _enclosing_construct(op)
    if construct and not (construct.is_a("omp.target") and construct == op.parent):
        yield op.plain_error(
            "expected to be nested inside of omp.target or not nested in any OpenMP dialect operations"
        )


@invariant("omp.teams")
def team_count_bounds_match(op: Op) -> Problems:
    lower, upper = op.types("num_teams_lower"), op.types("num_teams_upper")
    if lower and not upper:
        yield op.plain_error("expected num_teams upper bound to be defined if the lower bound is defined")
    if lower and lower != upper:
        yield op.plain_error("expected num_teams upper bound and lower bound to be the same type")


@invariant("omp.sections", late=True)
def holds_only_sections(op: Op) -> Problems:
    for block in op.region().blocks[:1]:
        if not all(child.is_a("omp.section", "omp.terminator") for child in block.ops):
            yield op.error("expected omp.section op or terminator op inside region")


@invariant("omp.workdistribute")
def is_a_structured_block_in_teams(op: Op) -> Problems:
    blocks = op.region().blocks
    if not blocks:
        yield op.error("region cannot be empty")
    if not blocks[0].ops:
        yield op.error("region must contain a structured block")
    exits = sum(last.is_a("omp.terminator") for block in blocks for last in block.ops[-1:])
    if exits != 1:
        yield op.error(
            "region must have exactly one terminator" if exits else "region must be terminated with omp.terminator"
        )
    for inner in op.walk():
        if inner.name in _NOT_IN_WORKDISTRIBUTE:
            yield op.error(_NOT_IN_WORKDISTRIBUTE[inner.name], note=(inner, "it is here"))
    if not has_parent(op, "omp.teams"):
        yield op.error("workdistribute must be nested under teams")


@invariant("omp.cancel", "omp.cancellation_point")
def is_in_what_it_cancels(op: Op) -> Problems:
    kind, construct = op.enum("cancel_directive"), _enclosing_construct(op)
    is_point = op.is_a("omp.cancellation_point")
    if construct is None or construct.parent is None:
        yield op.error("Orphaned cancellation point" if is_point else "Orphaned cancel construct")
        return
    outer = construct.parent
    is_inside = {
        "parallel": construct.is_a("omp.parallel"),
        "loop": outer.is_a("omp.wsloop"),
        "sections": outer.is_a("omp.sections"),
        "taskgroup": construct.is_a("omp.task") or outer.is_a("omp.taskloop"),
    }[kind]
    if not is_inside:
        directive = "cancellation point" if is_point else "cancel"
        yield op.error(f"{directive} {kind} must appear inside a {_CANCELLED_REGIONS[kind]} region")
    if not is_point and kind in ("loop", "sections"):
        cancelled = f"A {'worksharing' if kind == 'loop' else kind} construct that is canceled must not have"
        if outer.has("nowait"):
            yield op.plain_error(f"{cancelled} a nowait clause")
        if outer.has("ordered"):
            yield op.plain_error(f"{cancelled} an ordered clause")


@invariant("omp.critical", late=True)
def names_a_declaration(op: Op) -> Problems:
    name = op.optional_attribute("name", SymbolRefAttr)
    if name and not op.lookup_as(name, "omp.critical.declare"):
        yield op.symbol_error(f"expected symbol reference {name} to point to a critical declaration", name)


@invariant(*_ATOMICS)
def memory_order_suits_the_access(op: Op) -> Problems:
    unfit = _ATOMICS[op.name]
    if op.has("memory_order") and op.enum("memory_order") in ("acq_rel", unfit):
        yield op.plain_error(f"memory-order must not be acq_rel or {unfit} for atomic {op.name.rpartition('.')[2]}s")


@invariant(*_ATOMICS, "omp.atomic.capture", "omp.critical.declare")
def hints_do_not_contradict(op: Op) -> Problems:
    hint = op.integer("hint")
    for first, second, stop in (("uncontended", "contended", ""), ("nonspeculative", "speculative", ".")):
        if hint & HINTS[first] and hint & HINTS[second]:
            yield op.error(f"the hints omp_sync_hint_{first} and omp_sync_hint_{second} cannot be combined{stop}")


@invariant("omp.atomic.capture", late=True)
def parts_have_no_clauses(op: Op) -> Problems:
    parts = op.region().ops[:2]
    for clause in ("hint", "memory_order"):
        if any(part.has(clause) for part in parts):
            yield op.error(f"operations inside capture region must not have {clause} clause")
