"""Transforms of structured ops: tiling, packing, padding and the like."""

from __future__ import annotations

from ...api import (
    DYNAMIC,
    I64,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    closed_classes,
    directive,
    integers_of,
    invariant,
    joined,
    syntax,
)
from ..shared.index_lists import dynamic_index_list
from ..shared.ops import optional_elements_of
from ..shared.parsing import parse_enclosed_operand
from ..shared.shapes import is_permutation

_MATERIALIZE = "bufferization.materialize_in_destination"

closed_classes("DeviceMappingAttrInterface", "DeviceMaskingAttrInterface")


# Tiling


@directive("transform", "MultitileSizesTypes", "ContinuousTileSizeTypes")
def one_type_for_all_results(op: OpParser, target: str, *results: str) -> None:
    """`(type) -> type`"""
    start, type = op.span, op.function_type()
    if len(type.inputs) != 1 or len(type.results) != 1:
        op.fail("expects a trailing functional type with one argument and one result", op.since(start))
    op.set_types(target, type.inputs)
    for name in results:
        op.set_types(name, type.results)


@invariant("transform.structured.multitile_sizes", "transform.structured.continuous_tile_sizes")
def results_have_one_type(op: Op) -> Problems:
    if any(type != op.result_types[0] for type in op.result_types):
        yield op.error("expects all results type to be the same")


@syntax("transform.structured.split", usage="%target after (size | %sizes) {…}? : type (, type)?")
def parse_split(op: OpParser) -> None:
    op.operand("target")
    op.expect("after")
    sizes = op.optional_use()
    op.attributes["static_chunk_sizes"] = IntegerAttr(DYNAMIC if sizes else op.integer())
    op.optional_attributes()
    type = op.colon_type()
    op.set_types("target", type)
    op.results([type])
    if sizes:
        op.expect(",")
        op.set_operands("dynamic_chunk_sizes", [sizes], op.type())


@invariant("transform.structured.split")
def has_one_split_point(op: Op) -> Problems:
    if (op.integer("static_chunk_sizes") == DYNAMIC) != bool(op.types("dynamic_chunk_sizes")):
        yield op.error("expects either a dynamic or a static split point to be provided")


@invariant("transform.structured.tile_using_for")
def gives_a_loop_for_each_size(op: Op) -> Problems:
    sizes, scalable, loops = op.integers("static_sizes"), op.integers("scalable_sizes"), len(op.types("loops"))
    if len(sizes) != len(scalable):
        yield op.error(f"expected same number of sizes ({len(sizes)}) and scalable sizes ({len(scalable)})")
    if (tiled := len(sizes) - sizes.count(0)) != loops:
        yield op.error(f"expected number of loops to tile ({tiled}) to match number of `loops` results ({loops})")


@directive("transform", "PackedOrDynamicIndexList")
def packed_or_listed(op: OpParser, packed: str, values: str, constants: str) -> None:
    """`*(%all)` or `[%one, 4]`"""
    if not op.accept("*"):
        dynamic_index_list(op, values, constants)
        return
    parse_enclosed_operand(op, packed)
    op.attributes[constants] = DenseArrayAttr(I64, ())


@invariant("transform.structured.tile_using_forall")
def has_threads_or_sizes(op: Op) -> Problems:
    ways = {
        name: bool(op.integers(f"static_{name}")) + len(op.types(f"packed_{name}"))
        for name in ("num_threads", "tile_sizes")
    }
    for name, count in ways.items():
        if count > 1:
            yield op.error(f"{name} and packed_{name} are mutually exclusive")
    if not any(ways.values()):
        yield op.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


@invariant("transform.structured.fuse")
def interchanges_and_gives_its_loops(op: Op) -> Problems:
    sizes, order = op.integers("static_tile_sizes"), op.integers("static_tile_interchange")
    if len(order) > len(sizes):
        yield op.error(f"interchange length exceeds iteration space dimensions ({len(sizes)}), found {len(order)}")
    constants = [loop for loop in order if loop != DYNAMIC]
    for position, loop in enumerate(constants):
        if not 0 <= loop < len(sizes):
            yield op.error(f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}")
        if loop in constants[:position]:
            yield op.error(f"found duplicate interchange value: {loop}")
    loops = 1 if op.flag("use_forall") else len(sizes) - sizes.count(0)
    if loops != len(op.types("loops")):
        yield op.error(f"expects {loops} loop results")


