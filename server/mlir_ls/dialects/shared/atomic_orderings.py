"""Loads and stores that may be atomic in LLVM's memory model."""

from __future__ import annotations

from ...api import ArrayAttr, Op, Problems


def is_atomic(op: Op) -> bool:
    return op.has("ordering") and op.enum("ordering") != "not_atomic"


def alignment_of(op: Op) -> int | None:
    """In generic form, an optional property is an array of one element or none."""
    if isinstance(op.attributes.get("alignment"), ArrayAttr):
        return next(iter(op.integers("alignment")), None)
    return op.integer("alignment") if op.has("alignment") else None


def verify_ordering(op: Op, is_load: bool) -> Problems:
    if not is_atomic(op):
        if op.has("syncscope"):
            yield op.error("expected syncscope to be null for non-atomic access")
        return
    ordering = op.enum("ordering")
    if ordering in ("acq_rel", "release" if is_load else "acquire"):
        yield op.error(f"unsupported ordering '{ordering}'")
    if alignment_of(op) is None:
        yield op.error("expected alignment for atomic access")
