"""What pdl and pdl_interp, and in part irdl, have in common."""

from __future__ import annotations

from ...api import ArrayAttr, Op, OpParser, Problems, StringAttr, Type, Use, expect, is_named, make_type
from .parsing import nonempty_list
from .types import parameter


def range_of(element: Type) -> Type:
    return make_type("pdl.range", elementType=element)


def element_or_self(type: Type) -> Type:
    return expect(parameter(type, "elementType"), Type) if is_named(type, "pdl.range") else type


def named_values(op: OpParser, values: str, names: str) -> None:
    """`{"name" = %value, ...}`, or nothing."""

    def entry() -> tuple[StringAttr, Use]:
        name = op.attribute_of(StringAttr)
        op.expect("=")
        return name, op.use()

    entries = nonempty_list(op, "{", entry) if op.at("{") else []
    op.attributes[names] = ArrayAttr(tuple(name for name, _ in entries))
    op.set_operands(values, [use for _, use in entries])


def range_type(op: OpParser, arguments: str, result: str) -> None:
    """The type is spelt only for a range of nothing."""
    types = op.types_of(arguments)
    op.set_types(result, [range_of(element_or_self(types[0])) if types else op.colon_type()])


def has_one_element_type(op: Op) -> Problems:
    wanted = element_or_self(op.type("result"))
    for operand in op.operands:
        if (found := element_or_self(operand.type)) != wanted:
            yield op.error(f"expected operand to have element type '{wanted}', but got '{found}'", operand)
