"""The atomic constructs that OpenACC and OpenMP share."""

from __future__ import annotations

from ...api import Op, Problems, invariant
from .directive_variables import may_point_to


@invariant("AtomicReadOpInterface")
def reads_into_another_place(op: Op) -> Problems:
    if op.value("x") == op.value("v"):
        yield op.plain_error("read and write must not be to the same location for atomic reads")


@invariant("AtomicWriteOpInterface")
def writes_what_the_address_holds(op: Op) -> Problems:
    if not may_point_to(op.type("x"), op.type("expr")):
        yield op.plain_error("address must dereference to value type", op.value("expr"))


@invariant("AtomicUpdateOpInterface")
def update_takes_the_old_value(op: Op) -> Problems:
    arguments = op.region().argument_types
    if len(arguments) != 1:
        yield op.plain_error("the region must accept exactly one argument")
    if not may_point_to(op.type("x"), arguments[0]):
        message = "the type of the operand must be a pointer type whose element type is the same"
        yield op.plain_error(f"{message} as that of the region argument", op.value("x"))


@invariant("AtomicUpdateOpInterface", late=True)
def update_yields_the_new_value(op: Op) -> Problems:
    if terminator := op.region().terminator:
        if len(terminator.operand_types) != 1:
            yield op.plain_error("only updated value must be returned")
        if terminator.operand_types != op.region().argument_types:
            yield op.plain_error("input and yielded value must have the same type")


@invariant("AtomicCaptureOpInterface", late=True)
def captures_the_variable_that_it_changes(op: Op) -> Problems:
    ops = op.region().ops
    if len(ops) != 3:
        yield op.plain_error("expected three operations in atomic.capture region (one terminator, and two atomic ops)")
    first, second, _ = ops
    kinds = tuple(each.name.partition(".")[2] for each in (first, second))
    if kinds not in (
        ("atomic.update", "atomic.read"),
        ("atomic.read", "atomic.update"),
        ("atomic.read", "atomic.write"),
    ):
        yield first.plain_error("invalid sequence of operations in the capture region")
    if first.value("x") != second.value("x"):
        if kinds[0] == "atomic.update":
            yield first.plain_error("updated variable in atomic.update must be captured in second operation")
        yield first.plain_error("captured variable in atomic.read must be updated in second operation")
