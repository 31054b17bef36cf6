"""Patterns of ops, and their rewrites."""

from ...api import define_op

for _name in ("pdl.pattern", "pdl.rewrite"):
    define_op(_name, default_dialect="pdl")
