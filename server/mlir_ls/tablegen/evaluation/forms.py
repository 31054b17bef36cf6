"""The bang operators that need more than values: a type, a variable, the records, or operands left unevaluated.

Each takes the frame, and its operands as functions of the frame.
"""

from __future__ import annotations

from collections.abc import Callable

from ..syntax.source import Token
from .operators import FUNCTIONS
from .types import STRING, integer, items, string, text
from .values import Dag, Fault, Frame, Record, Type, Unknown, Value

Operand = Callable[[Frame], Value]


def _if(frame: Frame, condition: Operand, then: Operand, otherwise: Operand) -> Value:
    return then(frame) if integer(condition(frame)) else otherwise(frame)


def _cond(frame: Frame, *clauses: Operand) -> Value:
    for condition, value in zip(clauses[::2], clauses[1::2]):
        if integer(condition(frame)):
            return value(frame)
    raise Fault("no condition of !cond is true")


def _and(frame: Frame, first: Operand, second: Operand, *rest: Operand) -> int:
    result = -1
    for operand in (first, second, *rest):
        result = result and result & integer(operand(frame))
    return result


def _or(frame: Frame, first: Operand, second: Operand, *rest: Operand) -> int:
    result = 0
    for operand in (first, second, *rest):
        result = result if result == -1 else result | integer(operand(frame))
    return result


def _apply(frame: Frame, variable: Token, value: Value, body: Operand) -> Value:
    frame.record.names.budget.spend(1)
    frame[variable] = value
    return body(frame)


def _foreach(frame: Frame, variable: Token, sequence: Operand, body: Operand) -> Value:
    def over_dag(value: Dag) -> Dag:
        head = _apply(frame, variable, value.operator, body)
        arguments = (
            (over_dag(each) if type(each) is Dag else _apply(frame, variable, each, body), name)
            for each, name in value.arguments
        )
        return Dag(head, value.name, tuple(arguments))

    values = sequence(frame)
    if type(values) is Dag:
        return over_dag(values)
    return tuple([_apply(frame, variable, each, body) for each in items(values)])


def _filter(frame: Frame, variable: Token, sequence: Operand, body: Operand) -> Value:
    return tuple([each for each in items(sequence(frame)) if integer(_apply(frame, variable, each, body))])


def _foldl(frame: Frame, start: Operand, sequence: Operand, total: Token, variable: Token, body: Operand) -> Value:
    result = start(frame)
    for each in items(sequence(frame)):
        frame[total] = result
        result = _apply(frame, variable, each, body)
    return result


def _cast(frame: Frame, target: Type, operand: Operand) -> Value:
    value = operand(frame)
    if value is None:
        return None
    if target is STRING:
        return text(value)
    if type(value) is not str:
        return target.convert(value)
    found = frame.record.names.seek(value)
    if type(found) is not Record:
        raise Unknown if frame.record.names.has_gaps else Fault(f"undefined reference to record: '{value}'")
    return target.convert(found)


def _isa(frame: Frame, target: Type, operand: Operand) -> int:
    value = operand(frame)
    return int(value is not None and target.holds(value))


def _records(frame: Frame, target: Type) -> list[Record]:
    return [each for each in frame.record.names.records_until(frame.record) if target.name in each.layout.classes]


def _exists(frame: Frame, target: Type, operand: Operand) -> int:
    name = string(operand(frame))
    return int(any(each.name == name for each in _records(frame, target)))


def _instances(frame: Frame, target: Type, pattern: Operand = lambda _: "") -> Value:
    found = sorted(_records(frame, target), key=lambda each: each.name)
    return tuple(each for each in found if each is not frame.record and FUNCTIONS["!match"](each.name, pattern(frame)))


def _dag_operator(frame: Frame, target: Type, operand: Operand) -> Value:
    return target.accept(FUNCTIONS["!getdagop"](operand(frame)))


def _dag_argument(frame: Frame, target: Type, operand: Operand, key: Operand) -> Value:
    value = FUNCTIONS["!getdagarg"](operand(frame), key(frame))
    return target.accept(value) if target.holds(value) else None


FORMS: dict[str, Callable[..., Value]] = {
    "!if": _if,
    "!cond": _cond,
    "!and": _and,
    "!or": _or,
    "!foreach": _foreach,
    "!filter": _filter,
    "!foldl": _foldl,
}
TYPED_FORMS: dict[str, Callable[..., Value]] = {
    "!cast": _cast,
    "!isa": _isa,
    "!exists": _exists,
    "!instances": _instances,
    "!getdagop": _dag_operator,
    "!getdagarg": _dag_argument,
}
VARIABLE_POSITIONS = {"!foreach": (0,), "!filter": (0,), "!foldl": (2, 3)}
"""The operands that name variables of the last operand."""
