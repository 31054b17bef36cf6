"""The transforms that the affine, bufferization, func, gpu and irdl extensions add."""

from __future__ import annotations

from ...api import Op, Problems, invariant
from .bodies import verify_children


@invariant("transform.affine.simplify_bounded_affine_ops")
def bounds_each_value(op: Op) -> Problems:
    wanted = len(op.types("bounded_values"))
    for side in ("lower", "upper"):
        if (found := len(op.integers(f"{side}_bounds"))) != wanted:
            yield op.error(f"incorrect number of {side} bounds, expected {wanted} but found {found}")


@invariant("transform.bufferization.one_shot_bufferize")
def has_sound_options(op: Op) -> Problems:
    if op.string("memcpy_op") not in ("memref.copy", "linalg.copy"):
        yield op.error("unsupported memcpy op")
    for name in ("print_conflicts", "dump_alias_sets"):
        if op.flag(name) and not op.flag("test_analysis_only"):
            yield op.error(f"'{name}' requires 'test_analysis_only'")


@invariant("transform.func.cast_and_call")
def calls_one_function(op: Op) -> Problems:
    yield from verify_children(op, op.region().ops, "TypeConverterBuilderOpInterface")
    if not op.types("function") and not op.has("function_name"):
        yield op.error("expected a function handle or name to call")
    if op.types("function") and op.has("function_name"):
        yield op.error("function handle and name are mutually exclusive")


@invariant("transform.gpu.map_forall_to_blocks")
def grid_has_three_dimensions(op: Op) -> Problems:
    if len(op.integers("grid_dims")) not in (0, 3):
        yield op.error("transform requires empty or size-3 grid_dims")


@invariant("transform.irdl.collect_matching")
def describes_one_op(op: Op) -> Problems:
    children = op.region().ops
    if len(children) != 1:
        yield op.error("expects a single operation in the body")
    if not children[0].is_a("irdl.dialect"):
        yield op.error("expects the body operation to be irdl.dialect")
    body = children[0].region()
    if body.is_implied or sum(each.is_a("irdl.operation") for each in body.ops) != 1:
        yield op.error("expects IRDL to contain exactly one operation")
