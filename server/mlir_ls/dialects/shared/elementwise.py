"""Ops that work on each element of their operands."""

from __future__ import annotations

from ...api import Op, Problems, invariant
from .shapes import verify_inferred


@invariant("Elementwise", late=True)
def has_the_type_of_its_first_operand(op: Op) -> Problems:
    """The trait lets extents and encodings be left out, but these dialects also infer the result from it."""
    if op.is_generic and op.has_trait("SameOperandsAndResultType") and op.name.startswith(("arith.", "math.")):
        yield from verify_inferred(op, op.operand_types[:1])
