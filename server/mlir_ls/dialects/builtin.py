"""The builtin dialect. It is always loaded, so it also brings in the shared directives and interfaces."""

from __future__ import annotations

from ..api import Op, Problems, invariant, summaries
from .shared import casts, control_flow, destinations, elementwise, functions, index_lists, memory

__all__ = ["casts", "control_flow", "destinations", "elementwise", "functions", "index_lists", "memory"]

summaries(
    "builtin",
    {
        "module": "Holds other ops, as a symbol table whose order does not matter.",
        "unrealized_conversion_cast": "Stands for a conversion of types that a later pass is to resolve.",
    },
)


@invariant("builtin.module")
def has_only_dialect_attributes(op: Op) -> Problems:
    for name in op.attributes:
        if "." not in name and name not in ("sym_name", "sym_visibility"):
            yield op.error(f"can only contain attributes with dialect-prefixed names, found: '{name}'")
