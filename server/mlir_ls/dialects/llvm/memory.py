"""Allocation, loads and stores, and atomic ops."""

from __future__ import annotations

from ...api import (
    UNIT,
    FunctionType,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    Type,
    TypeAttr,
    VectorType,
    invariant,
    syntax,
)
from ..shared.atomic_orderings import is_atomic, verify_ordering
from ..shared.types import is_integer
from .types import cannot_be_in_memory, is_atomic_type, is_compatible_float, is_compatible_vector, is_pointer

_WEAK_ORDERINGS = ("not_atomic", "unordered")
_FLOAT_OPERATIONS = ("fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum")


@syntax("llvm.alloca", usage="inalloca? %count x type {attributes}? : (integer) -> !llvm.ptr")
def parse_alloca(op: OpParser) -> None:
    if op.accept("inalloca"):
        op.attributes["inalloca"] = UNIT
    op.operand("arraySize")
    op.expect("x")
    element = op.type()
    # Filing the attributes drops an alignment of the wrong kind, so look at it first.
    before, alignment = op.snapshot(), op.optional_dictionary().get("alignment")
    op.rewind(before)
    op.optional_attributes()
    op.expect(":")
    start, type = op.span, op.type()
    if alignment:
        if not isinstance(alignment, IntegerAttr):
            op.fail("expected integer alignment", op.name_span)
        if not alignment.value:
            del op.attributes["alignment"]
    if not isinstance(type, FunctionType) or len(type.inputs) != 1 or len(type.results) != 1:
        op.fail("expected trailing function type with one argument and one result", op.since(start))
    if is_pointer(type.results[0]):
        op.attributes["elem_type"] = TypeAttr(element)
    op.set_types("arraySize", type.inputs)
    op.results(type.results)


@invariant("llvm.alloca")
def allocates_a_storable_type(op: Op) -> Problems:
    if cannot_be_in_memory(op.type_attribute("elem_type", Type)):
        yield op.error("this target extension type cannot be used in alloca")


@invariant("llvm.load", "llvm.store")
def is_validly_atomic(op: Op) -> Problems:
    is_load = op.is_a("llvm.load")
    type = op.type("res" if is_load else "value")
    if is_atomic(op) and not is_atomic_type(type):
        yield op.error(f"unsupported type '{type}' for atomic access")
    yield from verify_ordering(op, is_load)


@invariant("DereferenceableOpInterface")
def dereferences_a_pointer(op: Op) -> Problems:
    if op.has("dereferenceable") and not (len(op.result_types) == 1 and is_pointer(op.result_types[0])):
        yield op.error("expected op to return a single LLVM pointer type")


@invariant("llvm.atomicrmw")
def has_a_type_for_its_operation(op: Op) -> Problems:
    operation, type = op.enum("bin_op"), op.type("val")
    if operation == "xchg":
        if not is_atomic_type(type):
            yield op.error("unexpected LLVM IR type for 'xchg' bin_op")
    elif operation not in _FLOAT_OPERATIONS:
        if not is_integer(type, 8, 16, 32, 64):
            yield op.error("expected LLVM IR integer type")
    elif isinstance(type, VectorType) and is_compatible_vector(type):
        if not is_compatible_float(type.element_type):
            yield op.error("expected LLVM IR floating point type for vector element")
    elif not is_compatible_float(type):
        yield op.error("expected LLVM IR floating point type")
    if op.enum("ordering") in _WEAK_ORDERINGS:
        yield op.error("expected at least 'monotonic' ordering")


@invariant("llvm.cmpxchg")
def exchanges_atomically(op: Op) -> Problems:
    failure = op.enum("failure_ordering")
    if not is_atomic_type(op.type("val")):
        yield op.error("unexpected LLVM IR type")
    if op.enum("success_ordering") in _WEAK_ORDERINGS or failure in _WEAK_ORDERINGS:
        yield op.error("ordering must be at least 'monotonic'")
    if failure in ("release", "acq_rel"):
        yield op.error("failure ordering cannot be 'release' or 'acq_rel'")


@invariant("llvm.fence")
def orders_something(op: Op) -> Problems:
    if op.enum("ordering") in (*_WEAK_ORDERINGS, "monotonic"):
        yield op.error("can be given only acquire, release, acq_rel, and seq_cst orderings")


@invariant("llvm.intr.masked.gather", "llvm.intr.masked.scatter")
def has_a_pointer_for_each_element(op: Op) -> Problems:
    data_name, number = ("res", 1) if op.is_a("llvm.intr.masked.gather") else ("value", 2)
    pointers = op.type_as("ptrs", VectorType)
    wanted = op.type_as(data_name, VectorType).with_element(pointers.element_type)
    if pointers != wanted:
        yield op.error(f"expected operand #{number} type to be '{wanted}'", op.value("ptrs"))
