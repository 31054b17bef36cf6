"""`vector.contract`, which sums products as its indexing maps direct."""

from __future__ import annotations

from ...api import (
    I1,
    AffineExpr,
    AffineMap,
    ArrayAttr,
    Attribute,
    DialectAttr,
    DictionaryAttr,
    Dim,
    IntegerType,
    Op,
    OpParser,
    Problems,
    StringAttr,
    Undecided,
    VectorType,
    element_of,
    expect,
    invariant,
    is_signless,
    make_attribute,
    syntax,
)
from ..shared.indexing_maps import maps_in
from ..shared.ops import elements_of
from .arithmetic import can_combine, settle_kind
from .extents import Extent, extents_of, vector_of


@syntax("vector.contract", usage="{indexing_maps = […], iterator_types = […]} %lhs, %rhs, %acc : type, type into type")
def parse_contract(op: OpParser) -> None:
    start, traits = op.span, op.attribute_of(DictionaryAttr)
    op.operand("lhs")
    op.expect(",")
    op.operand("rhs")
    op.expect(",")
    op.operand("acc")
    masks = op.uses() if op.accept(",") else []
    op.optional_attributes()
    types = op.colon_types()
    op.expect("into")
    result = op.type()
    if len(types) < 2:
        op.fail("expected the types of both the lhs and the rhs", op.name_span)
    for name, type in zip(("lhs", "rhs", "acc"), (*types[:2], result)):
        op.set_types(name, type)
    op.results([result])
    for name, attribute in traits.entries:
        if name in op.attributes:
            op.fail(f"attribute '{name}' occurs more than once in the attribute list", op.name_span)
        op.attributes[name] = attribute
    iterators = op.attributes.get("iterator_types")
    if not isinstance(iterators, ArrayAttr):
        op.fail('expected "iterator_types" array attribute', start)

    def iterator_type(spelling: Attribute) -> Attribute:
        name = expect(spelling, StringAttr).value
        if name not in ("parallel", "reduction"):
            op.fail(f"unexpected iterator_type ({name})", start)
        return make_attribute("vector.iterator_type", value=name)

    op.attributes["iterator_types"] = ArrayAttr(tuple(map(iterator_type, iterators.elements)))
    settle_kind(op)
    if len(masks) == 2:
        op.reject("'vector.contract' op expected 3 operands, but found 5", op.name_span)
    if masks:
        op.fail("expected zero or exactly 2 vector mask operands", op.name_span)


def _iterators(op: Op) -> dict[AffineExpr, str]:
    types = elements_of(op, "iterator_types", DialectAttr)
    return {Dim(position): type["value"] for position, type in enumerate(types)}


def _factor_extents(op: Op) -> list[dict[AffineExpr, Extent]]:
    """For the lhs and for the rhs, the extent of each dimension that indexes it."""
    factors = (op.type_as(name, VectorType) for name in ("lhs", "rhs"))
    return [dict(zip(map.results, extents_of(type))) for map, type in zip(maps_in(op), factors)]


def contraction_mask(op: Op) -> VectorType:
    """It has the shape of the whole iteration space."""
    extents = {dim: extent for factor in _factor_extents(op) for dim, extent in factor.items()}
    if extents.keys() != _iterators(op).keys():
        raise Undecided
    return vector_of(I1, (extents[dim] for dim in _iterators(op)))


@invariant("vector.contract")
def contracts_as_its_maps_say(op: Op) -> Problems:
    element = op.type_as("lhs", VectorType).element_type
    if isinstance(element, IntegerType) and not is_signless(element):
        yield op.error("only supports signless integer types")
    yield from _verify_maps(op)
    iterators, (lhs, rhs) = _iterators(op), _factor_extents(op)
    shared = [dim for dim in lhs if dim in rhs]
    contracted = [dim for dim in shared if iterators[dim] == "reduction"]
    if not contracted:
        yield op.error("expected at least one contracting dimension pair")
    for noun, dims in (("contracting", contracted), ("batch", shared)):
        if any(lhs[dim].size != rhs[dim].size for dim in dims):
            yield op.error(f"invalid {noun} dimension map")
    yield from _verify_accumulator(op, rhs | lhs, is_scalar=len(lhs | rhs) == len(contracted))
    if not can_combine(op, element_of(op.result_types[0])):
        yield op.error("unsupported contraction type")
    if op.release >= 21 and len(lhs | rhs) != len(iterators):
        joint = AffineMap(len(iterators), 0, tuple(dim for map in maps_in(op) for dim in map.results))
        yield op.error(f"invalid indexing maps are non-invertible: ({joint.body})")


def _verify_maps(op: Op) -> Problems:
    maps, count = maps_in(op), len(_iterators(op))
    if len(maps) != 3:
        yield op.error("expected an indexing map for each vector operand")
    for number, (map, type) in enumerate(zip(maps, op.operand_types)):
        subject, rank = f"expected indexing map {number} to", type.rank if isinstance(type, VectorType) else 0
        if map.symbols:
            yield op.error(f"{subject} have no symbols")
        if map.dims != count:
            yield op.error(f"{subject} have {count} number of inputs")
        if len(map.results) != rank:
            yield op.error(f"{subject} have {rank} number of outputs")
        if not map.is_projected_permutation():
            yield op.error(f"{subject} be a projected permutation of its inputs")


def _verify_accumulator(op: Op, extents: dict[AffineExpr, Extent], is_scalar: bool) -> Problems:
    accumulator, result = op.type("acc"), op.result_types[0]
    if any(isinstance(type, VectorType) == is_scalar for type in (accumulator, result)):
        yield op.error("invalid accumulator/result vector shape")
    if not isinstance(result, VectorType):
        return
    if len(extents) != len(_iterators(op)):
        yield op.error("expected all dimensions to be either a LHS or a RHS dimension")
    wanted = result.with_shape(extents[dim].size for dim in maps_in(op)[2].results)
    if result != wanted or accumulator != wanted:
        yield op.error(f"invalid accumulator/result vector shape, expected: '{wanted}'")
