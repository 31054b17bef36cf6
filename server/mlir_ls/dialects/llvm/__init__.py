"""LLVM IR, as a dialect."""

from ...api import accept_unknown_ops
from . import type_syntax, types

__all__ = ["type_syntax", "types"]

accept_unknown_ops("llvm")
