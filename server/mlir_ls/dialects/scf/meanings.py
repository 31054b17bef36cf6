"""What the loops mean to the analyses."""

from __future__ import annotations

from ...api import IS_CONCURRENT, LOOP_STEPS, OpText, Steps, Undecided, implements, indices_of


@implements(LOOP_STEPS, "scf.for", "scf.parallel")
def steps(op: OpText) -> list[Steps]:
    if op.has("unsignedCmp"):
        raise Undecided
    return [*map(Steps, *(indices_of(op, name) for name in ("lowerBound", "upperBound", "step")))]


@implements(LOOP_STEPS, "scf.forall")
def mixed_steps(op: OpText) -> list[Steps]:
    groups = (indices_of(op, f"dynamic{name}", f"static{name}") for name in ("LowerBound", "UpperBound", "Step"))
    return [*map(Steps, *groups)]


@implements(IS_CONCURRENT, "scf.parallel", "scf.forall")
def is_concurrent(_: OpText) -> bool:
    return True
