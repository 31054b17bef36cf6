"""What the ops on memrefs share, whatever their dialect."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    FALSE,
    I32,
    TRUE,
    AffineMap,
    IntegerAttr,
    MemRefType,
    Op,
    OpParser,
    Problems,
    RankedType,
    StridedLayoutAttr,
    Undecided,
    cpp_function,
    expect,
    strided_layout,
)
from .parsing import enclosed


def parse_prefetch_hints(op: OpParser) -> None:
    """`, read, locality<3>, data : memref<...>`"""
    op.expect(",")
    access = op.keyword()
    op.expect(",")
    op.expect("locality")
    op.attributes["localityHint"] = enclosed(op, "<", lambda: op.attribute_of(IntegerAttr, I32))
    op.expect(",")
    cache = op.keyword()
    op.optional_attributes()
    op.set_types("memref", op.colon_type_of(MemRefType))
    if access not in ("read", "write"):
        op.fail("rw specifier has to be 'read' or 'write'", op.name_span)
    if cache not in ("data", "instr"):
        op.fail("cache type has to be 'data' or 'instr'", op.name_span)
    op.attributes["isWrite"] = TRUE if access == "write" else FALSE
    op.attributes["isDataCache"] = TRUE if cache == "data" else FALSE


def symbol_count(type: MemRefType) -> int:
    """How many values its layout leaves to be given."""
    if isinstance(type.layout, StridedLayoutAttr):
        return (*type.layout.strides, type.layout.offset).count(DYNAMIC)
    return expect(type.layout, AffineMap).symbols if type.layout else 0


def strides_of(type: MemRefType) -> StridedLayoutAttr | None:
    """Like `strided_layout`, but also None for a map with a division that no simplifying could remove."""
    try:
        return strided_layout(type)
    except Undecided:
        if isinstance(type.layout, AffineMap) and _is_bent(type.layout):
            return None
        raise


def _is_bent(map: AffineMap) -> bool:
    """Whether some element is not where the first step along each dimension would put it."""

    def place(dimension: int, index: int) -> int:
        indices = [index if each == dimension else 0 for each in range(map.dims)]
        return map.results[0].evaluate(indices, [7] * map.symbols)

    try:
        return any(
            place(n, index) - place(n, 0) != index * (place(n, 1) - place(n, 0))
            for n in range(map.dims)
            for index in (2**61 - 1, 2, 3, 4, 5)
        )
    except ZeroDivisionError:
        return False


cpp_function("isStrided")(lambda type: strides_of(type) is not None)


def ends_in_unit_stride(type: MemRefType) -> bool:
    layout = strides_of(type)
    return layout is not None and layout.strides[-1:] in ((), (1,))


def verify_index_count(op: Op, group: str = "indices") -> Problems:
    """There is an index for each dimension of the op's `base`."""
    rank = op.type_as("base", RankedType).rank
    if len(op.types(group)) != rank:
        yield op.error(f"requires {rank} indices")
