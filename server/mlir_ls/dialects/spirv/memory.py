"""Ops that read, write and index through pointers."""

from __future__ import annotations

from ...api import ALL_OPERANDS, I32, DialectAttr, Op, OpParser, Problems, expect, invariant, syntax
from ..shared.types import component_type
from .constants import integer_constant
from .enums import quoted_case
from .types import STRUCT, is_a, is_composite, member_count, member_type, pointee, pointer_to, storage_class

_ACCESS = '(["access" (, alignment)?])?'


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


@invariant("spirv.EXT.EmitMeshTasks")
def has_a_task_payload(op: Op) -> Problems:
    payload = op.optional_value("payload")
    if payload and storage_class(payload.type) != "TaskPayloadWorkgroupEXT":
        yield op.error("payload must be a variable with a storage class of TaskPayloadWorkgroupEXT", payload)
