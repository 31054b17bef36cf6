"""Checks on the lists that tie a clause's operands to device types."""

from __future__ import annotations

from ...api import DialectAttr, Op, Problems
from ..shared.ops import optional_elements_of

CHECKED_DEVICES = ("none", "star", "default", "host", "multicore", "nvidia")
"""Where the compiler goes through all device types, it stops short of the last, `radeon`."""


def devices(op: Op, *names: str) -> list[str]:
    """The device types in these attributes, of which any may be absent."""
    return [device["value"] for name in names for device in optional_elements_of(op, name, DialectAttr)]


def verify_one_device_each(op: Op, operands: str, clause: str) -> Problems:
    if op.types(operands) and len(op.types(operands)) != len(devices(op, f"{operands}DeviceType")):
        yield op.error(f"{clause} operands count must match {clause} device_type count")


def verify_segments(op: Op, operands: str, clause: str, longest: int | None = None) -> Problems:
    sizes = op.integers(f"{operands}Segments") if op.has(f"{operands}Segments") else ()
    count, has_devices = len(op.types(operands)), op.has(f"{operands}DeviceType")
    if longest and any(size > longest for size in sizes):
        yield op.error(f"{clause} expects a maximum of {longest} values per segment")
    if sum(sizes) != count or (count and not has_devices):
        yield op.error(f"{clause} operand count does not match count in segments")
    if has_devices and len(devices(op, f"{operands}DeviceType")) != len(sizes):
        yield op.error(f"{clause} segment count does not match device_type count")


def verify_bare_or_with_operands(op: Op) -> Problems:
    """For one device, `async` or `wait` cannot be given in both ways."""
    for device in CHECKED_DEVICES:
        if device in devices(op, "asyncOperandsDeviceType") and device in devices(op, "asyncOnly"):
            yield op.plain_error("asyncOnly attribute cannot appear with asyncOperand")
        if device in devices(op, "waitOperandsDeviceType") and device in devices(op, "waitOnly"):
            yield op.plain_error("wait attribute cannot appear with waitOperands")
