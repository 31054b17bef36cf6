"""Pointers into memory spaces, and accesses through them."""

from __future__ import annotations

from collections.abc import Iterator

from ..api import (
    BaseMemRefType,
    DialectAttr,
    DialectType,
    Op,
    OpParser,
    Problems,
    RankedType,
    ShapedType,
    Type,
    Undecided,
    closed_classes,
    element_of,
    expect,
    inference,
    invariant,
    is_named,
    summaries,
    value_invariant,
)
from .llvm.types import is_atomic_type, is_loadable
from .shared.atomic_orderings import alignment_of, is_atomic, verify_ordering
from .shared.shapes import verify_inferred
from .shared.types import parameter

summaries(
    "ptr",
    {
        "constant": "Makes a null pointer, or a pointer to a fixed address.",
        "from_ptr": "Makes a pointer-like value, such as a memref, from a pointer and metadata.",
        "gather": "Loads through each pointer whose mask bit is set.",
        "get_metadata": "Gives all that a pointer-like value holds besides its pointer.",
        "load": "Reads a value through a pointer.",
        "masked_load": "Loads those consecutive elements whose mask bits are set.",
        "masked_store": "Stores those consecutive elements whose mask bits are set.",
        "ptr_add": "Moves a pointer by a number of bytes.",
        "ptr_diff": "Gives the distance between two pointers, in bytes.",
        "scatter": "Stores through each pointer whose mask bit is set.",
        "store": "Writes a value through a pointer.",
        "to_ptr": "Gives the pointer that a pointer-like value holds.",
        "type_offset": "Gives the number of bytes between two elements of a type.",
    },
)

_ACCESSES = {
    "ptr.load": ("ptr", "value"),
    "ptr.store": ("ptr", "value"),
    "ptr.masked_load": ("ptr", "result"),
    "ptr.masked_store": ("ptr", "value"),
    "ptr.gather": ("ptrs", "result"),
    "ptr.scatter": ("ptrs", "value"),
}
"""The names of each op's pointer and of what passes through it."""
_NO_INDEX_WIDTH = 2**32 - 1

closed_classes("ptr::MemorySpaceAttrInterface")


@value_invariant("#ptr.spec")
def is_in_whole_bytes(spec: DialectAttr) -> Iterator[str]:
    for name in ("size", "abi", "preferred"):
        if spec[name] % 8:
            yield f"{name} entry must be divisible by 8"
    if spec["abi"] > spec["preferred"]:
        yield "preferred alignment is expected to be at least as large as ABI alignment"
    if spec["index"] % 2**32 != _NO_INDEX_WIDTH and spec["index"] % 8:
        yield "index entry must be divisible by 8"


@value_invariant("#ptr.null", "#ptr.address")
def is_a_pointer(constant: DialectAttr) -> Iterator[str]:
    if constant.type is None:
        yield "expected a trailing type"
    elif not is_named(constant.type, "ptr.ptr"):
        yield "invalid kind of type specified"


@value_invariant("!ptr.ptr_metadata")
def has_metadata(metadata: DialectType) -> Iterator[str]:
    if is_named(metadata["type"], "ptr.ptr"):
        yield "the ptr-like type has no metadata"


def _memory_space(type: Type) -> object:
    return type.space if isinstance(type, BaseMemRefType) else parameter(type, "memorySpace")


@invariant("ptr.from_ptr", "ptr.to_ptr")
def converts_within_a_space(op: Op) -> Problems:
    source, result = op.type("ptr"), op.type("result")
    if op.is_a("ptr.from_ptr") and is_named(result, "ptr.ptr"):
        yield op.plain_error("the result type cannot be `!ptr.ptr`")
    if op.is_a("ptr.to_ptr") and is_named(source, "ptr.ptr"):
        yield op.plain_error("the input value cannot be of type `!ptr.ptr`")
    if _memory_space(source) != _memory_space(result):
        yield op.plain_error("expected the input and output to have the same memory space")


@invariant("ptr.gather", "ptr.scatter")
def has_one_kind_of_container(op: Op) -> Problems:
    _, data = _ACCESSES[op.name]
    if type(op.type_as(data, ShapedType)) is not type(op.type_as("ptrs", ShapedType)):
        yield op.error(f"failed to verify that all of {{{data}, ptrs}} have same type IDs")


@invariant(*_ACCESSES)
def is_a_valid_access(op: Op) -> Problems:
    pointer, data = (op.type(name) for name in _ACCESSES[op.name])
    if is_named(_memory_space(element_of(pointer)), "llvm.address_space"):
        if not is_loadable(data):
            yield op.plain_error(f"type must be LLVM type with size, but got '{data}'")
        if is_atomic(op) and not is_atomic_type(data):
            yield op.plain_error(f"unsupported type '{data}' for atomic access")
    if (alignment := alignment_of(op)) is not None:
        if alignment <= 0:
            yield op.plain_error("alignment must be positive")
        if alignment.bit_count() != 1:
            yield op.plain_error("alignment must be a power of 2")
    if op.is_a("ptr.load", "ptr.store"):
        yield from verify_ordering(op, is_load=op.is_a("ptr.load"))


def _sum_type(base: Type, offset: Type) -> Type | str:
    """The type of a `ptr_add`, or why it has none. A single pointer or offset is broadcast."""
    if base.vague or offset.vague:
        raise Undecided
    if not isinstance(offset, ShapedType):
        return base
    if not isinstance(base, ShapedType):
        return offset.with_element(base)
    if expect(base, RankedType).shape != expect(offset, RankedType).shape:
        return "shapes of base and offset must match"
    return base if type(base) is type(offset) else "the shaped containers type must match"


@inference("ptr.ptr_add")
def infer_sum(op: OpParser) -> None:
    type = _sum_type(op.types_of("base")[0], op.types_of("offset")[0])
    if isinstance(type, str):
        op.reject(type, op.name_span)
    op.set_types("result", type)


@invariant("ptr.ptr_add", late=True)
def has_the_inferred_type(op: Op) -> Problems:
    inferred = _sum_type(op.type("base"), op.type("offset"))
    return [op.plain_error(inferred)] if isinstance(inferred, str) else verify_inferred(op, [inferred])


@invariant("ptr.ptr_diff")
def keeps_its_container(op: Op) -> Problems:
    operand, result = op.type("lhs"), op.type("result")
    if isinstance(operand, ShapedType) and type(operand) is not type(result):
        message = "expected the result to have the same container type as the operands when operands are shaped"
        yield op.plain_error(message)
