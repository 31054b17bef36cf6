"""What holds for every structured op: a nest of loops around a body, with a map for each operand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...api import (
    AffineMap,
    ArrayAttr,
    BaseMemRefType,
    Dim,
    MemRefType,
    Op,
    Problems,
    RankedTensorType,
    ShapedType,
    TensorType,
    Type,
    Undecided,
    VectorType,
    element_of,
    invariant,
    is_foreign,
    release,
)
from ..shared.destinations import destinations
from ..shared.indexing_maps import maps_in, verify_indexing_maps
from .bodies import Body
from .implied import scalar_of
from .named import NAMED

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


class Nest(NamedTuple):
    loop_count: int
    maps: list[AffineMap]


def shape_of(type: Type) -> tuple[int, ...]:
    """A vector counts as a scalar."""
    if isinstance(type, MemRefType | RankedTensorType):
        return type.shape
    if is_foreign(type) or (isinstance(type, ShapedType) and not isinstance(type, VectorType)):
        raise Undecided
    return ()


def nest_of(op: Op) -> Nest:
    if op.is_a("linalg.generic"):
        return Nest(len(op.attribute("iterator_types", ArrayAttr).elements), maps_in(op))
    if op.is_a("linalg.contract"):
        maps = maps_in(op)
        return Nest(maps[-1].dims if maps else 0, maps)
    named = NAMED.get(op.name)
    if named and named.loops:
        return Nest(len(named.loops), _named_maps(op))
    ranks, outputs = [len(shape_of(type)) for type in op.operand_types], destinations(op)
    if not outputs:
        raise Undecided
    rank = ranks[0] if op.is_a("linalg.reduce", "linalg.map") else ranks[min(outputs)]
    identity = AffineMap.identity(rank)
    if op.is_a("linalg.elementwise"):
        return Nest(rank, maps_in(op) if op.has("indexing_maps") else [])
    if op.is_a("linalg.transpose"):
        order = op.integers("permutation")
        return Nest(rank, [_picking(rank, sorted(range(len(order)), key=order.__getitem__)), identity])
    if op.is_a("linalg.reduce", "linalg.broadcast"):
        kept = _picking(rank, [loop for loop in range(rank) if loop not in op.integers("dimensions")])
        is_reduce = op.is_a("linalg.reduce")
        return Nest(rank, [identity] * len(outputs) + [kept] * len(outputs) if is_reduce else [kept, identity])
    return Nest(rank, [identity if each else _picking(rank, []) for each in ranks])


def _picking(loop_count: int, loops: Sequence[int]) -> AffineMap:
    return AffineMap(loop_count, 0, tuple(map(Dim, loops)))


def _named_maps(op: Op) -> list[AffineMap]:
    named, own_attributes = NAMED[op.name], op.definition.attributes
    if "indexing_maps" in own_attributes:
        return maps_in(op) if op.has("indexing_maps") else named.maps()
    if op.has(MEMOIZED_MAPS):
        return maps_in(op, MEMOIZED_MAPS)
    if "strides" not in own_attributes:
        return named.maps()
    strides, dilations = op.integers("strides"), op.integers("dilations")
    if not len(strides) == len(dilations) == len(own_attributes["strides"].default):
        raise Undecided
    return named.maps(strides, dilations)


@invariant("LinalgOp", late=True)
def implied_body_is_sound(op: Op) -> Problems:
    """The compiler gives these errors no place, as they are in ops that the text does not have."""
    if not (op.name in NAMED or op.is_a("linalg.contract", "linalg.elementwise")) or not op.region().is_implied:
        return
    body = Body(op.name, op.attributes, op.operand_types)
    for flaw in body.flaws(op):
        yield op.plain_error(f"{flaw}, in the body that '{op.name}' builds")
    yield from verify_yield(op, [body.result.type], op)


@invariant("LinalgOp", late=True)
def loops_fit_the_operands(op: Op) -> Problems:
    types = op.operand_types
    shapes = [shape_of(type) for type in types]
    has_tensors, has_buffers = (any(isinstance(type, kind) for type in types) for kind in (TensorType, BaseMemRefType))
    if types and has_tensors == has_buffers:
        yield op.error("expected to have pure tensor or buffer semantics")
    loop_count, maps = nest_of(op)
    yield from verify_indexing_maps(op, maps, shapes)
    for position, map in enumerate(maps):
        if map.dims != loop_count:
            yield op.error(
                f"expected indexing_map #{position} to have {loop_count} dim(s) to match the number of loops"
            )


@invariant("LinalgOp", late=True)
def body_takes_an_element_of_each_operand(op: Op) -> Problems:
    body, operands = op.region(), op.operands
    if body.block_count != 1:
        yield op.error("expects to have 1 region with 1 block")
    if op.release >= 22 and len(body.arguments) != len(operands):
        yield op.error(
            "expected as many non-induction variable region arguments as the number of input/output operands"
        )
    for position, (argument, operand) in enumerate(zip(body.arguments, operands)):
        if argument.type != scalar_of(operand.type):
            message = f"expected type of bb argument #{position} ('{argument.type}') to match element or self type of"
            message += f" the corresponding operand ('{scalar_of(operand.type)}')"
            yield op.error(message, operand, (argument, "the argument"))


def verify_yield(at: Op, yielded: Sequence[Type], owner: Op) -> Problems:
    """`at` is the yield, or the owner if that builds its own body."""
    outputs, prefix = destinations(owner).values(), "'linalg.yield' op"
    if len(yielded) != len(outputs):
        message = f"expected number of yield values ({len(yielded)}) to match the number of inits / outs operands"
        yield at.plain_error(f"{prefix} {message} of the enclosing LinalgOp ({len(outputs)})")
    for number, (found, output) in enumerate(zip(yielded, outputs), 1):
        if (release() >= 22 or at is not owner) and found != scalar_of(output.type):
            message = f"type of yield operand {number} ('{found}') doesn't match the element type of the enclosing"
            yield at.plain_error(f"{prefix} {message} linalg.generic op ('{scalar_of(output.type)}')")


@invariant("linalg.yield")
def yields_an_element_of_each_output(op: Op) -> Problems:
    if owner := op.parent:
        if len(owner.regions) != 1:
            yield op.error("expected single non-empty parent region")
        if not owner.has_trait("LinalgOp"):
            yield op.error("expected parent op with LinalgOp interface")
        yield from verify_yield(op, op.operand_types, owner)


@invariant("linalg.index")
def names_a_loop(op: Op) -> Problems:
    owner = op.parent
    if owner is None or not owner.has_trait("LinalgOp"):
        yield op.error("expected parent op with LinalgOp interface")
    elif op.integer("dim") >= (count := nest_of(owner).loop_count):
        message = f"expected dim ({op.integer('dim')}) to be lower than the number of loops ({count})"
        yield op.error(f"{message} of the enclosing LinalgOp")


@invariant("FillOpInterface")
def fills_with_one_element(op: Op) -> Problems:
    if len(op.types("inputs")) != 1 or len(op.types("outputs")) != 1:
        yield op.plain_error("expected op with 1 input and 1 output")
    value, element = op.value("inputs"), element_of(op.type("outputs"))
    if isinstance(value.type, TensorType | BaseMemRefType):
        yield op.plain_error("expected op with scalar input", value)
    if op.release >= 22 and value.type != element:
        yield op.error(f"expected fill value type ('{value.type}') to match output element type ('{element}')", value)
