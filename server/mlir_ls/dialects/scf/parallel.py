"""Parallel loops, and their reductions."""

from __future__ import annotations

from ...api import (
    I64,
    INDEX,
    Argument,
    ArrayAttr,
    DenseArrayAttr,
    Op,
    OpParser,
    Problems,
    closed_classes,
    invariant,
    is_instance,
    syntax,
)
from ..shared.index_lists import parse_index_list, verify_index_list
from ..shared.loops import parse_counters
from ..shared.parsing import give_types, require_a_type_each

_BOUNDS = {"LowerBound": "lower bound", "UpperBound": "upper bound", "Step": "step"}
closed_classes("DeviceMappingAttrInterface", "DeviceMaskingAttrInterface")


@syntax("scf.parallel", usage="(%i, …) = (%lower, …) to (%upper, …) step (%step, …) (init (…) -> types)? {body}")
def parse_parallel(op: OpParser) -> None:
    counters = parse_counters(op)
    for keyword, name in (("=", "lowerBound"), ("to", "upperBound"), ("step", "step")):
        op.expect(keyword)
        op.operands(name, "(", len(counters))
    op.set_operands("initVals", op.uses("(") if op.accept("init") else [])
    types = op.optional_arrow_types()
    op.set_types("initVals", types)
    op.results(types)
    op.region(counters)
    op.optional_attributes()


@invariant("scf.parallel")
def steps_are_positive(op: Op) -> Problems:
    steps = op.values("step")
    if not steps:
        yield op.error("needs at least one tuple element for lowerBound, upperBound and step")
    for step in steps:
        if (constant := step.constant_integer) is not None and constant <= 0:
            yield op.error("constant step operand must be positive", step)


@invariant("scf.parallel")
def reduces_to_its_results(op: Op) -> Problems:
    body, steps, results = op.region(), op.types("step"), op.result_types
    if len(body.arguments) != len(steps):
        message = f"expects the same number of induction variables: {len(body.arguments)}"
        yield op.error(f"{message} as bound and step values: {len(steps)}")
    if any(type != INDEX for type in body.argument_types):
        yield op.error("expects arguments for the induction variable to be of index type")
    reduce = body.terminator
    if reduce is None or not reduce.is_a("scf.reduce"):
        yield op.error(
            "expects body to terminate with 'scf.reduce'", note=(reduce, "terminator here") if reduce else None
        )
        return
    for noun, count in (("reductions", len(reduce.regions)), ("initial values", len(op.types("initVals")))):
        if len(results) != count:
            yield op.error(f"expects number of results: {len(results)} to be the same as number of {noun}: {count}")
    for n, (found, wanted) in enumerate(zip(reduce.operand_types, results)):
        if found != wanted:
            message = f"expects type of {n}-th reduction operand: '{found}' to be the same as the {n}-th result type"
            yield reduce.error(f"{message}: '{wanted}'")


@invariant("scf.reduce", late=True)
def has_a_region_for_each_operand(op: Op) -> Problems:
    regions, types = op.regions, op.operand_types
    if op.release >= 22 and len(regions) != len(types):
        message = f"expects number of reduction regions: {len(regions)}"
        yield op.error(f"{message} to be the same as number of reduction operands: {len(types)}")
    for n, (region, type) in enumerate(zip(regions, types)):
        if region.argument_types != [type, type]:
            yield op.error(f"expected two block arguments with type '{type}' in the {n}-th reduction region")
        if not (region.terminator and region.terminator.is_a("scf.reduce.return")):
            yield op.error("reduction bodies must be terminated with an 'scf.reduce.return' op")


@invariant("scf.reduce.return")
def has_the_type_being_reduced(op: Op) -> Problems:
    for wanted in op.block.argument_types[:1]:
        if op.type("result") != wanted:
            yield op.error(f"must have type '{wanted}' (the type of the reduction inputs)")


@syntax("scf.forall", usage="(%i, …) (in (upper, …) | = (…) to (…) step (…)) (shared_outs(…) -> types)? {body}")
def parse_forall(op: OpParser) -> None:
    def bounds(name: str) -> None:
        parsed = parse_index_list(op, "(")
        op.set_operands(f"dynamic{name}", parsed.uses)
        op.attributes[f"static{name}"] = DenseArrayAttr(I64, parsed.constants)

    counters = parse_counters(op)
    if op.accept("in"):
        bounds("UpperBound")
        op.attributes["staticLowerBound"] = DenseArrayAttr(I64, (0,) * len(counters))
        op.attributes["staticStep"] = DenseArrayAttr(I64, (1,) * len(counters))
    else:
        for keyword, name in zip(("=", "to", "step"), _BOUNDS):
            op.expect(keyword)
            bounds(name)
    outputs: list[Argument] = []
    if op.accept("shared_outs"):
        start = op.span
        outputs, uses = op.assignments()
        types = op.optional_arrow_types()
        op.set_operands("outputs", uses, types)
        op.results(types)
        require_a_type_each(op, uses, types, start)
        give_types(outputs, types)
    op.region(counters + outputs)
    op.optional_attributes()


@invariant("scf.forall")
def has_an_argument_for_each_loop_and_output(op: Op) -> Problems:
    rank, outputs, arguments = len(op.integers("staticLowerBound")), op.types("outputs"), op.region().argument_types
    if len(op.result_types) != len(outputs):
        yield op.error(f"produces {len(op.result_types)} results, but has only {len(outputs)} outputs")
    if len(arguments) != rank + len(outputs):
        yield op.error(f"region expects {rank} arguments")
    for n, type in enumerate(arguments[:rank]):
        if type != INDEX:
            yield op.error(f"expects {n}-th block argument to be an index")
    for n, (argument, output) in enumerate(zip(arguments[rank:], outputs)):
        if argument != output:
            yield op.error(f"type mismatch between {n}-th output and corresponding block argument")
    for name, noun in _BOUNDS.items():
        yield from verify_index_list(op, noun, rank, op.integers(f"static{name}"), len(op.types(f"dynamic{name}")))
    mapping = op.optional_attribute("mapping", ArrayAttr)
    if mapping and mapping.elements:
        masks = [each for each in mapping.elements if is_instance(each, "DeviceMaskingAttrInterface")]
        if len(mapping.elements) - len(masks) != rank:
            yield op.error("mapping attribute size must match op rank")
        if len(masks) > 1:
            yield op.error('"mapping" supports at most one device masking attribute')


@syntax("scf.forall.in_parallel", usage="{inserts}")
def parse_in_parallel(op: OpParser) -> None:
    op.region().always_has_block = True
    op.optional_attributes()


@invariant("scf.forall.in_parallel")
def only_inserts_into_outputs(op: Op) -> Problems:
    forall = op.parent
    if forall is None:
        return
    outputs = forall.region().arguments[len(forall.integers("staticLowerBound")) :]
    for insert in op.region().ops:
        if op.release < 22 and not insert.is_a("tensor.parallel_insert_slice"):
            yield op.error("expected only tensor.parallel_insert_slice ops")
        if op.release >= 22 and not insert.has_trait("ParallelCombiningOpInterface"):
            yield op.error("expected only ParallelCombiningOpInterface ops")
        if "dest" in insert.definition.parts and insert.value("dest") not in outputs:
            yield insert.error("may only insert into an output block argument", insert.value("dest"))
