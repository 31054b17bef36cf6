"""The syntax of the structured ops, which all have `ins` and `outs`."""

from __future__ import annotations

from contextlib import suppress

from ...api import (
    I64,
    AffineMap,
    ArrayAttr,
    Attribute,
    Code,
    DenseArrayAttr,
    DictionaryAttr,
    OpParser,
    RankedTensorType,
    RankedType,
    Release,
    ShapedType,
    Span,
    StringAttr,
    Type,
    Undecided,
    expect,
    is_named,
    make_attribute,
    syntax,
)
from ..shared.parsing import nonempty_list, require_a_type_each
from .bodies import Body, Unbuildable, function_of, operand_count
from .implied import ImpliedBlock
from .named import NAMED

_OPERANDS = "{…}? ins(%inputs : types) outs(%outputs : types)"
_NAMED = f"{_OPERANDS} {{…}}? (-> types)?"
_MAPS = "indexing_maps = [maps]"


def _parse_operands(op: OpParser) -> tuple[list[Type], list[Type]]:
    """The types of the inputs and of the outputs."""
    has_properties = op.accept("<")
    if has_properties:
        op.attributes.update(op.attribute_of(DictionaryAttr).entries)
        op.expect(">")
    start, attributes = op.span, op.optional_dictionary()
    repeated = attributes.keys() & op.attributes.keys()
    op.attributes.update(attributes)
    repeated |= op.attributes.keys() & op.definition.inherent & {"operandSegmentSizes"}
    if repeated and not has_properties:
        op.fail(f"attribute '{min(repeated)}' occurs more than once in the attribute list", op.name_span)
    inputs, outputs = (part.name for part in op.definition.operands)
    places = {inputs: _parse_clause(op, "ins", inputs), outputs: _parse_clause(op, "outs", outputs)}
    for name, place in places.items():
        require_a_type_each(op, op.operand_groups[name], op.types_of(name), place)
    for name, part in sorted(op.definition.attributes.items()):
        with suppress(Undecided):
            if name in op.attributes and not has_properties and not part.constraint.admits(op.attributes[name]):
                message = f"attribute '{name}' failed to satisfy constraint: {part.constraint.label}"
                op.fail(f"'{op.definition.name}' op {message}", start, Code.CONSTRAINT)
    return op.types_of(inputs), op.types_of(outputs)


def _parse_clause(op: OpParser, keyword: str, name: str) -> Span:
    """Gives the place of the operands. The compiler counts their types only once both clauses are read."""
    if not op.accept(keyword):
        op.set_operands(name, [], [])
        return op.span
    op.expect("(")
    start, uses, types = op.span, op.uses(), op.colon_types()
    op.expect(")")
    op.set_operands(name, uses, types)
    return start


# Named ops


def parse_named(op: OpParser) -> None:
    start, name = op.span, op.definition.name
    inputs, outputs = _parse_operands(op)
    op.optional_attributes()
    op.results(op.optional_arrow_types())
    wanted, found = operand_count(function_of(name, op.attributes)), len(inputs + outputs)
    if found != wanted:
        op.fail(f"[parseNamedStructuredOpRegion] ods-gen generated region expects {wanted} args, got {found}")
    try:
        text = Body(name, op.attributes, inputs + outputs).text
    except Unbuildable as error:
        if op.release >= 22 or (op.release == 21 and "unsigned" not in name):
            op.fail(str(error), start, Code.INVARIANT)
        text = None
    except Undecided:
        text = None
    op.implied_region(op.definition.regions[0].name, text)


syntax(*NAMED, usage=_NAMED)(parse_named)


@syntax("linalg.elemwise_unary", "linalg.elemwise_binary", usage=_NAMED)
def parse_bygone(op: OpParser) -> None:
    """Only older releases have these."""
    _parse_operands(op)
    op.optional_attributes()
    op.results(op.optional_arrow_types())
    op.implied_region(op.definition.regions[0].name, None)


@syntax("linalg.matmul", usage=f"({_MAPS})? {_NAMED}")
def parse_matmul(op: OpParser) -> None:
    op.attributes["indexing_maps"] = _optional_map_array(op) or _default_maps(op)
    parse_named(op)


@syntax("linalg.batch_matmul", "linalg.batch_reduce_matmul", usage=f"({_MAPS})? {_NAMED}")
def parse_batch_matmul(op: OpParser) -> None:
    op.attributes["indexing_maps"] = _optional_map_list(op) or _default_maps(op)
    parse_named(op)


@syntax("linalg.contract", usage=f"{_MAPS} {_NAMED}")
def parse_contract(op: OpParser) -> None:
    op.attributes["indexing_maps"] = _optional_map_array(op) or op.fail("expected 'indexing_maps' attribute")
    parse_named(op)


