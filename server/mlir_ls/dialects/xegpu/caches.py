"""The hints on how an access uses each level of cache."""

from __future__ import annotations

from ...api import Op, Problems

_READ_POLICIES = ("cached", "uncached", "streaming", "read_invalidate")
_WRITE_POLICIES = ("cached", "uncached", "write_back", "write_through")


def verify_cache_hints(op: Op) -> Problems:
    policies = _WRITE_POLICIES if op.is_a("xegpu.store", "xegpu.store_nd") else _READ_POLICIES
    for name in ("l1_hint", "l2_hint", "l3_hint"):
        if op.has(name) and op.enum(name) not in policies:
            yield op.error(f"invalid {name}: {op.attributes[name]}")
