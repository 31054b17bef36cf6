"""Whether a loop's iterations may run at the same time."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...ir.base import Undecided
from ...sema import Node, OpNode
from .dependences import Dependence
from .loops import Carried, Loop


class Verdict(NamedTuple):
    kind: Literal["parallel", "reduction", "sequential", "unknown"]
    """A reduction is sequential as it is written, and carries nothing else."""
    dependence: Dependence | None = None
    combiner: OpNode | None = None
    """Where the dependence is a reduction in memory."""
    carried: Carried | None = None
    obstacle: Node | None = None
    """If it is unknown and there is none, the work has run out."""


def verdict_on(loop: Loop) -> Verdict:
    try:
        return _verdict(loop)
    except Undecided:
        return Verdict("unknown", obstacle=None if loop.counters else loop.op)


def _verdict(loop: Loop) -> Verdict:
    if loop.runs_once_at_most:
        return Verdict("parallel")
    if value := next((each for each in loop.carried if not each.combiner), None):
        return Verdict("sequential", carried=value)
    certain = [each for each in loop.dependences if not each.obstacle]
    if dependence := next((each for each in certain if not loop.reduction_in_memory(each)), None):
        return Verdict("sequential", dependence)
    obstacle = loop.obstacle or next((each.obstacle for each in loop.dependences if each.obstacle), None)
    kind: Literal["sequential", "reduction"] = "sequential" if obstacle else "reduction"
    if certain:
        return Verdict(kind, certain[0], loop.reduction_in_memory(certain[0]))
    if loop.carried:
        return Verdict(kind, carried=loop.carried[0])
    return Verdict("unknown", obstacle=obstacle) if obstacle else Verdict("parallel")
