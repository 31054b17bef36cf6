"""Loads and stores that may be atomic in LLVM's memory model."""

from __future__ import annotations

from ...api import Op, Problems


def is_atomic(op: Op) -> bool:
    return op.has("ordering") and op.enum("ordering") != "not_atomic"


def verify_ordering(op: Op, is_load: bool) -> Problems:
    if not is_atomic(op):
        if op.has("syncscope"):
            yield op.error("expected syncscope to be null for non-atomic access")
        return
    ordering = op.enum("ordering")
    if ordering in ("acq_rel", "release" if is_load else "acquire"):
        yield op.error(f"unsupported ordering '{ordering}'")
    if not op.has("alignment"):
        yield op.error("expected alignment for atomic access")
