"""Atomic updates and barriers."""

from __future__ import annotations

from ...api import Op, Problems, invariant

_INTEGER_UPDATES = ("And", "IAdd", "IDecrement", "IIncrement", "ISub", "Or", "SMax", "SMin", "UMax", "UMin", "Xor")
_ORDERINGS = frozenset({"Acquire", "Release", "AcquireRelease", "SequentiallyConsistent"})


@invariant(*(f"spirv.Atomic{update}" for update in _INTEGER_UPDATES), "spirv.EXT.AtomicFAdd")
def updates_in_one_ordering(op: Op) -> Problems:
    return has_one_ordering(op, "semantics")


@invariant("spirv.ControlBarrier", "spirv.MemoryBarrier")
def has_one_ordering(op: Op, name: str = "memory_semantics") -> Problems:
    if len(op.bits(name) & _ORDERINGS) > 1:
        message = "expected at most one of these four memory constraints to be set:"
        yield op.plain_error(f"{message} `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`")
