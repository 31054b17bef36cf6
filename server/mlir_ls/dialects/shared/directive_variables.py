"""What OpenACC and OpenMP share: variables that are known by their addresses."""

from __future__ import annotations

from ...api import (
    UNKNOWN,
    BaseMemRefType,
    DialectType,
    Op,
    OpaqueType,
    Problems,
    Region,
    Type,
    Undecided,
    invariant,
    is_named,
)

_DIALECTS_WITHOUT_OTHER_POINTERS = ("acc.", "llvm.", "omp.")


def require_known_interfaces(type: Type) -> None:
    """A front end attaches interfaces to its own types in C++, so their definitions do not tell."""
    is_dialect_type = isinstance(type, DialectType | OpaqueType)
    if type is UNKNOWN or (is_dialect_type and not str(type)[1:].startswith(_DIALECTS_WITHOUT_OTHER_POINTERS)):
        raise Undecided


def pointee(pointer: Type) -> Type | None:
    """None for an opaque pointer."""
    if isinstance(pointer, BaseMemRefType):
        return pointer.element_type
    if is_named(pointer, "llvm.ptr"):
        return None
    raise Undecided


def may_point_to(pointer: Type, type: Type) -> bool:
    element = pointee(pointer)
    return element is None or element == type


def yields_only(region: Region, yield_name: str, type: Type) -> bool:
    """Whether each of the region's yields gives one value, of this type."""
    terminators = (block.terminator for block in region.blocks)
    return all(each.operand_types == [type] for each in terminators if each and each.is_a(yield_name))


@invariant("acc.bounds", "omp.map.bounds")
def bounds_have_an_end(op: Op) -> Problems:
    if not op.types("extent") and not op.types("upperbound" if op.is_a("acc.bounds") else "upper_bound"):
        yield op.plain_error("expected extent or upperbound.")
