"""Variables, pointers, and the ops that read and write through them."""

from __future__ import annotations

from ...api import (
    ALL_OPERANDS,
    I32,
    DialectAttr,
    FloatType,
    IntegerType,
    Op,
    OpParser,
    Problems,
    StringAttr,
    Type,
    expect,
    invariant,
    syntax,
)
from ..shared.ops import is_defined_by
from ..shared.parsing import enclosed, parse_enclosed_operand
from ..shared.types import component_type
from .constants import integer_constant
from .enums import enum_attribute, quoted_case
from .types import (
    ARRAY,
    POINTER,
    STRUCT,
    is_a,
    is_composite,
    is_physical_pointer,
    member_count,
    member_type,
    pointee,
    pointer_to,
    storage_class,
)

_ACCESS = '(["access" (, alignment)?])?'
_INTEGER_UPDATES = ("And", "IAdd", "IDecrement", "IIncrement", "ISub", "Or", "SMax", "SMin", "UMax", "UMin", "Xor")
_ORDERINGS = frozenset({"Acquire", "Release", "AcquireRelease", "SequentiallyConsistent"})


def _storage_class(op: OpParser) -> str:
    return expect(expect(quoted_case(op, "storage_class"), DialectAttr)["value"], str)


def _memory_access(op: OpParser, prefix: str = "") -> None:
    """`["Aligned", 4]`, or nothing."""
    if not op.accept("["):
        return
    name = f"{prefix}memory_access"
    access = op.attributes[name] = quoted_case(op, "memory_access", name)
    if "Aligned" in expect(access, DialectAttr)["value"]:
        op.expect(",")
        op.attributes[f"{prefix}alignment"] = op.attribute(I32)
    op.expect("]")


@syntax("spirv.Load", usage=f'"storage class" %pointer {_ACCESS} : type')
def parse_load(op: OpParser) -> None:
    storage = _storage_class(op)
    op.operand("ptr")
    _memory_access(op)
    op.optional_attributes()
    type = op.colon_type()
    op.set_types("ptr", pointer_to(type, storage))
    op.results([type])


@syntax("spirv.Store", usage=f'"storage class" %pointer, %value {_ACCESS} : type')
def parse_store(op: OpParser) -> None:
    storage = _storage_class(op)
    op.operands(ALL_OPERANDS, count=2)
    _memory_access(op)
    type = op.colon_type()
    op.set_types(ALL_OPERANDS, [pointer_to(type, storage), type])


@syntax("spirv.INTEL.SubgroupBlockWrite", usage='"storage class" %pointer, %value : type')
def parse_block_write(op: OpParser) -> None:
    storage = _storage_class(op)
    op.operands(ALL_OPERANDS, count=2)
    type = op.colon_type()
    op.set_types(ALL_OPERANDS, [pointer_to(component_type(type), storage), type])


@syntax("spirv.CopyMemory", usage=f'"storage class" %target, "storage class" %source {_ACCESS} (, [access])? : type')
def parse_copy(op: OpParser) -> None:
    target_storage = _storage_class(op)
    op.operand("target")
    op.expect(",")
    source_storage = _storage_class(op)
    op.operand("source")
    _memory_access(op)
    if op.accept(","):
        _memory_access(op, "source_")
    type = op.colon_type()
    op.optional_attributes()
    op.set_types("target", pointer_to(type, target_storage))
    op.set_types("source", pointer_to(type, source_storage))


def _verify_alignment(op: Op, prefix: str = "") -> Problems:
    access, has_alignment = f"{prefix}memory_access", op.has(f"{prefix}alignment")
    is_aligned = op.has(access) and "Aligned" in op.bits(access)
    if is_aligned and not has_alignment:
        yield op.error("missing alignment value")
    if has_alignment and not is_aligned:
        reason = "with non-aligned" if op.has(access) else "without aligned"
        yield op.error(f"invalid alignment specification {reason} memory access specification")


@invariant("spirv.Load", "spirv.Store")
def moves_the_pointee(op: Op) -> Problems:
    if op.type("value") != pointee(op.type("ptr")):
        yield op.error("mismatch in result type and pointer type")
    yield from _verify_alignment(op)


@invariant("spirv.INTEL.SubgroupBlockRead", "spirv.INTEL.SubgroupBlockWrite")
def moves_a_block_of_pointees(op: Op) -> Problems:
    if component_type(op.type("value")) != pointee(op.type("ptr")):
        yield op.error("mismatch in result type and pointer type")


@invariant("spirv.CopyMemory")
def copies_between_like_pointers(op: Op) -> Problems:
    if pointee(op.type("target")) != pointee(op.type("source")):
        yield op.error("both operands must be pointers to the same type")
    yield from _verify_alignment(op)
    yield from _verify_alignment(op, "source_")


# Variables