@syntax("linalg.elementwise", usage=f"kind = #linalg.elementwise_kind<…> ({_MAPS})? {_NAMED}")
def parse_elementwise(op: OpParser) -> None:
    if op.release is Release.MAIN and op.at("<"):
        kind = op.stripped("#linalg.elementwise_kind")
    else:
        op.expect("kind")
        op.expect("=")
        kind = op.attribute()
    op.attributes["kind"] = kind
    if not is_named(kind, "linalg.elementwise_kind"):
        op.fail("expected ElementwiseKind attribute")
    maps = _optional_map_list(op)
    parse_named(op)
    if maps is None:
        types = op.types_of("inputs") + op.types_of("outputs")
        if not op.is_instance(types[-1], "ShapedType"):
            op.fail("return type needs to be shaped type")
        maps = ArrayAttr((AffineMap.identity(expect(types[-1], RankedType).rank),) * len(types))
    op.attributes["indexing_maps"] = maps


def _default_maps(op: OpParser) -> ArrayAttr:
    return ArrayAttr(tuple(NAMED[op.definition.name].maps()))


def _optional_map_array(op: OpParser) -> ArrayAttr | None:
    """An attribute, which may be an alias."""
    if not op.accept("indexing_maps"):
        return None
    op.expect("=")
    maps = op.attribute_of(ArrayAttr)
    if not all(isinstance(element, AffineMap) for element in maps.elements):
        op.fail("element of indexing_maps array is not an affine_map")
    return maps


def _optional_map_list(op: OpParser) -> ArrayAttr | None:
    """One or more maps in brackets."""

    def map() -> Attribute:
        attribute = op.attribute()
        return attribute if isinstance(attribute, AffineMap) else op.fail("expected affine map attribute")

    if not op.accept("indexing_maps"):
        return None
    op.expect("=")
    return ArrayAttr(tuple(nonempty_list(op, "[", map)))


# Ops with a body of the user's. Despite their trait, they imply no terminator.


@syntax(
    "linalg.generic",
    usage="{indexing_maps = […], iterator_types = […]} ins(%inputs : types) outs(%outputs : types) "
    "(attrs = {…})? {body} (-> types)?",
)
def parse_generic(op: OpParser) -> None:
    start = op.span
    op.attributes.update(op.attribute_of(DictionaryAttr).entries)
    iterators = op.attributes.get("iterator_types")
    if not isinstance(iterators, ArrayAttr):
        op.fail('expected "iterator_types" array attribute', start)
    op.attributes["iterator_types"] = ArrayAttr(tuple(_iterator_type(op, each) for each in iterators.elements))
    _parse_operands(op)
    if op.accept("attrs"):
        op.expect("=")
        op.optional_attributes()
    op.region(terminator="")
    op.results(op.optional_arrow_types())


def _iterator_type(op: OpParser, name: Attribute) -> Attribute:
    if not isinstance(name, StringAttr):
        return name
    if name.value not in ("parallel", "reduction"):
        op.fail(f"unexpected iterator_type ({name.value})")
    return make_attribute("linalg.iterator_type", value=name.value)


@syntax("linalg.map", usage=f"{_OPERANDS} {{…}}? (%element: type, …) {{body}} | {{ op.name }} {_OPERANDS} {{…}}?")
@syntax(
    "linalg.reduce",
    usage=f"{_OPERANDS} dimensions = […] {{…}}? (%element: type, …) {{body}} "
    f"| {{ op.name }} {_OPERANDS} dimensions = […] {{…}}?",
)
def parse_map_or_reduce(op: OpParser) -> None:
    payload, attributes = None, {}
    if op.accept("{"):
        payload = op.optional_keyword() or op.reject("expected bare identifier or keyword")
        attributes = op.optional_dictionary()
        op.expect("}")
    types = _parse_with_implied_results(op)
    if payload is None:
        op.region(op.arguments(has_type=True, has_attributes=True), terminator="")
        return
    region = op.definition.regions[0].name
    if not types or not all(isinstance(type, ShapedType) for type in types):
        op.implied_region(region)
        return
    block = ImpliedBlock(types)
    operands = block.inputs if op.definition.name == "linalg.map" else [block.output, *block.inputs]
    block.result = block.add(payload, operands, block.output.type, attributes)
    op.implied_region(region, block.text)
    with suppress(Undecided):
        for flaw in block.flaws(op):
            op.reject(flaw, op.name_span, Code.CONSTRAINT)


@syntax("linalg.broadcast", usage=f"{_OPERANDS} dimensions = […] {{…}}?")
@syntax("linalg.transpose", usage=f"{_OPERANDS} permutation = […] {{…}}?")
def parse_rearrangement(op: OpParser) -> None:
    types = _parse_with_implied_results(op)
    op.implied_region("region", ImpliedBlock(types).text if types else None)


def _parse_with_implied_results(op: OpParser) -> list[Type]:
    """The operands, and the list of dimensions if the op has one. Gives the operands' types."""
    inputs, outputs = _parse_operands(op)
    op.results([type for type in outputs if isinstance(type, RankedTensorType)])
    for name in op.definition.attributes:
        op.expect(name)
        op.expect("=")
        op.attributes[name] = DenseArrayAttr(I64, tuple(op.delimited("[", op.integer)))
    op.optional_attributes()
    return inputs + outputs


@syntax("linalg.yield", usage="%values {…}? (: types)?")
def parse_yield(op: OpParser) -> None:
    values = op.operands("values")
    op.optional_attributes()
    op.set_types("values", op.colon_types() if values else [])
