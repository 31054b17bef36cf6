"""Work that runs concurrently, and the tokens and values that stand for its outcome."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..api import (
    Argument,
    Op,
    OpParser,
    Parser,
    Problems,
    Type,
    Use,
    directive,
    expect,
    invariant,
    is_named,
    make_type,
    summaries,
    syntax,
    value_syntax,
)
from .shared.control_flow import verify_edge
from .shared.functions import (
    braces_are_not_empty,
    declaration_is_not_public,
    function_type,
    parse_function,
    verify_call,
)
from .shared.parsing import enclosed
from .shared.types import parameter

summaries(
    "async",
    {
        "add_to_group": "Adds a token or a value to a group, and gives its position there.",
        "await": "Waits until a token or a value is ready, and gives what the value holds.",
        "await_all": "Waits until every member of a group is ready.",
        "call": "Calls the `async.func` with the given name.",
        "coro.begin": "Allocates a coroutine's frame, and gives its handle.",
        "coro.end": "Marks where a coroutine returns to its caller.",
        "coro.free": "Frees a coroutine's frame.",
        "coro.id": "The identifier of the enclosing coroutine.",
        "coro.save": "Saves a coroutine's state before it suspends.",
        "coro.suspend": "Suspends a coroutine, with a block each for suspending, resuming and cleaning up.",
        "create_group": "Makes an empty group for a given number of tokens or values.",
        "execute": "Runs a region concurrently, once its dependencies and operands are ready.",
        "func": "Defines a function that returns at once, with a token and values that become ready later.",
        "return": "Leaves the function, making its token and values ready.",
        "runtime.add_ref": "Raises a reference count.",
        "runtime.add_to_group": "Adds a token or a value to a group, and gives its position there.",
        "runtime.await": "Blocks the thread until the operand is ready or has failed.",
        "runtime.await_and_resume": "Resumes a coroutine once the operand is ready or has failed.",
        "runtime.create": "Makes a token or a value that is not yet ready.",
        "runtime.create_group": "Makes an empty group for a given number of tokens or values.",
        "runtime.drop_ref": "Lowers a reference count.",
        "runtime.is_error": "Whether the operand has failed.",
        "runtime.load": "Reads what a value holds.",
        "runtime.num_worker_threads": "The number of threads in the runtime's pool.",
        "runtime.resume": "Resumes a coroutine on one of the runtime's threads.",
        "runtime.set_available": "Marks a token or a value as ready.",
        "runtime.set_error": "Marks a token or a value as failed.",
        "runtime.store": "Sets what a value holds.",
        "yield": "Ends an `execute`, and gives what its values will hold.",
    },
)


@value_syntax("!async.value", show=lambda type: f"<{type['valueType']}>")
def parse_value_type(p: Parser) -> dict[str, Any]:
    return {"valueType": enclosed(p, "<", p.type)}


def _unwrapped(type: Type) -> Type:
    """What an `!async.value` holds; any other type stands for itself."""
    return expect(parameter(type, "valueType"), Type) if is_named(type, "async.value") else type


@directive("async", "AwaitResultType")
def await_result_type(op: OpParser, operand: str, result: str) -> None:
    type = op.type()
    op.set_types(operand, type)
    op.set_types(result, [_unwrapped(type)] if is_named(type, "async.value") else [])


@invariant("async.await")
def gives_what_its_operand_holds(op: Op) -> Problems:
    operand = op.type("operand")
    for result in op.result_types:
        if is_named(operand, "async.token"):
            yield op.error("awaiting on a token must have empty result")
        if result != _unwrapped(operand):
            yield op.error(f"result type '{result}' does not match async value type '{_unwrapped(operand)}'")


@syntax("async.execute", usage="[%token, …]? (%value as %a: type, …)? (-> types)? (attributes {…})? {body}")
def parse_execute(op: OpParser) -> None:
    token = make_type("async.token")
    if op.accept("["):
        op.set_operands("dependencies", op.uses(), token)
        op.expect("]")

    def binding() -> tuple[Use, Argument, Type]:
        use = op.use()
        op.expect("as")
        argument, type = op.argument(), op.colon_type()
        argument.type = _unwrapped(type)
        return use, argument, type

    bindings = op.optional_delimited("(", binding)
    op.set_operands("bodyOperands", [use for use, _, _ in bindings], [type for _, _, type in bindings])
    op.results([token, *op.optional_arrow_types()])
    op.optional_attributes_with_keyword()
    op.region([argument for _, argument, _ in bindings], terminator="")


def _as_passed(given: Sequence[Type], wanted: Sequence[Type]) -> list[Type]:
    """Values are wrapped and unwrapped on their way into and out of the body."""
    passed = [needed if _unwrapped(type) == _unwrapped(needed) else type for type, needed in zip(given, wanted)]
    return [*passed, *given[len(wanted) :]]


@invariant("async.execute", late=True)
def passes_its_values_through_the_body(op: Op) -> Problems:
    body, operands, results = op.region(), op.types("bodyOperands"), op.types("bodyResults")
    if terminator := body.terminator:
        yield from verify_edge(op, terminator, _as_passed(terminator.operand_types, results), None, results)
    if list(map(_unwrapped, operands)) != body.argument_types:
        yield op.error("async body region argument types do not match the execute operation arguments types")


syntax("async.func", usage="visibility? @name(%argument: type, …) -> types (attributes {…})? {body}?")(parse_function)
invariant("async.func")(braces_are_not_empty)
invariant("async.func")(declaration_is_not_public)


@invariant("async.func")
def returns_a_token_and_values(op: Op) -> Problems:
    results = function_type(op).results
    if not results:
        yield op.error("result is expected to be at least of size 1, but got 0")
    for position, type in enumerate(results, 1):
        if not is_named(type, "async.token", "async.value"):
            yield op.error(f"result type must be async value type or async token type, but got '{type}'")
        if position > 1 and is_named(type, "async.token"):
            message = " results' (optional) async token type is expected to appear as the 1st return value"
            yield op.error(f"{message}, but got {position}")


@invariant("async.return")
def matches_the_function(op: Op) -> Problems:
    function = expect(op.parent, Op)
    held = [_unwrapped(type) for type in function_type(function).results if not is_named(type, "async.token")]
    if op.operand_types != held:
        message = "operand types do not match the types returned from the parent FuncOp"
        yield op.error(message, note=(function, "the function"))


@invariant("async.call", late=True)
def matches_the_callee(op: Op) -> Problems:
    return verify_call(op, "async.func", "async function")