def parse_variable_tail(op: OpParser) -> Type:
    """`bind(0, 1) {attributes} : !spirv.ptr<...>`"""
    if op.accept("bind"):
        op.expect("(")
        op.attributes["descriptor_set"] = op.attribute(I32)
        op.expect(",")
        op.attributes["binding"] = op.attribute(I32)
        op.expect(")")
    elif op.accept("built_in"):
        op.attributes["built_in"] = enclosed(op, "(", lambda: op.attribute_of(StringAttr))
    op.optional_attributes()
    op.expect(":")
    start, type = op.span, op.type()
    if not is_a(type, POINTER):
        op.fail("expected spirv.ptr type", op.since(start))
    return type


@syntax("spirv.Variable", usage="(init(%value))? : pointer type")
def parse_variable(op: OpParser) -> None:
    if has_initializer := op.accept("init"):
        parse_enclosed_operand(op, "initializer")
    type = parse_variable_tail(op)
    if has_initializer:
        op.set_types("initializer", pointee(type))
    op.attributes["storage_class"] = enum_attribute("storage_class", storage_class(type))
    op.results([type])


@invariant("spirv.Variable")
def is_local_to_its_function(op: Op) -> Problems:
    type = op.type("pointer")
    if op.enum("storage_class") != "Function":
        message = "can only be used to model function-level variables."
        yield op.error(f"{message} Use spirv.GlobalVariable for module-level variables.")
    if storage_class(type) != "Function":
        yield op.error("storage class must match result pointer's storage class")
    initializer = op.optional_value("initializer")
    if initializer and not is_defined_by(
        initializer, "spirv.Constant", "spirv.mlir.referenceof", "spirv.mlir.addressof"
    ):
        yield op.error("initializer must be the result of a constant or spirv.GlobalVariable op", initializer)
    for name in filter(op.has, ("descriptor_set", "binding", "built_in")):
        yield op.error(f"cannot have '{name}' attribute (only allowed in spirv.GlobalVariable)")
    held = pointee(type)
    if is_physical_pointer(member_type(held) if is_a(held, ARRAY) else held):
        count = op.has("aliased_pointer") + op.has("restrict_pointer")
        if count == 0:
            yield op.error(
                " with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
            )
        if count == 2:
            yield op.error(" with physical buffer pointer must have exactly one aliasing decoration")


@invariant("spirv.AccessChain", "spirv.PtrAccessChain", "spirv.InBoundsPtrAccessChain")
def points_to_the_indexed_member(op: Op) -> Problems:
    base, result = op.type("base_ptr"), op.result_types[0]
    type, position = pointee(base), 0
    for index in op.values("indices"):
        if not is_composite(type):
            message = f"cannot extract from non-composite type '{type}' with index {position}"
            yield op.plain_error(f"'spirv.AccessChain' op {message}", index)
        position = 0
        if is_a(type, STRUCT):
            rule = "index must be an integer spirv.Constant to access element of spirv.struct"
            source, constant = index.defining_op, integer_constant(index)
            if source is None:
                yield op.plain_error(f"'spirv.AccessChain' op {rule}", index)
            elif constant is None:
                yield op.plain_error(f"'spirv.AccessChain' {rule}, but provided {source.name}", index)
            position = constant or 0
            if not 0 <= position < (member_count(type) or 0):
                yield op.plain_error(f"'spirv.AccessChain' op index {position} out of bounds for '{type}'", index)
        type = member_type(type, position)
    wanted = pointer_to(type, storage_class(base))
    if result != wanted:
        yield op.error(f"invalid result type: expected '{wanted}', but provided '{result}'")


# Atomics and barriers


@invariant(*(f"spirv.Atomic{update}" for update in _INTEGER_UPDATES), "spirv.EXT.AtomicFAdd")
def updates_a_number(op: Op) -> Problems:
    kind, noun = (FloatType, "float") if op.is_a("spirv.EXT.AtomicFAdd") else (IntegerType, "integer")
    held = pointee(op.type("pointer"))
    if not isinstance(held, kind):
        yield op.error(f"pointer operand must point to an {noun} value, found '{held}'", op.value("pointer"))
    yield from has_one_ordering(op, "semantics")


@invariant("spirv.ControlBarrier", "spirv.MemoryBarrier")
def has_one_ordering(op: Op, name: str = "memory_semantics") -> Problems:
    if len(op.bits(name) & _ORDERINGS) > 1:
        message = "expected at most one of these four memory constraints to be set:"
        yield op.plain_error(f"{message} `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`")


@invariant("spirv.EXT.EmitMeshTasks")
def has_a_task_payload(op: Op) -> Problems:
    payload = op.optional_value("payload")
    if payload and storage_class(payload.type) != "TaskPayloadWorkgroupEXT":
        yield op.error("payload must be a variable with a storage class of TaskPayloadWorkgroupEXT", payload)
