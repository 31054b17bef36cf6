"""Ops that compute indices, and the operand lists that follow a map."""

from __future__ import annotations

from ...api import DYNAMIC, INDEX, AffineMap, Op, OpParser, Problems, Use, invariant, since, syntax
from .validity import Rules


def parse_map_operands(op: OpParser) -> tuple[list[Use], list[Use]]:
    """`(%dims)[%symbols]`; the second list may be left out."""
    if op.at("["):
        op.missing("expected '(' in operand list: the dimensions' () must come first, even if empty")
    return op.uses("("), op.uses("[") if op.at("[") else []


@syntax("affine.apply", usage="#map(%dims…)[%symbols…]? {…}?")
def parse_apply(op: OpParser) -> None:
    op.attributes["map"] = map = op.attribute_of(AffineMap)
    dims, symbols = parse_map_operands(op)
    op.optional_attributes()
    if (len(dims), len(symbols)) != (map.dims, map.symbols):
        op.fail("dimension or symbol index mismatch", op.name_span)
    op.set_operands("mapOperands", dims + symbols)
    op.results([INDEX] * len(map.results))


@syntax("affine.min", "affine.max", usage="#map(%dims…)[%symbols…]? {…}?")
def parse_extremum(op: OpParser) -> None:
    op.attributes["map"] = op.attribute_of(AffineMap)
    dims, symbols = parse_map_operands(op)
    op.set_operands("operands", dims + symbols)
    op.optional_attributes()


@invariant("affine.apply", "affine.min", "affine.max")
def has_an_operand_for_each_input(op: Op) -> Problems:
    map = op.attribute("map", AffineMap)
    if len(op.operand_types) != map.inputs:
        yield op.error("operand count and affine map dimension and symbol count must match")
    if op.is_a("affine.apply") and len(map.results) != 1:
        yield op.error("mapping must produce one value")
    if op.release >= 20 and not map.results:
        yield op.error("affine map expect at least one result")


@invariant("affine.apply")
@since(21)
def symbols_are_not_dimensions(op: Op) -> Problems:
    rules = Rules(op)
    for operand in op.operands[op.attribute("map", AffineMap).dims :]:
        if not rules.is_symbol(operand) and rules.is_dim(operand):
            note = operand.definition, "defined here"
            yield op.plain_error("dimensional operand cannot be used as a symbol", operand, note)


def _verify_basis(op: Op) -> Problems:
    if op.integers("static_basis").count(DYNAMIC) != len(op.types("dynamic_basis")):
        yield op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry)"
            " -- this can only happen due to an incorrect fold/rewrite"
        )


@invariant("affine.delinearize_index")
def has_a_result_for_each_extent(op: Op) -> Problems:
    basis = op.integers("static_basis")
    if len(op.result_types) - len(basis) not in (0, 1):
        yield op.error("should return an index for each basis element and up to one extra index")
    yield from _verify_basis(op)
    if any(extent <= 0 and extent != DYNAMIC for extent in basis):
        yield op.error("no basis element may be statically non-positive")


@invariant("affine.linearize_index")
def has_an_extent_for_each_index(op: Op) -> Problems:
    if len(op.types("multi_index")) - len(op.integers("static_basis")) not in (0, 1):
        yield op.error("should be passed a basis element for each index except possibly the first")
    yield from _verify_basis(op)
