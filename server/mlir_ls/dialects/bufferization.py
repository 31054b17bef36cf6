"""The chunk from tensors to buffers."""

from __future__ import annotations

from ..api import (
    I1,
    Attribute,
    BaseMemRefType,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    RankedType,
    ShapedType,
    StringAttr,
    TensorType,
    Type,
    advised,
    attribute_invariant,
    cpp_class,
    expect,
    inference,
    invariant,
    is_instance,
    shapes_agree,
    signature_attribute_invariant,
    summaries,
    syntax,
)
from .shared.parsing import parse_enclosed_operand
from .shared.shapes import verify_dynamic_sizes

summaries(
    "bufferization",
    {
        "alloc_tensor": "Makes a tensor that will get a buffer of its own, empty or as a copy.",
        "clone": "Copies a buffer into a new one.",
        "dealloc": "Frees each buffer whose condition holds, unless a retained buffer aliases it.",
        "dealloc_tensor": "Frees the storage of a tensor.",
        "materialize_in_destination": "Makes sure that a tensor's data ends up in the given tensor or buffer.",
        "to_buffer": "Gives the buffer that will hold a tensor.",
        "to_tensor": "Views the contents of a buffer as a tensor.",
    },
)

cpp_class("bufferization::TensorLikeType")(lambda type: isinstance(type, TensorType))
cpp_class("bufferization::BufferLikeType")(lambda type: isinstance(type, BaseMemRefType))


@syntax("bufferization.alloc_tensor", usage="(%sizes) (copy(%tensor))? (size_hint = %count)? {…}? : type")
def parse_alloc_tensor(op: OpParser) -> None:
    op.expect("(")
    op.operands("dynamic_sizes")
    op.expect(")")
    if has_copy := op.accept("copy"):
        parse_enclosed_operand(op, "copy")
    if op.accept("size_hint"):
        op.expect("=")
        op.operand("size_hint")
    op.optional_attributes()
    type = op.colon_type_of(TensorType)
    op.results([type])
    if has_copy:
        op.set_types("copy", type)


@invariant("bufferization.alloc_tensor")
def has_sizes_or_a_copy(op: Op) -> Problems:
    copy = op.optional_value("copy")
    if copy is None:
        yield from verify_dynamic_sizes(op, op.type_as("result", RankedType), "dynamic_sizes")
    elif op.types("dynamic_sizes"):
        yield op.plain_error("dynamic sizes not needed when copying a tensor")
    elif copy.type != op.type("result"):
        yield op.plain_error("expected that `copy` and return type match", copy)


@inference("bufferization.dealloc")
def has_a_result_for_each_retained(op: OpParser) -> None:
    op.set_types("updatedConditions", [I1] * len(op.operand_groups["retained"]))


@invariant("bufferization.dealloc")
def has_a_condition_for_each_buffer(op: Op) -> Problems:
    if len(op.types("memrefs")) != len(op.types("conditions")):
        yield op.error("must have the same number of conditions as memrefs to deallocate")
    if len(op.types("retained")) != len(op.result_types):
        yield op.error("must have the same number of updated conditions (results) as retained operands")


@invariant("bufferization.materialize_in_destination")
def fits_the_destination(op: Op) -> Problems:
    source, destination = op.type("source"), op.type_as("dest", ShapedType)
    is_buffer = isinstance(destination, BaseMemRefType)
    if not is_buffer and not isinstance(destination, TensorType):
        yield op.error("'dest' must be a tensor or a memref")
    if not is_buffer and len(op.result_types) != 1:
        yield op.error("tensor 'dest' implies exactly one tensor result")
    if not is_buffer and op.result_types[0] != destination:
        yield op.error("result and 'dest' types must match")
    if is_buffer and op.result_types:
        yield op.error("memref 'dest' implies zero results")
    if op.flag("restrict") and not is_buffer:
        yield op.error("'restrict' is valid only for memref destinations")
    if op.flag("writable") != is_buffer:
        yield op.error("'writable' must be specified if and only if the destination is of memref type")
    if isinstance(source, RankedType) != isinstance(destination, RankedType):
        yield op.error("source/destination shapes are incompatible")
    if expect(source, RankedType).rank != expect(destination, RankedType).rank:
        yield op.error("rank mismatch between source and destination shape")
    if not shapes_agree(source, destination):
        yield op.error("source/destination shapes are incompatible")


@invariant("BufferizableOpInterface")
def buffer_matches_the_tensor(op: Op) -> Problems:
    """This hangs on the first trait of the two ops, since the compiler checks it before their other traits."""
    if not op.is_a("bufferization.to_buffer", "bufferization.to_tensor"):
        return
    source, target = (expect(type, ShapedType) for type in op.operand_types + op.result_types)
    if op.release >= 21 and getattr(source, "shape", ()) != getattr(target, "shape", ()):
        yield op.plain_error("shapes do not match")
    if source.element_type != target.element_type:
        yield op.plain_error("element types do not match")


@attribute_invariant("bufferization.manual_deallocation")
def is_on_an_allocation(op: Op) -> Problems:
    if op.has_trait("NoMemoryEffect") or not any(map(op.has_trait, ("MemoryEffectOpInterface", "HasMemoryEffects"))):
        message = "can be used only on ops that have an allocation and/or free side effect"
        yield op.error(f"attribute 'bufferization.manual_deallocation' {message}")


@attribute_invariant("bufferization.*")
def has_no_other_attributes(op: Op) -> Problems:
    for name in op.attributes:
        if name.startswith("bufferization.") and name != "bufferization.manual_deallocation":
            yield op.plain_error(
                f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect"
            )


@signature_attribute_invariant("bufferization")
def describes_an_argument(op: Op, name: str, value: Attribute, type: Type, is_result: bool) -> Problems:
    if is_result:
        return
    match name.removeprefix("bufferization."):
        case "writable":
            if not isinstance(value, IntegerAttr) or value.type is not I1:
                yield op.plain_error(f"'{name}' is expected to be a boolean attribute")
            if op.region().is_empty:
                yield op.plain_error(f"'{name}' is invalid on external functions")
        case "access":
            if not isinstance(value, StringAttr):
                yield op.plain_error(f"'{name}' is expected to be a string attribute")
            elif value.value not in ("none", "read", "write", "read-write"):
                yield op.plain_error(f"invalid value for '{name}'")
        case "buffer_layout":
            if not is_instance(value, "MemRefLayoutAttrInterface"):
                yield op.plain_error(f"'{name}' is expected to be a memref layout attribute")
        case _:
            # The compiler names this one attribute, whichever it met.
            message = "attribute 'bufferization.buffer_layout' not supported as a region arg attribute"
            yield op.plain_error(
                advised(f"{message} by the bufferization dialect", f"the unknown attribute is '{name}'")
            )
