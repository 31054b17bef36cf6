"""Arithmetic on `index` values."""

from __future__ import annotations

from ..api import INDEX, OPERATOR, OpText, Type, implements, summaries
from .shared.casts import cast_rule

summaries(
    "index",
    {
        "add": "Adds two indices.",
        "and": "The bitwise and of two indices.",
        "bool.constant": "Makes an i1 value of true or false.",
        "casts": "Converts between index and an integer, as signed.",
        "castu": "Converts between index and an integer, as unsigned.",
        "ceildivs": "Divides signed indices, rounding up.",
        "ceildivu": "Divides unsigned indices, rounding up.",
        "cmp": "Compares two indices by a signed or unsigned predicate.",
        "constant": "Makes an index value of a number.",
        "divs": "Divides signed indices, rounding towards zero.",
        "divu": "Divides unsigned indices, rounding down.",
        "floordivs": "Divides signed indices, rounding down.",
        "maxs": "The greater of two signed indices.",
        "maxu": "The greater of two unsigned indices.",
        "mins": "The lesser of two signed indices.",
        "minu": "The lesser of two unsigned indices.",
        "mul": "Multiplies two indices.",
        "or": "The bitwise or of two indices.",
        "rems": "The remainder of two signed indices.",
        "remu": "The remainder of two unsigned indices.",
        "shl": "Shifts an index left.",
        "shrs": "Shifts an index right, repeating its sign bit.",
        "shru": "Shifts an index right, filling with zeros.",
        "sizeof": "The number of bits in an index on the target.",
        "sub": "Subtracts the second index from the first.",
        "xor": "The bitwise exclusive or of two indices.",
    },
)


@cast_rule("index.casts", "index.castu")
def has_index_on_one_side(source: Type, target: Type) -> bool:
    return (source is INDEX) != (target is INDEX)


_OPERATORS = {
    "add": "+", "sub": "-", "mul": "*", "divs": "div", "divu": "unsigned div", "rems": "rem", "remu": "unsigned rem",
    "floordivs": "floordiv", "ceildivs": "ceildiv", "mins": "min", "maxs": "max", "casts": "cast",
}  # fmt: skip


@implements(OPERATOR, *(f"index.{mnemonic}" for mnemonic in _OPERATORS))
def operator(op: OpText) -> str:
    return _OPERATORS[op.name.removeprefix("index.")]
