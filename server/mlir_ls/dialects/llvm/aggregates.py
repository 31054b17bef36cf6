"""Ops that index into structs and arrays."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    I32,
    UNKNOWN,
    DenseArrayAttr,
    Op,
    OpParser,
    Problems,
    Type,
    Undecided,
    Use,
    VectorType,
    directive,
    integers_of,
    invariant,
)
from .types import array_element, array_length, is_compatible, is_llvm, struct_members

_DYNAMIC_INDEX = -(2**31)
"""Stands for an operand among a `getelementptr`'s constant indices."""


def _member_at(container: Type, position: Sequence[int]) -> Type | str:
    """The type at that position, or why there is none."""
    if not is_compatible(container):
        return f"expected LLVM IR Dialect type, got '{container}'"
    type = container
    for index in position:
        if not is_llvm(type, "array", "struct"):
            return f"expected LLVM IR structure/array type, got: '{type}'"
        is_array = is_llvm(type, "array")
        if not 0 <= index < (array_length(type) if is_array else len(struct_members(type))):
            return f"position out of bounds: {index}"
        type = array_element(type) if is_array else struct_members(type)[index]
    return type


@directive("llvm", "InsertExtractValueElementType")
def member_type(op: OpParser, member: str, container: str, position: str) -> None:
    try:
        type = _member_at(op.types_of(container)[0], integers_of(op.attributes[position]))
    except Undecided:
        type = UNKNOWN
    if isinstance(type, str):
        op.fail(type)
    op.set_types(member, type)


@invariant("llvm.extractvalue")
def gives_the_member(op: Op) -> Problems:
    container, result = op.type("container"), op.type("res")
    member = _member_at(container, op.integers("position"))
    if isinstance(member, str):
        yield op.error(member)
    elif member != result:
        message = f"Type mismatch: extracting from '{container}' should produce '{member}'"
        yield op.error(f"{message} but this op returns '{result}'")


@invariant("llvm.insertvalue")
def takes_the_member(op: Op) -> Problems:
    container, value = op.type("container"), op.value("value")
    member = _member_at(container, op.integers("position"))
    if isinstance(member, str):
        yield op.error(member)
    elif member != value.type:
        yield op.error(f"Type mismatch: cannot insert '{value.type}' into '{container}'", value)


@directive("llvm", "GEPIndices")
def gep_indices(op: OpParser, values: str, constants: str) -> None:
    """`%i, 0, %j`"""
    uses: list[Use] = []

    def index() -> int:
        if op.at_value():
            uses.append(op.use())
            return _DYNAMIC_INDEX
        start, constant = op.span, op.optional_integer()
        if constant is None:
            op.missing("expected SSA operand")
        if not _DYNAMIC_INDEX <= constant < 2**31:
            op.fail("integer value too large", op.since(start))
        return constant

    op.attributes[constants] = DenseArrayAttr(I32, tuple(op.separated(index)))
    op.set_operands(values, uses)


@invariant("llvm.getelementptr")
def indexes_its_element_type(op: Op) -> Problems:
    indices = op.integers("rawConstantIndices")
    if indices.count(_DYNAMIC_INDEX) != len(op.types("dynamicIndices")):
        yield op.error("expected as many dynamic indices as specified in 'rawConstantIndices'")
    if op.has("noWrapFlags") and op.bits("noWrapFlags") == {"inbounds_flag"}:
        yield op.error("'inbounds_flag' cannot be used directly.")
    type = op.type_attribute("elem_type", Type)
    # The first index steps over whole elements.
    for position, index in enumerate(indices[1:], 1):
        if isinstance(type, VectorType):
            type = type.element_type
        elif is_llvm(type, "array"):
            type = array_element(type)
        elif not is_llvm(type, "struct"):
            if type.vague:
                raise Undecided
            yield op.error(f"type '{type}' cannot be indexed (index #{position})")
        elif index == _DYNAMIC_INDEX:
            yield op.error(f"expected index {position} indexing a struct to be constant")
        elif 0 <= index < len(struct_members(type)):
            type = struct_members(type)[index]
        else:
            yield op.error(f"index {position} indexing a struct is out of bounds")
