"""Ops that the lanes of a subgroup, or the threads of a workgroup, run together."""

from __future__ import annotations

from ...api import (
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    Undecided,
    VectorType,
    directive,
    element_of,
    find_enum,
    invariant,
    is_foreign,
    make_attribute,
    syntax,
)
from ..shared.control_flow import terminators
from ..shared.parsing import parse_enclosed_operand, parse_operands_and_types

_REDUCED_CLASSES = {
    **dict.fromkeys(("minnumf", "maxnumf", "minimumf", "maximumf"), FloatType),
    **dict.fromkeys(("minsi", "minui", "maxsi", "maxui", "and", "or", "xor"), IntegerType),
}


@directive("gpu", "AllReduceOperation")
def parse_reduction(op: OpParser, name: str) -> None:
    start, cases = op.span, find_enum("gpu", "gpu::AllReduceOperation").cases
    if kind := op.optional_keyword(*cases):
        op.attributes[name] = make_attribute("gpu.all_reduce_op", value=kind)
    elif (suggestion := op.suggestion(cases)).meant or op.optional_keyword():
        op.fail("invalid op kind", start, suggestion=suggestion)


def _verify_reduction(op: Op) -> Problems:
    kind, type = op.enum("op"), op.type("result")
    if not isinstance(element_of(type), _REDUCED_CLASSES.get(kind, Type)):
        yield op.plain_error(f"`{kind}` reduction operation is not compatible with type '{type}'")


@invariant("gpu.all_reduce", late=True)
def combines_by_kind_or_by_body(op: Op) -> Problems:
    body, type = op.region(), op.type("result")
    if body.is_empty != op.has("op"):
        yield op.plain_error("expected either an op attribute or a non-empty body")
    if body.is_empty:
        yield from _verify_reduction(op)
        return
    if len(body.arguments) != 2:
        yield op.plain_error("expected two region arguments")
    if body.argument_types != [type, type]:
        yield op.plain_error("incorrect region argument type")
    yields = [last for last in terminators(body) if last.is_a("gpu.yield")]
    for last in yields:
        if len(last.operands) != 1:
            yield op.plain_error("expected one gpu.yield operand", note=(last, "the yield"))
        if last.operand_types != [type]:
            yield op.plain_error("incorrect gpu.yield type", note=(last, "the yield"))
    if not yields:
        yield op.plain_error("expected gpu.yield op in region")


@invariant("gpu.subgroup_reduce")
def reduces_whole_clusters(op: Op) -> Problems:
    yield from _verify_reduction(op)
    if op.has("cluster_size") and (size := op.integer("cluster_size") % 2**32).bit_count() != 1:
        yield op.error(f"cluster size {size} is not a power of two")
    stride = op.integer("cluster_stride") % 2**32
    if op.release >= 20 and stride != 1 and not op.has("cluster_size"):
        yield op.error("cluster stride can only be specified if cluster size is specified")
    if stride.bit_count() != 1:
        yield op.error(f"cluster stride {stride} is not a power of two")


@invariant("gpu.rotate")
def offset_is_within_the_width(op: Op) -> Problems:
    if op.integer("offset") >= (width := op.integer("width")):
        yield op.error(f"offset must be in the range [0, {width})")


@invariant("gpu.subgroup_broadcast")
def lane_goes_with_specific_lane(op: Op) -> Problems:
    is_specific = op.enum("broadcast_type") == "specific_lane"
    if is_specific != bool(op.types("lane")):
        yield op.error(f"lane {'must' if is_specific else 'can only'} be specified for `specific_lane` broadcast")


@syntax("gpu.warp_execute_on_lane_0", usage="(%lane)[warp size] args(%a, … : types)? (-> types)? {region} {…}?")
def parse_warp_execute(op: OpParser) -> None:
    parse_enclosed_operand(op, "laneid")
    op.expect("[")
    op.attributes["warp_size"] = IntegerAttr(op.integer())
    op.expect("]")
    if op.accept("args"):
        parse_operands_and_types(op, "args")
    op.results(op.optional_arrow_types())
    op.region()
    op.optional_attributes()


@invariant("gpu.warp_execute_on_lane_0")
def distributes_its_arguments_and_results(op: Op) -> Problems:
    body, given = op.region(), op.types("args")
    if len(given) != len(body.arguments):
        yield op.error("expected same number op arguments and block arguments.")
    last = body.terminator
    if last is None or not last.is_a("gpu.yield"):
        return
    if len(last.operands) != len(op.result_types):
        yield op.error("expected same number of yield operands and return values.", note=(last, "the yield"))
    for whole, share in zip(body.argument_types + last.operand_types, given + op.result_types):
        if whole != share:
            yield from _verify_share(op, whole, share)


def _verify_share(op: Op, whole: Type, share: Type) -> Problems:
    """Each lane of the warp holds one share of the whole vector."""
    if is_foreign(whole) or is_foreign(share):
        raise Undecided
    if not isinstance(whole, VectorType) or not isinstance(share, VectorType):
        yield op.error("expected vector type for distributed operands.")
        return
    if whole.rank != share.rank or whole.element_type != share.element_type:
        yield op.error("expected distributed vectors to have same rank and element type.")
    for position, (extent, part) in enumerate(zip(whole.shape, share.shape)):
        if extent % part:
            message = f"expected expanded vector dimension #{position} ({extent}) to be a multipler"
            yield op.error(f"{message} of the distributed vector dimension ({part})")
    if whole.num_elements != share.num_elements * (lanes := op.integer("warp_size")):
        yield op.error(f"incompatible distribution dimensions from '{whole}' to '{share}' with warp size = {lanes}")
