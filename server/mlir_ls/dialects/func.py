"""Functions and calls."""

from __future__ import annotations

from ..api import Op, Problems, SymbolRefAttr, invariant, summaries, syntax
from .shared.functions import (
    FUNCTION_USAGE,
    braces_are_not_empty,
    declaration_is_not_public,
    function_type,
    parse_function,
    verify_call,
    verify_return,
)

summaries(
    "func",
    {
        "call": "Calls the function with the given name.",
        "call_indirect": "Calls the function that a value holds.",
        "constant": "Makes a value of a named function.",
        "func": "Defines a function, or with no body declares one.",
        "return": "Leaves the function with the given results.",
    },
)

syntax("func.func", usage=FUNCTION_USAGE)(parse_function)
invariant("func.func")(braces_are_not_empty)
invariant("func.func")(declaration_is_not_public)


@invariant("func.call", late=True)
def matches_the_callee(op: Op) -> Problems:
    return verify_call(op, "func.func")


@invariant("func.constant", late=True)
def names_a_function_of_its_type(op: Op) -> Problems:
    symbol = op.attribute("value", SymbolRefAttr)
    function = op.lookup_as(symbol, "func.func")
    if function is None:
        yield op.symbol_error(f"reference to undefined function '{symbol.root}'", symbol)
    elif function_type(function) != op.result_types[0]:
        yield op.error("reference to function with mismatched type", note=(function, "the function"))


@invariant("func.return")
def matches_the_function(op: Op) -> Problems:
    return verify_return(op)
