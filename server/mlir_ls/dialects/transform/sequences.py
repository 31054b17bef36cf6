"""Named sequences, and the ops that call them."""

from __future__ import annotations

from ...api import ArrayAttr, Op, OpParser, Problems, SymbolRefAttr, directive, invariant, syntax
from ..shared.functions import function_type, parse_function, verify_call_operand_types
from ..shared.ops import elements_of
from .attributes import LIBRARY
from .bodies import verify_yield
from .consumption import CONSUMED, READONLY, argument_marks, consumed_arguments
from .handles import are_same_kind, is_op_handle

_SEQUENCE = "transform.named_sequence"

syntax(_SEQUENCE, usage="visibility? @name(%argument: type {…}?, …) (-> types)? (attributes {…})? {body}?")(
    parse_function
)


@invariant(_SEQUENCE)
def stands_in_a_library(op: Op) -> Problems:
    table = op.enclosing("SymbolTable")
    if table and not table.has(LIBRARY):
        yield op.plain_error(f"expects the parent symbol table to have the '{LIBRARY}' attribute")
    if outer := op.enclosing("TransformOpInterface"):
        yield op.plain_error("cannot be defined inside another transform op", note=(outer, "ancestor transform op"))


@invariant(_SEQUENCE)
def yields_its_results(op: Op) -> Problems:
    body = op.region()
    if body.is_empty:
        return
    terminator = body.terminator
    if terminator is None and not body.ops:
        yield op.plain_error("expected a non-empty body block")
    if terminator and terminator.is_a("transform.yield"):
        yield from verify_yield(terminator, function_type(op).results, terminator.plain_error)
    else:
        yield op.plain_error("expected 'transform.yield' as terminator")


@invariant(_SEQUENCE)
def marks_what_it_consumes(op: Op) -> Problems:
    is_external = op.region().is_empty
    consumed = set() if is_external else consumed_arguments(op.region())
    for position in range(len(function_type(op).inputs)):
        marks = argument_marks(op, position)
        if {CONSUMED, READONLY} <= marks:
            yield op.plain_error(f"argument #{position} cannot be both readonly and consumed")
        if READONLY in marks and position in consumed:
            yield op.plain_error(f"argument #{position} is consumed in the body but is not marked as such")
    if is_external:
        yield from _marks_every_argument(op)


def _is_marked(sequence: Op, position: int) -> bool:
    return not argument_marks(sequence, position).isdisjoint((CONSUMED, READONLY))


def _marks_every_argument(sequence: Op) -> Problems:
    for position in range(len(function_type(sequence).inputs)):
        if not _is_marked(sequence, position):
            yield sequence.plain_error("must provide consumed/readonly status for arguments of external or called ops")


@invariant("transform.include")
def callee_marks_each_operand(op: Op) -> Problems:
    callee = op.lookup_as(op.attribute("target", SymbolRefAttr), _SEQUENCE)
    if callee is None or len(op.operands) != len(function_type(callee).inputs):
        return
    marked = {operand for position, operand in enumerate(op.operands) if _is_marked(callee, position)}
    for operand in op.operands:
        if operand not in marked:
            note = callee, f"mark its argument as {READONLY} or {CONSUMED}"
            yield op.plain_error(
                "TransformOpInterface requires memory effects on operands to be specified", operand, note
            )


@invariant("transform.include", late=True)
def matches_the_included_sequence(op: Op) -> Problems:
    symbol = op.attribute("target", SymbolRefAttr)
    callee = op.lookup_as(symbol, _SEQUENCE)
    if callee is None:
        yield op.symbol_error("does not reference a named transform sequence", symbol)
        return
    type, note = function_type(callee), (callee, "the callee")
    if len(op.operands) != len(type.inputs):
        yield op.plain_error("incorrect number of operands for callee", note=note)
    yield from verify_call_operand_types(op, callee, type)
    if len(op.result_types) != len(type.results):
        yield op.error("incorrect number of results for callee", note=note)
    for position, (found, wanted) in enumerate(zip(op.result_types, type.results)):
        if not are_same_kind(found, wanted):
            message = "must implement the same transform dialect interface as the corresponding callee result"
            yield op.error(f"type of result #{position} {message}", note=note)
    yield from _marks_every_argument(callee)


def _find_sequence(op: Op, symbol: SymbolRefAttr) -> Op | None:
    found = op.lookup_as(symbol, "FunctionOpInterface")
    return found if found and found.has_trait("TransformOpInterface") else None


