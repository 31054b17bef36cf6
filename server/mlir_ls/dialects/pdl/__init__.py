"""Patterns of ops, and their rewrites."""

from ...api import define_op, summaries
from . import handles, patterns, types

__all__ = ["handles", "patterns", "types"]

for _name in ("pdl.pattern", "pdl.rewrite"):
    define_op(_name, default_dialect="pdl")

summaries(
    "pdl",
    {
        "apply_native_constraint": "Lets the match go on only if a native function accepts the arguments.",
        "apply_native_rewrite": "Calls a native function during a rewrite.",
        "attribute": "Stands for an attribute, of a given type or value if one is spelt.",
        "erase": "Erases a matched op.",
        "operand": "Stands for an operand that is defined outside the pattern.",
        "operands": "Stands for a range of operands that are defined outside the pattern.",
        "operation": "Stands for an op: one to match, or in a rewrite one to create.",
        "pattern": "Describes ops to match and how to rewrite them.",
        "range": "Builds a range from single handles and other ranges.",
        "replace": "Replaces a matched op with another op, or with values.",
        "result": "Gives one result of an op.",
        "results": "Gives all of an op's results, or one group of them.",
        "rewrite": "Ends a pattern with what to do on a match.",
        "type": "Stands for a type, a given one if it is spelt.",
        "types": "Stands for a range of types, given ones if they are spelt.",
    },
)
