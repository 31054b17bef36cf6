"""Ops on the buffers and the sizes in which a sparse tensor is stored."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    DYNAMIC,
    INDEX,
    AffineMap,
    DialectType,
    IntegerType,
    MemRefType,
    Op,
    Problems,
    RankedTensorType,
    StridedLayoutAttr,
    Type,
    element_of,
    expect,
    invariant,
    since,
)
from ..shared.shapes import verify_inferred
from .encoding import encoding_of, is_slice, levels_of
from .levels import level_sizes, shared_coordinates_start

_LEVEL_OUT_OF_BOUNDS = "requested level is out of bounds"


def _overhead_type(tensor: Type, width: str) -> Type:
    """The type of its positions for `posWidth`, or of its coordinates for `crdWidth`."""
    bits = encoding_of(tensor)[width]
    return IntegerType(bits) if bits else INDEX


def _buffer_elements(tensor: Type) -> list[Type]:
    """The element type of each buffer, with that of the values last."""
    elements = []
    for level in levels_of(tensor):
        if level.has_positions:
            elements.append(_overhead_type(tensor, "posWidth"))
        if level.has_coordinates and not level.shares_coordinates:
            elements.append(_overhead_type(tensor, "crdWidth"))
    return [*elements, element_of(tensor)]


@invariant("sparse_tensor.assemble")
def is_given_each_buffer(op: Op) -> Problems:
    tensor = op.type_as("result", RankedTensorType)
    if not tensor.is_static:
        yield op.plain_error("the sparse-tensor must have static shape")
    yield from _verify_buffers(op, tensor, op.types("levels"), op.type("values"))


@invariant("sparse_tensor.disassemble")
def gives_back_each_buffer(op: Op) -> Problems:
    if op.type("out_values") != op.type("ret_values"):
        yield op.plain_error("output values and return value type mismatch")
    if any(given != returned for given, returned in zip(op.types("out_levels"), op.types("ret_levels"))):
        yield op.plain_error("output levels and return levels type mismatch")
    yield from _verify_buffers(op, op.type("tensor"), op.types("ret_levels"), op.type("ret_values"))


def _verify_buffers(op: Op, tensor: Type, overhead: Sequence[Type], values: Type) -> Problems:
    levels, elements = levels_of(tensor), _buffer_elements(tensor)
    shared_count = len(levels) - shared_coordinates_start(levels)
    if (
        op.release >= 20
        and shared_count
        and overhead
        and expect(overhead[-1], RankedTensorType).shape[1:] != (shared_count,)
    ):
        yield op.plain_error("input/output trailing COO level-ranks don't match")
    if len(overhead) + 1 != len(elements):
        yield op.plain_error("inconsistent number of fields between input/output")
    if list(map(element_of, (*overhead, values))) != elements:
        yield op.plain_error("input/output element-types don't match")


@invariant("sparse_tensor.positions", "sparse_tensor.coordinates")
def views_a_buffer_of_one_level(op: Op) -> Problems:
    tensor, level, noun = op.type("tensor"), op.integer("level"), op.name.partition(".")[2]
    levels, found = levels_of(tensor), element_of(op.type("result"))
    wanted = _overhead_type(tensor, "posWidth" if noun == "positions" else "crdWidth")
    if not 0 <= level < len(levels):
        yield op.plain_error(_LEVEL_OUT_OF_BOUNDS)
    if (IntegerType(found.width) if isinstance(found, IntegerType) else found) != wanted:
        yield op.plain_error(f"unexpected type for {noun}")
    yield from _verify_view(op, wanted, is_strided=noun == "coordinates" and level >= shared_coordinates_start(levels))


@invariant("sparse_tensor.coordinates_buffer")
def views_the_shared_coordinates(op: Op) -> Problems:
    levels = levels_of(op.type("tensor"))
    if shared_coordinates_start(levels) == len(levels):
        yield op.plain_error("expected sparse tensor with a COO region")
    yield from _verify_view(op, _overhead_type(op.type("tensor"), "crdWidth"))


@invariant("sparse_tensor.values")
def views_the_elements(op: Op) -> Problems:
    element = element_of(op.type("tensor"))
    if element != element_of(op.type("result")):
        yield op.plain_error("unexpected mismatch in element types")
    yield from _verify_view(op, element)


def _verify_view(op: Op, element: Type, is_strided: bool = False) -> Problems:
    """A buffer has a dimension for each batch level, and then one of unknown length."""
    tensor = op.type_as("tensor", RankedTensorType)
    batch_count = sum(level.format == "batch" for level in levels_of(tensor))
    batches = level_sizes(encoding_of(tensor)["dimToLvl"], tensor.shape)[:batch_count] if batch_count else ()
    layout = StridedLayoutAttr((DYNAMIC,), DYNAMIC) if is_strided else None
    yield from verify_inferred(op, [MemRefType(element, (*batches, DYNAMIC), layout)])


@invariant("sparse_tensor.storage_specifier.get", "sparse_tensor.storage_specifier.set")
def names_a_size_that_is_kept(op: Op) -> Problems:
    kind, encoding = op.enum("specifierKind"), op.type_as("specifier", DialectType)["encoding"]
    if kind == "val_mem_sz":
        if op.has("level"):
            yield op.plain_error("redundant level argument for querying value memory size")
        return
    if kind in ("dim_offset", "dim_stride") and not is_slice(encoding):
        yield op.plain_error("requested slice data on non-slice tensor")
    if not op.has("level"):
        yield op.plain_error("missing level argument")
    level, levels = op.integer("level"), encoding["lvlTypes"]
    if not 0 <= level < len(levels):
        yield op.plain_error(_LEVEL_OUT_OF_BOUNDS)
    if kind == "pos_mem_sz" and levels[level].format == "singleton":
        yield op.plain_error("requested position memory size on a singleton level")


@invariant("sparse_tensor.push_back")
def pushes_at_least_once(op: Op) -> Problems:
    count = op.optional_value("n")
    if count and (constant := count.constant_integer) is not None and constant < 1:
        yield op.error("n must be not less than 1", count)


@invariant("sparse_tensor.sort")
@since(20)
def has_room_for_what_it_sorts(op: Op) -> Problems:
    order = op.attribute("perm_map", AffineMap)
    if order.dims < 1:
        yield op.plain_error(f"Expected rank(perm_map) > 1, got {order.dims}")
    if not order.is_permutation:
        yield op.plain_error(f"Expected a permutation map, got {order.body}")
    count = op.value("n").constant_integer
    if count is None:
        return
    width = order.dims + (op.integer("ny") if op.has("ny") else 0)
    for name, rule, least in (("xy", "(xy) >= n * (rank(perm_map) + ny)", count * width), ("ys", "(y) >= n", count)):
        for buffer in op.values(name):
            length = buffer.type_as(MemRefType).shape[0]
            if length != DYNAMIC and length < least:
                yield op.plain_error(f"Expected dimension{rule} got {length} < {least}", buffer)
