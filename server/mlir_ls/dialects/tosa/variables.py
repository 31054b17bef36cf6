"""Tensors that keep their values between runs."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    Attribute,
    Op,
    OpParser,
    Problems,
    RankedTensorType,
    RankedType,
    ShapedType,
    StringAttr,
    Type,
    TypeAttr,
    Undecided,
    directive,
    invariant,
    is_foreign,
    type_of_attribute,
)
from ..shared.shapes import extents_attribute
from .tensors import verify_alike


def _type_of_initial_value(op: OpParser, value: Attribute) -> Type:
    type = type_of_attribute(value)
    if type is None and (value.vague or isinstance(value, StringAttr)):
        raise Undecided
    return type or op.fail("expected Typed attr")


@directive("tosa", "VariableOpTypeOrInitialValue")
def type_or_initial_value(op: OpParser, shape: str, element_type: str, initial_value: str) -> None:
    """`= dense<0> : tensor<2xi32>` or `: tensor<2xi32>`"""
    if op.accept("="):
        op.attributes[initial_value] = op.attribute()
        type = _type_of_initial_value(op, op.attributes[initial_value])
    else:
        type = op.colon_type()
    if is_foreign(type):
        raise Undecided
    if not isinstance(type, RankedType):
        op.fail("expected ranked type" if isinstance(type, ShapedType) else "expected shaped type")
    op.attributes[shape] = extents_attribute([-1 if extent == DYNAMIC else extent for extent in type.shape])
    op.attributes[element_type] = TypeAttr(type.element_type)


@invariant("tosa.variable_read", "tosa.variable_write")
def matches_the_variable(op: Op) -> Problems:
    name, group = op.string("name"), "output1" if op.result_types else "input1"
    variable = op.lookup_as(name, "tosa.variable")
    if variable is None:
        if op.release >= 22:
            yield op.symbol_error(f"'{name}' has not been declared by 'tosa.variable'", name)
        return
    shape = tuple(DYNAMIC if extent == -1 else extent for extent in variable.integers("var_shape"))
    declared = RankedTensorType(variable.type_attribute("type", Type), shape)
    yield from verify_alike(op, f"'{group}'", op.types(group), "the input tensor", [declared])
