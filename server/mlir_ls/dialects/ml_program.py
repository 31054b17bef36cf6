"""The outer structure of a machine-learning program: its globals, functions and graphs."""

from __future__ import annotations

from ..api import (
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    define_op,
    directive,
    invariant,
    summaries,
    syntax,
)
from .shared.functions import (
    FUNCTION_USAGE,
    braces_are_not_empty,
    declaration_is_not_public,
    parse_function,
    verify_return,
)

summaries(
    "ml_program",
    {
        "func": "Defines a function whose ops run in order, or with no body declares one.",
        "global": "Defines a global variable or constant.",
        "global_load": "Reads a global.",
        "global_load_const": "Reads a global that is not mutable.",
        "global_load_graph": "Reads a global in a graph, in the order that tokens set.",
        "global_store": "Writes a mutable global.",
        "global_store_graph": "Writes a mutable global in a graph, in the order that tokens set.",
        "output": "Gives the results of a subgraph.",
        "return": "Leaves the function with the given results.",
        "subgraph": "Defines a function whose body is a graph, or with no body declares one.",
        "token": "Makes a token, with which to order the ops of a graph.",
    },
)

_FUNCTIONS = ("ml_program.func", "ml_program.subgraph")
_STORES = ("ml_program.global_store", "ml_program.global_store_graph")

syntax(*_FUNCTIONS, usage=FUNCTION_USAGE)(parse_function)
define_op("ml_program.func", more_traits=["HasSSACFGRegions"])
invariant(*_FUNCTIONS)(braces_are_not_empty)
invariant(*_FUNCTIONS)(declaration_is_not_public)


@directive("ml_program", "SymbolVisibility")
def visibility(op: OpParser, name: str) -> None:
    keyword = op.optional_keyword("public", "private", "nested")
    op.attributes[name] = StringAttr(keyword or op.fail("expected 'public', 'private', or 'nested'"))


@directive("ml_program", "TypedInitialValue")
def typed_initial_value(op: OpParser, type: str, value: str) -> None:
    """`(dense<4> : tensor<4xi32>) : tensor<?xi32>`, where the value is optional."""
    if op.accept("("):
        op.attributes[value] = op.attribute()
        op.expect(")")
    op.attributes[type] = TypeAttr(op.colon_type())


@directive("ml_program", "TokenOrdering")
def token_ordering(op: OpParser, consumed: str, produced: str) -> None:
    """`ordering(%a, %b -> !ml_program.token)`, with `()` for no tokens."""
    if not op.accept("ordering"):
        op.fail("expected 'ordering'")
    op.expect("(")
    if op.accept("("):
        op.expect(")")
    else:
        op.operands(consumed)
    op.expect("->")
    op.set_types(produced, op.type())
    op.expect(")")


@invariant("ml_program.global")
def constant_has_a_value(op: Op) -> Problems:
    if not op.flag("is_mutable") and not op.has("value"):
        yield op.error("immutable global must have an initial value")


def _find_global(op: Op, symbol: SymbolRefAttr) -> Op | None:
    """These ops also see the globals of outer modules."""
    for ancestor in op.ancestors():
        if found := ancestor.lookup_as(symbol, "ml_program.global"):
            return found
    return None


@invariant(
    "ml_program.global_load", "ml_program.global_load_const", "ml_program.global_load_graph", *_STORES, late=True
)
def matches_the_global(op: Op) -> Problems:
    symbol = op.attribute("global", SymbolRefAttr)
    variable = _find_global(op, symbol)
    if variable is None:
        yield op.symbol_error(f"undefined global: {symbol}", symbol)
        return
    type, note = variable.type_attribute("type", Type), (variable, "the global")
    if op.is_a(*_STORES):
        if not variable.flag("is_mutable"):
            yield op.error(f"cannot store to an immutable global {symbol}", note=note)
        if op.type("value") != type:
            yield op.error(f"cannot store to a global typed '{type}' from '{op.type('value')}'", note=note)
        return
    if op.is_a("ml_program.global_load_const") and variable.flag("is_mutable"):
        yield op.error(f"cannot load as const from mutable global {symbol}", note=note)
    if op.type("result") != type:
        yield op.error(f"cannot load from global typed '{type}' as '{op.type('result')}'", note=note)


@invariant("ml_program.return")
def matches_the_function(op: Op) -> Problems:
    return verify_return(op)


@invariant("ml_program.output")
def matches_the_subgraph(op: Op) -> Problems:
    return verify_return(op, verb="output", noun="subgraph")
