"""Patterns of ops, and their rewrites."""

from ...api import define_op
from . import handles, patterns, types

__all__ = ["handles", "patterns", "types"]

for _name in ("pdl.pattern", "pdl.rewrite"):
    define_op(_name, default_dialect="pdl")
