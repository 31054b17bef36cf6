"""Syntax that the ops on memrefs share."""

from __future__ import annotations

from ...api import FALSE, I32, TRUE, IntegerAttr, MemRefType, OpParser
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
        op.fail("rw specifier has to be 'read' or 'write'", op.shape.name_span)
    if cache not in ("data", "instr"):
        op.fail("cache type has to be 'data' or 'instr'", op.shape.name_span)
    op.attributes["isWrite"] = TRUE if access == "write" else FALSE
    op.attributes["isDataCache"] = TRUE if cache == "data" else FALSE