@invariant("transform.collect_matching", late=True)
def matches_the_matcher(op: Op) -> Problems:
    symbol = op.attribute("matcher", SymbolRefAttr)
    matcher = _find_sequence(op, symbol)
    if matcher is None:
        yield op.symbol_error(f"unresolved matcher symbol {symbol}", symbol)
        return
    type, results, note = function_type(matcher), op.result_types, (matcher, "the matcher")
    if len(type.inputs) != 1 or not is_op_handle(type.inputs[0]):
        yield op.plain_error("expected the matcher to take one operation handle argument", note=note)
    if READONLY not in argument_marks(matcher, 0):
        yield op.plain_error("expected the matcher argument to be marked readonly", note=note)
    if len(type.results) != len(results):
        message = f"expected the matcher to yield as many values as op has results ({len(results)})"
        yield op.plain_error(f"{message}, got {len(type.results)}", note=note)
    for position, pair in enumerate(zip(type.results, results)):
        if not are_same_kind(*pair):
            yield op.plain_error(f"mismatching type interfaces for matcher result and op result #{position}", note=note)


@directive("transform", "ForeachMatchSymbols")
def parse_pairs(op: OpParser, matchers: str, actions: str) -> None:
    """`@matcher -> @action, ...`"""

    def pair() -> tuple[SymbolRefAttr, SymbolRefAttr]:
        matcher = SymbolRefAttr((op.symbol_name(),))
        op.expect("->")
        return matcher, SymbolRefAttr((op.symbol_name(),))

    op.attributes[matchers], op.attributes[actions] = map(ArrayAttr, zip(*op.separated(pair)))


def _matchers_and_actions(op: Op) -> list[list[SymbolRefAttr]]:
    return [elements_of(op, name, SymbolRefAttr) for name in ("matchers", "actions")]


@invariant("transform.foreach_match")
def has_pairs(op: Op) -> Problems:
    matchers, actions = _matchers_and_actions(op)
    if len(matchers) != len(actions):
        yield op.error("expected the same number of matchers and actions")
    if not matchers:
        yield op.error("expected at least one match/action pair")


@invariant("transform.foreach_match", late=True)
def each_pair_connects(op: Op) -> Problems:
    for matcher_name, action_name in zip(*_matchers_and_actions(op)):
        matcher, action = _find_sequence(op, matcher_name), _find_sequence(op, action_name)
        if matcher is None:
            yield op.symbol_error(f"unresolved matcher symbol {matcher_name}", matcher_name)
        elif action is None:
            yield op.symbol_error(f"unresolved action symbol {action_name}", action_name)
        else:
            yield from _marks_every_argument(matcher)
            yield from _marks_every_argument(action)
            yield from _feeds_the_matcher(op, matcher, matcher_name)
            yield from _feeds_the_action(op, matcher, action, matcher_name, action_name)
            yield from _takes_the_results(op, action, action_name)


def _feeds_the_matcher(op: Op, matcher: Op, name: SymbolRefAttr) -> Problems:
    operands, arguments, note = op.operand_types, function_type(matcher).inputs, (matcher, "symbol declaration")
    if len(operands) != len(arguments):
        message = f"the number of operands ({len(operands)}) doesn't match the number of matcher arguments"
        yield op.plain_error(f"{message} ({len(arguments)}) for {name}", note=note)
    for position, pair in enumerate(zip(operands, arguments)):
        if CONSUMED in argument_marks(matcher, position):
            yield op.error(f"does not expect matcher symbol to consume its operand #{position}", note=note)
        if not are_same_kind(*pair):
            message = f"mismatching type interfaces for operand and matcher argument #{position} of matcher {name}"
            yield op.plain_error(message, note=note)


def _feeds_the_action(
    op: Op, matcher: Op, action: Op, matcher_name: SymbolRefAttr, action_name: SymbolRefAttr
) -> Problems:
    matched, arguments = function_type(matcher).results, function_type(action).inputs
    if len(matched) != len(arguments):
        message = "mismatching number of matcher results and action arguments between"
        yield op.plain_error(f"{message} {matcher_name} ({len(matched)}) and {action_name} ({len(arguments)})")
    for position, pair in enumerate(zip(matched, arguments)):
        if not are_same_kind(*pair):
            message = f"mismatching type interfaces for matcher result and action argument #{position}"
            yield op.plain_error(f"{message}of matcher {matcher_name} and action {action_name}")


def _takes_the_results(op: Op, action: Op, name: SymbolRefAttr) -> Problems:
    given, results, note = function_type(action).results, op.types("forwarded_outputs"), (action, "symbol declaration")
    if len(given) != len(results):
        message = f"the number of action results ({len(given)}) for {name} doesn't match the number of extra op results"
        yield op.plain_error(f"{message} ({len(results)})", note=note)
    for position, pair in enumerate(zip(given, results)):
        if not are_same_kind(*pair):
            message = f"mismatching type interfaces for action result #{position} of action {name} and op result"
            yield op.plain_error(message, note=note)
