"""Asynchronous copies, bulk stores and prefetches."""

from __future__ import annotations

from ...api import Op, Problems, invariant
from .common import Space, is_given, space_of

_BAD_RANK = "expects coordinates between 1 to 5 dimension"


@invariant("nvvm.cp.async.shared.global")
def size_suits_the_cache(op: Op) -> Problems:
    modifier, size = op.enum("modifier"), op.integer("size")
    if modifier not in ("cg", "ca"):
        yield op.plain_error("Only CG and CA cache modifiers are supported.")
    if size not in (4, 8, 16):
        yield op.plain_error("expected byte size to be either 4, 8 or 16.")
    if modifier == "cg" and size != 16:
        yield op.plain_error("CG cache modifier is only support for 16 bytes copy.")


@invariant("nvvm.cp.async.bulk.shared.cluster.global")
def multicasts_only_to_a_cluster(op: Op) -> Problems:
    if space_of(op, "dstMem") == Space.SHARED and is_given(op, "multicastMask"):
        yield op.plain_error("Multicast is not supported with shared::cta mode.")


@invariant("nvvm.cp.async.bulk.tensor.shared.cluster.global")
def options_suit_the_destination(op: Op) -> Problems:
    is_local, space = op.flag("isCTAOnly"), space_of(op, "dstMem")
    if is_given(op, "predicate"):
        if op.release >= 22 and is_local:
            yield op.plain_error("Predicate is supported only for shared::cluster mode.")
        if op.enum("mode") not in ("tile", "im2col"):
            yield op.plain_error("Predicate is supported only for Tile and Im2col modes.")
    elif not is_local:
        if op.release >= 22 and space != Space.SHARED_CLUSTER:
            yield op.plain_error("Shared::cluster destination requires address-space 7.")
    elif space != Space.SHARED:
        yield op.plain_error("Shared::cta destination requires address-space 3.")
    elif is_given(op, "multicastMask"):
        if op.release >= 22:
            yield op.plain_error("Multicast is not supported with shared::cta mode.")
    elif op.has("group"):
        yield op.plain_error("CTAGroup is not supported with shared::cta mode.")


@invariant("nvvm.cp.async.bulk.tensor.shared.cluster.global", "nvvm.cp.async.bulk.tensor.prefetch")
def coordinates_suit_the_load_mode(op: Op) -> Problems:
    mode, rank, offsets = op.enum("mode"), len(op.types("coordinates")), len(op.types("im2colOffsets"))
    if not 1 <= rank <= 5:
        yield op.plain_error(_BAD_RANK)
    if mode == "tile_gather4" and rank != 5:
        yield op.plain_error("Gather4 mode expects 5 coordinates")
    if mode.startswith("im2col") and rank < 3:
        yield op.plain_error(f"to use {mode} mode, the tensor has to be at least 3-dimensional")
    wanted = {"im2col": rank - 2, "im2col_w": 2, "im2col_w_128": 2}.get(mode, 0)
    if offsets != wanted:
        yield op.plain_error(f" im2col offsets expected {wanted} (provided {offsets})")


@invariant("nvvm.cp.async.bulk.tensor.global.shared.cta")
def predicate_goes_with_plain_tiles(op: Op) -> Problems:
    if is_given(op, "predicate") and op.enum("mode") != "tile":
        yield op.plain_error("Inline-ptx lowering supported only for Tile mode.")
    if is_given(op, "predicate") and is_given(op, "l2CacheHint"):
        yield op.plain_error("Inline-ptx lowering unsupported with L2 cache-hint.")


@invariant("nvvm.cp.async.bulk.tensor.reduce")
def does_not_scatter(op: Op) -> Problems:
    if op.enum("mode") == "tile_scatter4":
        yield op.plain_error("Scatter mode unsupported for CpAsyncBulkTensorReduceOp")


@invariant("nvvm.cp.async.bulk.tensor.global.shared.cta", "nvvm.cp.async.bulk.tensor.reduce")
def coordinates_suit_the_store_mode(op: Op) -> Problems:
    mode, rank = op.enum("mode"), len(op.types("coordinates"))
    if mode == "tile_scatter4" and rank != 5:
        yield op.plain_error("Scatter4 mode expects 5 coordinates")
    if not 1 <= rank <= 5:
        yield op.plain_error(_BAD_RANK)
    if mode == "im2col" and rank < 3:
        yield op.plain_error("to use im2col mode, the tensor has to be at least 3-dimensional")


@invariant("nvvm.st.bulk")
def stores_zeros(op: Op) -> Problems:
    if value := op.integer("initVal"):
        yield op.error(f"only 0 is supported for initVal, got {value % 2**64}")


@invariant("nvvm.prefetch")
def fetches_a_tensor_map_or_into_a_cache(op: Op) -> Problems:
    if op.flag("tensormap") and op.has("cacheLevel"):
        yield op.error("cannot specify both tensormap and cache level")
    elif op.flag("tensormap"):
        yield from _verify_tensor_map_prefetch(op, space_of(op, "addr"))
    elif op.has("cacheLevel"):
        yield from _verify_cache_prefetch(op, space_of(op, "addr"), op.enum("cacheLevel"))
    else:
        yield op.error("requires specification of either cache level or tensormap")


def _verify_tensor_map_prefetch(op: Op, space: int) -> Problems:
    if space not in (Space.GENERIC, Space.CONSTANT):
        yield op.error("prefetch tensormap requires a generic or constant pointer")
    if op.has("evictPriority"):
        yield op.error("prefetch tensormap does not support eviction priority")
    if op.flag("in_param_space") and space != Space.GENERIC:
        yield op.error("in_param_space can only be specified for a generic pointer")


def _verify_cache_prefetch(op: Op, space: int, level: str) -> Problems:
    if space not in (Space.GENERIC, Space.GLOBAL, Space.LOCAL):
        yield op.error("prefetch to cache level requires a generic, global, or local pointer")
    if op.flag("uniform"):
        if level != "L1":
            yield op.error("unsupported cache level, the only supported uniform cache level is L1")
        if space != Space.GENERIC:
            yield op.error("prefetch to uniform cache requires a generic pointer")
    if op.has("evictPriority"):
        if level != "L2":
            yield op.error("cache eviction priority supported only for cache level L2")
        if space != Space.GLOBAL:
            yield op.error("cache eviction priority requires a global pointer")
        if op.enum("evictPriority") not in ("evict_normal", "evict_last"):
            yield op.error("unsupported cache eviction priority, only evict_last and evict_normal are supported")
    if is_given(op, "predicate"):
        yield op.error("predicate supported only on prefetch tensormap")