@invariant("transform.structured.interchange")
def permutes_the_iterators(op: Op) -> Problems:
    if not is_permutation(order := op.integers("iterator_interchange")):
        yield op.error(f"expects iterator_interchange to be a permutation, found {joined(order)}")


@invariant("transform.structured.vectorize")
def has_a_flag_for_each_size(op: Op) -> Problems:
    sizes, scalable = len(op.integers("static_vector_sizes")), len(op.integers("scalable_sizes"))
    if sizes != scalable:
        yield op.error(f"expected same number of vector sizes ({sizes}) and scalable sizes ({scalable})")


# Packing and padding


@invariant("transform.structured.pack_greedily")
def packs_or_pads_each_dimension(op: Op) -> Problems:
    # These have defaults, but empty ones, which their own constraint rejects.
    for name in ("static_matmul_packed_sizes", "matmul_inner_dims_order"):
        if not op.has(name):
            yield op.error(
                f"attribute '{name}' failed to satisfy constraint: {op.definition.attributes[name].constraint.label}"
            )
    if not is_permutation(op.integers("matmul_inner_dims_order")):
        yield op.error('"matmul_inner_dims_order" is not a valid permutation')
    sizes, multiples = op.integers("static_matmul_packed_sizes"), op.integers("matmul_padded_sizes_next_multiple_of")
    if any(size and multiple for size, multiple in zip(sizes, multiples)):
        message = "at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero"
        yield op.error(f"{message} for the matmul strategy")


@invariant("transform.structured.pack_transpose")
def permutes_something(op: Op) -> Problems:
    for name in ("inner_perm", "outer_perm"):
        if op.release >= 21 and not is_permutation(op.integers(name)):
            yield op.error(f'"{name}" is not a valid permutation')
    if not op.integers("inner_perm") and not op.integers("outer_perm"):
        yield op.error(' at least one of "inner_perm" or "outer_perm" must be specified')


@invariant("transform.structured.pad")
def has_sound_options(op: Op) -> Problems:
    dimensions, multiples = op.integers("padding_dimensions"), op.integers("static_pad_to_multiple_of")
    if op.release >= 20 and not set(op.integers("nofold_flags")) <= {0, 1}:
        yield op.error(f"expects nofold_flags to contain booleans (0/1), found {op.attributes['nofold_flags']}")
    if any(dimension < 0 for dimension in dimensions):
        yield op.error(f"expects padding_dimensions to contain positive integers, found [{joined(dimensions)}]")
    if multiples and len(multiples) != len(dimensions):
        yield op.error("expects as many multiples as padding_dimensions")
    for order in optional_elements_of(op, "transpose_paddings", Attribute):
        if not is_permutation(integers_of(order)):
            yield op.error(f"expects transpose_paddings to be a permutation, found {order}")
    if op.has("copy_back_op") and op.string("copy_back_op") not in (_MATERIALIZE, "linalg.copy", "none"):
        yield op.error("invalid copy_back_op")


@invariant("transform.structured.hoist_pad", "transform.structured.hoist_pad.build_packing_loop_nest")
def transposes_by_a_permutation(op: Op) -> Problems:
    if not is_permutation(order := op.integers("transpose")):
        yield op.error(f"expects transpose to be a permutation, found {joined(order)}")


# Replacing


@invariant("transform.structured.bufferize_to_allocation")
def copies_and_allocates_with_known_ops(op: Op) -> Problems:
    if op.string("memcpy_op") not in (_MATERIALIZE, "memref.copy", "linalg.copy"):
        yield op.error("unsupported memcpy op")
    if op.string("alloc_op") not in ("memref.alloc", "memref.alloca"):
        yield op.error("unsupported alloc op")


@invariant("transform.structured.replace")
def holds_one_self_contained_op(op: Op) -> Problems:
    children = op.region().ops
    if len(children) != 1:
        yield op.error("expected one operation in block")
    replacement = children[0]
    if replacement.operands:
        yield replacement.error("expected replacement without operands")
    if replacement.regions and not replacement.has_trait("IsIsolatedFromAbove"):
        yield replacement.error("expect op that is isolated from above")
