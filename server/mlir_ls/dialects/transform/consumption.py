"""Which handles an op consumes. A consumed handle is stale afterwards, so a script must account for each."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress

from ...api import ArrayAttr, DictionaryAttr, Op, Region, SymbolRefAttr, Undecided, Value, expect
from .bodies import nested_ops

CONSUMED, READONLY = "transform.consumed", "transform.readonly"

# These consume their first operand and only read the rest, whatever their traits say.
_CONSUME_FIRST = frozenset(
    f"transform.{mnemonic}"
    for mnemonic in (
        "affine.simplify_bounded_affine_ops",
        "affine.simplify_min_max_affine_ops",
        "alternatives",
        "apply_conversion_patterns",
        "apply_registered_pass",
        "foreach_match",
        "func.deduplicate_func_args",
        "func.replace_func_signature",
        "loop.promote_if_one_iteration",
        "memref.alloca_to_global",
        "nvgpu.create_async_groups",
        "structured.bufferize_to_allocation",
        "structured.fuse",
        "structured.fuse_into_containing_op",
        "structured.pack",
        "structured.pack_greedily",
        "structured.pad",
        "structured.pad_tiling_interface",
        "structured.replace",
        "structured.split",
        "structured.tile_using_for",
        "structured.tile_using_forall",
        "structured.vectorize",
        "xegpu.set_desc_layout",
    )
)


def argument_marks(sequence: Op, position: int) -> set[str]:
    """The names of the attributes on an argument of a named sequence."""
    array = sequence.optional_attribute("arg_attrs", ArrayAttr)
    if array is None or position >= len(array.elements):
        return set()
    return {name for name, _ in expect(array.elements[position], DictionaryAttr).entries}


def consumed_operands(op: Op) -> list[Value]:
    """Those that it is known to consume: none, for an op that a project adds."""
    with suppress(Undecided):
        if op.is_a("transform.include"):
            callee = op.lookup_as(op.attribute("target", SymbolRefAttr), "transform.named_sequence")
            return [each for i, each in enumerate(op.operands) if callee and CONSUMED in argument_marks(callee, i)]
        if op.is_a("transform.foreach", "transform.sequence", "transform.with_pdl_patterns"):
            consumed = consumed_arguments(op.region())
            return [each for position, each in enumerate(op.operands) if position in consumed]
        if op.name in _CONSUME_FIRST:
            return [] if op.has("preserve_handles") or op.has("bufferize_destination_only") else op.operands[:1]
        if op.has_trait("FunctionalStyleTransformOpTrait") and op.definition.dialect.is_upstream:
            return [] if op.is_a("transform.split_handle") else op.operands  # It only reads, despite the trait.
    return []


def consumed_arguments(body: Region) -> set[int]:
    """The positions of the arguments that ops directly in the body consume."""
    consumed = {value for op in body.ops for value in consumed_operands(op)}
    return {position for position, argument in enumerate(body.arguments) if argument in consumed}


def potential_consumers(owner: Op) -> dict[Value, list[Op]]:
    """For each value, an op for each use that may consume it. Any use by an op that is no transform may."""
    consumers: dict[Value, list[Op]] = defaultdict(list)
    for op in nested_ops(owner):
        with suppress(Undecided):
            consumed = consumed_operands(op) if op.has_trait("TransformOpInterface") else op.operands
            for operand in op.operands:
                if operand in consumed:
                    consumers[operand].append(op)
    return consumers
