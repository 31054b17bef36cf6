"""Barriers and fences."""

from __future__ import annotations

from ...api import Op, Problems, invariant
from .common import Space, is_given, space_of

_ARRIVALS = [f"nvvm.mbarrier.{kind}{suffix}" for kind in ("arrive", "arrive_drop") for suffix in ("", ".expect_tx")]
_OTHER_BARRIER_OPS = [f"nvvm.mbarrier.{kind}" for kind in ("expect_tx", "complete_tx", "test.wait", "try_wait")]


@invariant("nvvm.barrier")
def has_matching_options(op: Op) -> Problems:
    has_id, has_predicate = is_given(op, "barrierId"), is_given(op, "reductionPredicate")
    if is_given(op, "numberOfThreads") and not has_id:
        yield op.error("barrier id is missing, it should be set between 0 to 15")
    if has_id and (op.has("reductionOp") or has_predicate):
        yield op.error("reduction are only available when id is 0")
    if op.has("reductionOp") != has_predicate:
        yield op.error("reduction predicate and reduction operation must be specified together")


@invariant("nvvm.mbarrier.arrive.expect_tx")
def predicate_goes_with_no_other_option(op: Op) -> Problems:
    if not is_given(op, "predicate"):
        return
    if op.enum("scope") != "cta":
        yield op.plain_error("mbarrier scope must be CTA when using predicate")
    if space_of(op, "addr") == Space.SHARED_CLUSTER:
        yield op.plain_error("mbarrier in shared_cluster space is not supported when using predicate")
    if op.result_types:
        yield op.plain_error("return-value is not supported when using predicate")
    if op.flag("relaxed"):
        yield op.plain_error("mbarrier with relaxed semantics is not supported when using predicate")


@invariant(*_ARRIVALS, *_OTHER_BARRIER_OPS)
def spans_a_block_or_a_cluster(op: Op) -> Problems:
    if op.enum("scope") not in ("cta", "cluster"):
        yield op.plain_error("mbarrier scope must be either CTA or Cluster")


@invariant(*_ARRIVALS)
def remote_arrival_gives_no_state(op: Op) -> Problems:
    if op.result_types and space_of(op, "addr") == Space.SHARED_CLUSTER:
        yield op.plain_error("mbarrier in shared_cluster space cannot return any value")


@invariant("nvvm.fence.proxy")
def is_a_two_way_proxy(op: Op) -> Problems:
    kind = op.enum("kind")
    if kind == "tensormap":
        yield op.error("tensormap proxy is not a supported proxy kind")
    if kind == "generic":
        yield op.error("generic proxy not a supported proxy kind")
    if kind == "async.shared" and not op.has("space"):
        yield op.error("async_shared fence requires space attribute")
    if kind != "async.shared" and op.has("space"):
        yield op.error("only async_shared fence can have space attribute")


@invariant("nvvm.fence.proxy.acquire", "nvvm.fence.proxy.release")
def goes_from_generic_to_tensor_map(op: Op) -> Problems:
    if op.enum("fromProxy") != "generic":
        yield op.error("uni-directional proxies only support generic for from_proxy attribute")
    if op.enum("toProxy") != "tensormap":
        yield op.error("uni-directional proxies only support tensormap for to_proxy attribute")


@invariant("nvvm.fence.sync_restrict", "nvvm.fence.proxy.sync_restrict")
def acquires_or_releases(op: Op) -> Problems:
    if op.enum("order") not in ("acquire", "release"):
        yield op.error("only acquire and release semantics are supported")


@invariant("nvvm.fence.proxy.sync_restrict")
def goes_from_generic_to_async(op: Op) -> Problems:
    if op.enum("fromProxy") != "generic":
        yield op.error("only generic is support for from_proxy attribute")
    if op.enum("toProxy") != "async":
        yield op.error("only async is supported for to_proxy attribute")
