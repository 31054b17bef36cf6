"""The loop construct."""

from __future__ import annotations

from ...api import ArrayAttr, Op, Problems, invariant
from .constructs import verify_private_copies
from .devices import devices, verify_one_device_each, verify_segments


def _verify_distinct_devices(op: Op, *names: str) -> Problems:
    for name in names:
        listed = devices(op, name)
        for position, device in enumerate(listed):
            if device in listed[:position]:
                yield op.error(f"duplicate device_type `{device}` found in {name} attribute")


@invariant("acc.loop")
def bounds_match(op: Op) -> Problems:
    count = len(op.types("upperbound"))
    for name in ("step", "lowerbound"):
        if len(op.types(name)) != count:
            yield op.plain_error(f"number of upperbounds expected to be the same as number of {name}s")
    if count and op.has("inclusiveUpperbound") and len(op.integers("inclusiveUpperbound")) != count:
        yield op.plain_error("inclusiveUpperbound size is expected to be the same as upperbound size")


@invariant("acc.loop")
def clauses_have_device_types(op: Op) -> Problems:
    if op.has("collapse"):
        if not op.has("collapseDeviceType"):
            yield op.error("collapse device_type attr must be define when collapse attr is present")
        if len(op.integers("collapse")) != len(devices(op, "collapseDeviceType")):
            yield op.error("collapse attribute count must match collapse device_type count")
    yield from _verify_distinct_devices(op, "collapseDeviceType")
    if gang_count := len(op.types("gangOperands")):
        if not op.has("gangOperandsArgType"):
            yield op.error("gangOperandsArgType attribute must be defined when gang operands are present")
        if len(op.attribute("gangOperandsArgType", ArrayAttr).elements) != gang_count:
            yield op.error("gangOperandsArgType attribute count must match gangOperands count")
    yield from _verify_distinct_devices(op, "gang")
    yield from verify_segments(op, "gangOperands", "gang")
    for clause, operands in (("worker", "workerNumOperands"), ("vector", "vectorOperands")):
        yield from _verify_distinct_devices(op, clause, f"{operands}DeviceType")
        yield from verify_one_device_each(op, operands, clause)
    yield from verify_segments(op, "tileOperands", "tile")


@invariant("acc.loop")
def has_one_mode_for_each_device(op: Op) -> Problems:
    modes = devices(op, "auto_", "independent", "seq")
    if len(set(modes)) != len(modes):
        yield op.plain_error("only one of auto, independent, seq can be present at the same time")
    if op.release >= 21 and "none" not in modes:
        yield op.plain_error("at least one of auto, independent, seq must be present")
    groups = (f"{name}DeviceType" for name in ("gangOperands", "workerNumOperands", "vectorOperands") if op.types(name))
    if not set(devices(op, "seq")).isdisjoint(devices(op, "gang", "worker", "vector", *groups)):
        yield op.plain_error("gang, worker or vector cannot appear with seq")


invariant("acc.loop")(verify_private_copies)


@invariant("acc.loop")
def is_or_holds_a_loop(op: Op) -> Problems:
    if op.region().is_empty:
        yield op.plain_error("expected non-empty body.")
    has_bounds, is_unstructured = bool(op.types("lowerbound")), op.has("unstructured")
    if op.release >= 22 and has_bounds and is_unstructured:
        yield op.plain_error("unstructured acc.loop must not have induction variables")
    if not has_bounds and not is_unstructured:
        yield from _verify_holds_a_nest(op)


def _verify_holds_a_nest(op: Op) -> Problems:
    """With no bounds of its own, it applies to as many nested loops as it collapses."""
    wanted = max(op.integers("collapse"), default=1) if op.has("collapse") else 1
    outer = op
    for inner in op.walk():
        if wanted > 0 and inner.has_trait("LoopLikeOpInterface"):
            if op.release >= 21 and inner.enclosing("LoopLikeOpInterface") != outer:
                yield op.plain_error("found sibling loops inside container-like acc.loop")
            outer, wanted = inner, wanted - 1
        if wanted <= 0:
            return
    if op.release >= 21:
        yield op.plain_error("failed to find enough loop-like operations inside container-like acc.loop")
