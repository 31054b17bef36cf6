"""Ops that run the transforms in their regions."""

from __future__ import annotations

from itertools import zip_longest

from ...api import Op, OpParser, Problems, directive, invariant
from ..shared.control_flow import verify_edge
from .bodies import verify_children
from .consumption import potential_consumers
from .handles import is_handle, is_op_handle

_TOP_LEVEL = "PossibleTopLevelTransformOpTrait"


@invariant(_TOP_LEVEL)
def binds_the_root_handle(op: Op) -> Problems:
    if not op.regions:
        yield op.error("expects at least one region")
    arguments, operands = op.region().argument_types, op.operand_types
    if not arguments:
        yield op.error("expects the entry block to have at least one argument")
    if not is_op_handle(arguments[0]):
        yield op.error("expects the first entry block argument to be of type implementing TransformHandleTypeInterface")
    if operands and operands[0] != arguments[0]:
        yield op.error("expects the type of the block argument to match the type of the operand")
    if not all(map(is_handle, arguments[1:])):
        kinds = "TransformHandleTypeInterface, TransformValueHandleTypeInterface or TransformParamTypeInterface"
        yield op.error(f"expects trailing entry block arguments to be of type implementing {kinds}")
    if len(operands) != len(arguments) and (outer := op.enclosing(_TOP_LEVEL)):
        note = outer, "nested in another possible top-level op"
        yield op.error("expects operands to be provided for a nested op", note=note)


@directive("transform", "SequenceOpOperands")
def sequence_operands(op: OpParser, root: str, _root_type: str, extra: str, _extra_types: str) -> None:
    """`%root, %extra : type, type`, with the types in parentheses or not; or nothing."""
    if not op.at_value():
        return
    op.operand(root)
    if op.accept(","):
        op.operands(extra)
    op.expect(":")
    has_parentheses = op.accept("(")
    op.set_types(root, [op.type()])
    if op.operand_groups.get(extra):
        op.expect(",")
        op.set_types(extra, op.types())
    if len(op.types_of(extra)) != len(op.operand_groups.get(extra, ())):
        op.fail("expected types to be provided for all operands", op.name_span)
    if has_parentheses:
        op.expect(")")


@invariant("transform.sequence")
def holds_transforms_that_consume_once(op: Op) -> Problems:
    if op.types("extra_bindings") and not op.types("root"):
        yield op.error("does not expect extra operands when used as top-level")
    consumers, children = potential_consumers(op), op.region().ops
    twice = {value: (users[1], "consumed again here") for value, users in consumers.items() if len(users) > 1}
    for position, argument in enumerate(op.region().arguments):
        if argument in twice:
            yield op.error(f"block argument #{position} has more than one potential consumer", note=twice[argument])
    yield from verify_children(op, children[:-1], "TransformOpInterface")
    for value, note in twice.items():
        if (child := value.defining_op) and child in children:
            yield child.plain_error(f"result #{value.number} has more than one potential consumer", note=note)


@invariant("transform.sequence")
def yields_its_results(op: Op) -> Problems:
    terminator = op.region().terminator
    if terminator is None:
        yield op.error("expects to have a terminator in the body")
    elif terminator.operand_types != op.result_types:
        message = "expects the types of the terminator operands to match the types of the result"
        yield op.error(message, note=(terminator, "terminator"))


@invariant("transform.alternatives")
def each_alternative_yields_the_results(op: Op) -> Problems:
    for region in op.regions:
        if (terminator := region.terminator) and terminator.operand_types != op.result_types:
            message = "expects terminator operands to have the same type as results of the operation"
            yield op.error(message, note=(terminator, "terminator"))


@invariant("transform.sequence", "transform.alternatives", late=True)
def passes_its_operands_in(op: Op) -> Problems:
    for position, region in enumerate(op.regions if op.operand_types else ()):
        yield from verify_edge(op, None, op.operand_types, position, region.argument_types)


@invariant("transform.foreach")
def body_mirrors_targets_and_results(op: Op) -> Problems:
    body, same_type = op.region(), "to have the same op/value/param type"
    for target, argument in zip_longest(op.operand_types, body.argument_types):
        if target is None or argument is None:
            yield op.error("expects the same number of targets as the body has block arguments")
        if target != argument:
            yield op.error(f"expects co-indexed targets and the body's block arguments {same_type}")
    terminator = body.terminator
    for result, yielded in zip_longest(op.result_types, terminator.operand_types) if terminator else ():
        if result is None or yielded is None:
            yield op.error("expects the same number of results as the yield terminator has operands")
        if result != yielded:
            yield op.error(f"expects co-indexed results and yield operands {same_type}")


@invariant("transform.with_pdl_patterns")
def holds_patterns_and_one_transform(op: Op) -> Problems:
    others = [child for child in op.region().ops if not child.is_a("pdl.pattern")]
    for position, child in enumerate(others):
        if not child.has_trait(_TOP_LEVEL):
            yield op.error("expects only pattern and top-level transform ops in its body", note=(child, "offending op"))
        if position:
            yield op.error("expects only one non-pattern op in its body", note=(child, "second non-pattern op"))
    if outer := op.enclosing("transform.with_pdl_patterns"):
        yield op.error("cannot be nested", note=(outer, "parent operation"))
    if not others:
        yield op.error("expects at least one non-pattern op")
