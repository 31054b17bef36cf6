"""LLVM IR, as a dialect."""

from ...api import accept_unknown_ops
from . import aggregates, arithmetic, branches, calls, debug_info, functions, memory, references, type_syntax

__all__ = [
    "aggregates", "arithmetic", "branches", "calls", "debug_info", "functions", "memory", "references", "type_syntax"
]  # fmt: skip

accept_unknown_ops("llvm")
