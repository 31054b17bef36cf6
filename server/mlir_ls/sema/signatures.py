"""The types that an op declares."""

from __future__ import annotations

from collections.abc import Iterator

from ..ir.attributes import TypeAttr
from ..ir.base import Type
from ..ir.dialect_values import DialectType
from ..ir.types import FunctionType
from ..syntax.tree.nodes import OpNode

_MOST_ARGUMENTS = 24


def symbol_type(node: OpNode) -> Type | None:
    return next((each.value for each in node.template.attributes.values() if isinstance(each, TypeAttr)), None)


def signature_of(node: OpNode) -> FunctionType | None:
    type = symbol_type(node)
    if isinstance(type, DialectType) and "function_type" in node.template.attributes:
        return _as_function(type)
    return type if isinstance(type, FunctionType) else None


def types_in(node: OpNode) -> Iterator[Type]:
    """Those of its results, its operands, its first arguments and its signature."""
    template = node.template
    yield from template.result_types
    yield from (use.type for use in template.operands)
    yield from (each.type for body in template.bodies for each in body.entry.arguments[:_MOST_ARGUMENTS])
    if template.symbol and (signature := signature_of(node)):
        yield from signature.results + signature.inputs[:_MOST_ARGUMENTS]


def _as_function(type: DialectType) -> FunctionType | None:
    """In a dialect's own function type, the first list of types is the inputs, and the other types are results."""
    lists = [each for each in type.parameters if isinstance(each, tuple) and all(isinstance(t, Type) for t in each)]
    single = tuple(each for each in type.parameters if isinstance(each, Type))
    return FunctionType(lists[0], sum(lists[1:], single)) if lists else None
