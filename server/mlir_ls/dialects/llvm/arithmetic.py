"""Comparisons, casts, and the ops and intrinsics on vectors."""

from __future__ import annotations

from contextlib import suppress

from ...api import (
    I1,
    Op,
    OpParser,
    Problems,
    StringAttr,
    Undecided,
    VectorType,
    advised,
    bit_width,
    directive,
    element_of,
    expect,
    find_enum,
    integers_of,
    invariant,
    like,
    syntax,
)
from ..shared.types import component_type
from .types import (
    address_space,
    is_compatible,
    is_compatible_vector,
    is_llvm,
    is_pointer,
    is_scalable,
    struct_members,
    vector_length,
)

_PREDICATES = {"llvm.icmp": "LLVM::ICmpPredicate", "llvm.fcmp": "LLVM::FCmpPredicate"}
_MOST_VECTOR_BITS = 2**17


@syntax(*_PREDICATES, usage='"predicate" %lhs, %rhs {attributes}? : type')
def parse_comparison(op: OpParser) -> None:
    predicates = find_enum("llvm", _PREDICATES[op.definition.name])
    predicate_span, predicate = op.span, op.attribute_of(StringAttr).value
    op.attributes["predicate"] = predicates.attribute(predicate)
    op.operand("lhs")
    op.expect(",")
    op.operand("rhs")
    op.optional_attributes()
    op.expect(":")
    type_span, type = op.span, op.type()
    if predicate not in predicates.cases:
        message = f"'{predicate}' is an incorrect value of the 'predicate' attribute"
        op.fail(advised(message, f"expected one of {', '.join(predicates.cases)}"), predicate_span)
    with suppress(Undecided):
        if not is_compatible(type):
            op.fail("expected LLVM dialect-compatible type", op.since(type_span))
    op.set_types("lhs", type)
    op.set_types("rhs", type)
    op.results([like(type, I1) if isinstance(type, VectorType) else I1])


@invariant("llvm.sext", "llvm.zext")
def widens(op: Op) -> Problems:
    source, result = op.type("arg"), op.type("res")
    if isinstance(source, VectorType):
        if not isinstance(result, VectorType):
            yield op.plain_error("input type is a vector but output type is an integer")
        elif (source.shape, source.scalable) != (result.shape, result.scalable):
            yield op.plain_error("input and output vectors are of incompatible shape")
    elif isinstance(result, VectorType):
        yield op.plain_error("input type is an integer but output type is a vector")
    if bit_width(element_of(result)) <= bit_width(element_of(source)):
        message = "integer width of the output type is smaller or equal to the integer width of the input type"
        yield op.plain_error(message)


@invariant("llvm.bitcast")
def keeps_pointers_as_they_are(op: Op) -> Problems:
    source, result = op.type("arg"), op.type("res")
    if is_pointer(component_type(source)) != is_pointer(component_type(result)):
        yield op.error("can only cast pointers from and to pointers")
    if not is_pointer(component_type(source)):
        return
    if is_pointer(source) and not is_pointer(result):
        yield op.error("cannot cast pointer to vector of pointers")
    if is_pointer(result) and not is_pointer(source):
        yield op.error("cannot cast vector of pointers to pointer")
    if address_space(component_type(source)) != address_space(component_type(result)):
        yield op.error("cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead")


@directive("llvm", "ShuffleType")
def shuffle_type(op: OpParser, source: str, result: str, mask: str) -> None:
    type = op.types_of(source)[0]
    if not is_compatible_vector(type):
        op.fail("expected an LLVM compatible vector type")
    op.set_types(result, expect(type, VectorType).with_shape([len(integers_of(op.attributes[mask]))]))


@invariant("llvm.shufflevector")
def only_splats_scalable_vectors(op: Op) -> Problems:
    if is_scalable(op.type("v1")) and any(op.integers("mask")):
        yield op.error("expected a splat operation for scalable vectors")


@invariant("llvm.intr.vector.insert", "llvm.intr.vector.extract")
def has_small_enough_vectors(op: Op) -> Problems:
    for type in op.operand_types + op.result_types:
        if vector_length(type) * bit_width(element_of(type)) > _MOST_VECTOR_BITS:
            yield op.error("failed to verify that vectors are not bigger than 2^17 bits.")


@invariant("llvm.intr.sincos")
def gives_a_pair(op: Op) -> Problems:
    operand, result = op.type("val"), op.type("res")
    if not is_llvm(result, "struct") or struct_members(result) != (operand, operand):
        message = "expected result type to be an homogeneous struct with two elements matching the operand type"
        yield op.error(f"{message}, but got '{result}'")


@directive("llvm", "LLVMOpAttrs")
def attribute_dictionary(op: OpParser, _: str) -> None:
    """MLIR 19's formats have this for `attr-dict`."""
    op.optional_attributes()


@directive("llvm", "OverflowFlags")
def overflow_flags(op: OpParser, _: str) -> None:
    if op.accept("overflow"):
        op.delimited("<", lambda: op.optional_keyword("nsw", "nuw", "none") or op.fail("invalid overflow flag"))
