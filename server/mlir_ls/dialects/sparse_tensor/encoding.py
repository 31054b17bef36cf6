"""What makes an encoding valid, by itself and on a tensor."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...api import (
    DYNAMIC,
    AffineMap,
    Attribute,
    DialectAttr,
    FloatAttr,
    IntegerAttr,
    RankedTensorType,
    Type,
    Undecided,
    cpp_function,
    expect,
    is_named,
    type_of_attribute,
    value_invariant,
)
from .levels import Level, block_sizes, inverse


@cpp_function("sparse_tensor::getSparseTensorEncoding")
def sparse_encoding(type: Type) -> DialectAttr | None:
    encoding = type.encoding if isinstance(type, RankedTensorType) else None
    return expect(encoding, DialectAttr) if is_named(encoding, "sparse_tensor.encoding") else None


def encoding_of(type: Type) -> DialectAttr:
    """For a tensor that its constraint requires to be sparse."""
    return expect(sparse_encoding(type), DialectAttr)


def levels_of(type: Type) -> tuple[Level, ...]:
    """A tensor with no encoding has a dense level for each dimension."""
    encoding = sparse_encoding(type)
    return tuple(encoding["lvlTypes"]) if encoding else (Level("dense"),) * expect(type, RankedTensorType).rank


@cpp_function("isSlice")
def is_slice(encoding: DialectAttr) -> bool:
    return bool(encoding["dimSlices"])


@value_invariant("#sparse_tensor.slice")
def has_a_positive_size_and_stride(slice: DialectAttr) -> Iterable[str]:
    for name in ("size", "stride"):
        if slice[name] <= 0 and slice[name] != DYNAMIC:
            yield f"expect positive value or ? for slice {name}"


@value_invariant("#sparse_tensor.encoding")
def describes_a_possible_storage(encoding: DialectAttr) -> Iterable[str]:
    levels, to_levels = encoding["lvlTypes"], encoding["dimToLvl"]
    for noun, width in (("position", encoding["posWidth"]), ("coordinate", encoding["crdWidth"])):
        if width not in (0, 8, 16, 32, 64):
            yield f"unexpected {noun} bitwidth: {width}"
    yield from _verify_order(levels)
    yield from _verify_structure(levels, to_levels)
    if not levels:
        yield "expected a non-empty array for lvlTypes"
    inferred = inverse(to_levels)
    if inferred is None and not to_levels.symbols:
        yield "failed to infer lvlToDim from dimToLvl"
    if encoding["lvlToDim"] is not inferred:
        yield "expected lvlToDim to be an inverse of dimToLvl"
    if to_levels.dims > len(levels):
        yield f"unexpected dimToLvl mapping from {to_levels.dims} to {len(levels)}"
    if is_slice(encoding) and to_levels.dims != len(levels):
        yield f"dimSlices expected dimension-rank to match level-rank: {to_levels.dims} != {len(levels)}"


def _verify_order(levels: Sequence[Level]) -> Iterable[str]:
    for before, level in pairwise((Level("dense"), *levels)):
        if level.format != "singleton" or before.has_positions:
            continue
        if before.format != "singleton":
            yield "expected compressed or loose_compressed level before singleton level"
        if before.shares_coordinates != level.shares_coordinates:
            yield "expected all singleton lvlTypes stored in the same memory layout (SoA vs AoS)."
    if any(before.format != "batch" and level.format == "batch" for before, level in pairwise(levels)):
        yield "Batch lvlType can only be leading levels."
    if any("soa" in level.properties and level.format != "singleton" for level in levels):
        yield "SoA is only applicable to singleton lvlTypes."


def _verify_structure(levels: Sequence[Level], to_levels: AffineMap) -> Iterable[str]:
    if not any(level.structure for level in levels):
        return
    *leading, last = levels
    if any(level.structure for level in leading):
        yield "expected n_out_of_m to be the last level type"
    if any(level.format != "dense" for level in leading):
        yield "expected all dense lvlTypes before a n_out_of_m level"
    if to_levels.dims == len(levels):
        return
    sizes = set(block_sizes(to_levels))
    if not sizes:
        yield "expected 1xm block structure for n_out_of_m level"
    if len(sizes) > 1:
        yield "expected only one blocked level with the same coefficients"
    if last.structure[1] not in sizes:
        yield "expected coeffiencts of Affine expressions to be equal to m of n_out_of_m level"


@value_invariant("tensor<#sparse_tensor.encoding>")
def suits_its_tensor(tensor: RankedTensorType) -> Iterable[str]:
    encoding = encoding_of(tensor)
    rank = encoding["dimToLvl"].dims
    if tensor.rank == 0:
        yield "expected non-scalar sparse tensor"
    if rank != tensor.rank:
        yield f"dimension-rank mismatch between encoding and tensor shape: {rank} != {tensor.rank}"
    for noun in ("explicit", "implicit"):
        value = encoding[f"{noun}Val"]
        if value and (type := type_of_attribute(value)) and type != tensor.element_type:
            message = f"{noun} value type mismatch between encoding and tensor element type"
            yield f"{message}: '{type}' != '{tensor.element_type}'"
    if encoding["implicitVal"] and not _is_zero(encoding["implicitVal"]):
        yield "implicit value must be zero"


def _is_zero(number: Attribute) -> bool:
    """Whether it is zero; a tiny float may round to that in a narrow type, and is left undecided."""
    if isinstance(number, IntegerAttr):
        return number.value == 0
    if isinstance(number, FloatAttr):
        parts = [number.value]
    else:
        parts = [expect(number, DialectAttr)[part] for part in ("real", "imag")]
    if any(0 < abs(part) < 1e-7 for part in parts):
        raise Undecided
    return not any(parts)
