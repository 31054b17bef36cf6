"""The casts agree with the quantized type: in what it expresses or stores, and in the axes that it scales."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    DialectType,
    Op,
    Problems,
    RankedTensorType,
    TensorType,
    Type,
    element_of,
    expect,
    extents_agree,
    invariant,
    is_named,
)


def _sides(op: Op) -> tuple[DialectType, Type]:
    """The quantized element type, and the other."""
    source, target = element_of(op.type("input")), element_of(op.type("result"))
    return (source, target) if isinstance(source, DialectType) else (expect(target, DialectType), source)


@invariant("quant.dcast", "quant.qcast")
def has_the_expressed_type(op: Op) -> Problems:
    quantized, real = _sides(op)
    if quantized["expressedType"] != real:
        yield op.plain_error("expressed type in quantized type expected to match float type")


@invariant("quant.scast")
def has_the_storage_type(op: Op) -> Problems:
    quantized, integer = _sides(op)
    if is_named(quantized, "quant.calibrated") or quantized["storageType"] != integer:
        yield op.plain_error("storage type in quantized type expected to match integer type")


@invariant("quant.dcast", "quant.qcast", "quant.scast")
def has_a_scale_for_each_index(op: Op) -> Problems:
    (quantized, _), container = _sides(op), op.type("input")
    axis = quantized["axis"]
    if axis is not None and not isinstance(container, TensorType):
        yield op.plain_error("scalar types may not use per-axis quantization")
    if axis is not None and isinstance(container, RankedTensorType):
        if axis >= container.rank:
            yield op.plain_error("quantized dimension must be less than tensor rank")
        if not extents_agree(container.shape[axis], len(quantized["scales"])):
            yield op.plain_error("quantized dimension size does not match number of scales")


@invariant("quant.dcast", "quant.qcast", "quant.scast")
def has_a_scale_for_each_block(op: Op) -> Problems:
    (quantized, _), container = _sides(op), op.type("input")
    if quantized["blocks"] is None:
        return
    if not isinstance(container, TensorType):
        yield op.plain_error("scalar types may not use sub-channel quantization")
    if not isinstance(container, RankedTensorType):
        yield op.plain_error("tensor containing the sub-channel quantized type must be ranked")
        return
    counts, scale_shape = [1] * container.rank, quantized["scaleShape"]
    for axis, size in quantized["blocks"]:
        if axis >= container.rank:
            yield op.plain_error(f"quantized dimension {axis} must be less than tensor rank {container.rank}")
        extent = container.shape[axis]
        if extent != DYNAMIC and extent % size:
            message = f"tensor dimension size {extent} at axis {axis}"
            yield op.plain_error(f"{message} must be divisible by the corresponding block size {size}")
        counts[axis] = extent if extent == DYNAMIC else extent // size
    if 0 in container.shape:
        yield op.plain_error("tensor dimension size of zero is not allowed with sub-channel quantization")
    if len(scale_shape) != container.rank:
        yield op.plain_error(f"Rank of scales {len(scale_shape)} must match the rank of the tensor {container.rank}")
    for axis, (count, found) in enumerate(zip(counts, scale_shape)):
        if not extents_agree(count, found):
            # The compiler gives the wanted count twice.
            message = f"dimension size {count} of scales tensor at axis {axis} should match"
            yield op.plain_error(f"{message} (tensor dimension at axis / block sizes at axis) = {count}, not {found}")
