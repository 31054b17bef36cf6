"""The bang operators that are functions of their operands' values alone."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from itertools import chain, filterfalse
from math import prod

from ...base import regex
from .types import bits, dag, integer, items, mismatch, record, string, text, wrapped
from .values import LONGEST, Bits, Dag, Fault, Record, Unknown, Value, bounded, is_opaque, show, walkable


def joined(strings: Iterable[str], separator: str = "") -> str:
    pieces = list(strings)
    bounded(sum(map(len, pieces)) + len(separator) * len(pieces))
    return separator.join(pieces)


def concatenated(lists: Iterable[Value]) -> tuple[Value, ...]:
    pieces = list(map(items, lists))
    bounded(sum(map(len, pieces)))
    return tuple(chain.from_iterable(pieces))


def element(sequence: tuple[Value, ...], index: int) -> Value:
    if not 0 <= index < len(sequence):
        raise Fault(f"index {index} is out of range: there are {len(sequence)} elements")
    return sequence[index]


def span(start: int, stop: int, step: int = 1) -> tuple[int, ...]:
    if step == 0:
        raise Fault("the step of a range cannot be 0")
    bounded((stop - start) // step)
    return tuple(range(start, stop, step))


def inclusive(first: Value, last: Value) -> tuple[int, ...]:
    first, last = integer(first), integer(last)
    return span(first, last + 1) if first <= last else span(first, last - 1, -1)


def select_bits(value: Value, indices: tuple[int, ...]) -> Bits:
    whole = bits(value) if value is not None else (None,) * (max(indices, default=0) + 1)
    return Bits(tuple(element(whole, index) for index in reversed(indices)))


def _arithmetic(function: Callable[[int, int], int]) -> Callable[..., int]:
    return lambda first, second, *rest: wrapped(reduce(function, map(integer, (first, second, *rest))))


def _shift(function: Callable[[int, int], int]) -> Callable[[Value, Value], int]:
    def shift(value: Value, count: Value) -> int:
        if not 0 <= integer(count) < 64:
            raise Fault(f"cannot shift by {count}")
        return wrapped(function(integer(value), integer(count)))

    return shift


def _divide(dividend: Value, divisor: Value) -> int:
    dividend, divisor = integer(dividend), integer(divisor)
    if divisor == 0:
        raise Fault("division by zero")
    return wrapped(abs(dividend) // abs(divisor) * prod(-1 for each in (dividend, divisor) if each < 0))


def _log_two(value: Value) -> int:
    if integer(value) <= 0:
        raise Fault("the logarithm needs a positive number")
    return integer(value).bit_length() - 1


def _comparison(function: Callable[[Value, Value], bool], takes_records: bool = False) -> Callable[[Value, Value], int]:
    def compare(left: Value, right: Value) -> int:
        if left is not right and (is_opaque(left) or is_opaque(right)):
            raise Unknown
        convert = string if type(left) is str else record if takes_records and type(left) is Record else integer
        return int(function(convert(left), convert(right)))

    return compare


def _size(value: Value) -> int:
    if type(value) is Dag:
        return len(value.arguments)
    return len(value) if type(value) in (str, tuple) else mismatch(value, "list")


def _range(first: Value, stop: Value = ..., step: Value = 1) -> tuple[int, ...]:
    if stop is ...:
        return span(0, len(first) if type(first) is tuple else integer(first))
    return span(integer(first), integer(stop), integer(step))


def _tail(values: Value) -> tuple[Value, ...]:
    element(items(values), 0)
    return items(values)[1:]


def _start(within: bytes, start: Value) -> int:
    if not 0 <= integer(start) <= len(within):
        raise Fault(f"the start {start} is out of range 0...{len(within)}")
    return integer(start)


def _substring(value: Value, start: Value, length: Value = 2**63) -> str:
    if integer(length) < 0:
        raise Fault("the length cannot be negative")
    encoded = _bytes(value)
    return encoded[_start(encoded, start) :][: integer(length)].decode(errors="replace")


def _bytes(value: Value) -> bytes:
    """TableGen counts and changes case in bytes."""
    return string(value).encode(errors="replace")


def _substitute(target: Value, replacement: Value, value: Value) -> Value:
    if type(value) is str and type(target) is str and target:
        return joined(value.split(target), string(replacement))
    return replacement if value is target else value


def _match(value: Value, pattern: Value) -> int:
    try:
        return int(regex.search(string(pattern), string(value)))
    except regex.PatternError as error:
        raise Fault(f"invalid regular expression: {error}") from None


def _without(values: Value, unwanted: Value) -> tuple[Value, ...]:
    return tuple(filterfalse(set(walkable(items(unwanted))).__contains__, walkable(items(values))))


def _join_dags(first: Value, second: Value, *rest: Value) -> Dag:
    dags = list(map(dag, (first, second, *rest)))
    operators = [each.operator for each in dags if each.operator is not None]
    if len({walkable(each) for each in operators if not is_opaque(each)}) > 1:
        raise Fault(f"cannot join dags with different operators: {show(tuple(operators))}")
    name = next((each.name for each in dags if each.name), None)
    return Dag(operators[0] if operators else None, name, concatenated(each.arguments for each in dags))


def _make_dag(head: Value, values: Value, names: Value) -> Dag:
    values = (None,) * len(items(names)) if values is None else items(values)
    names = (None,) * len(values) if names is None else items(names)
    if len(values) != len(names):
        raise Fault("a dag needs as many names as arguments")
    return Dag(head, None, tuple(zip(values, names)))


def _argument(value: Value, key: Value) -> tuple[int, Value, str | None]:
    names = [name for _, name in dag(value).arguments]
    if type(key) is str and key not in names:
        raise Fault(f"the dag has no argument '{key}'")
    index = names.index(key) if type(key) is str else integer(key)
    argument, name = element(dag(value).arguments, index)
    return index, argument, name


def _with_argument(value: Value, key: Value, **change: Value) -> Dag:
    index, argument, name = _argument(value, key)
    arguments = list(dag(value).arguments)
    arguments[index] = change.get("argument", argument), change.get("name", name)
    return replace(dag(value), arguments=tuple(arguments))


def _represent(value: Value) -> str:
    if type(value) is not Record:
        return _whole(value)
    fields = (f"  {field.type.name} {name} = {_whole(value[name])};\n" for name, field in value.layout.fields.items())
    classes = "\t// " + " ".join(value.layout.classes) if value.layout.classes else ""
    return f"{value.name} {{{classes}\n{joined(fields)}}}\n"


def _whole(value: Value) -> str:
    bounded(len(shown := show(walkable(value), LONGEST)))
    return shown


def pack_bits(values: Iterable[Value]) -> Bits:
    """The most significant first, as they are written."""
    found: list[int | None] = []
    for value in values:
        if type(value) is not Bits and value not in (0, 1, None):
            mismatch(value, "bit")
        found[:0] = value.bits if type(value) is Bits else [value]
    return Bits(tuple(found))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "!add": _arithmetic(operator.add),
    "!mul": _arithmetic(operator.mul),
    "!xor": _arithmetic(operator.xor),
    "!sub": lambda left, right: wrapped(integer(left) - integer(right)),
    "!div": _divide,
    "!logtwo": _log_two,
    "!not": lambda value: int(not integer(value)),
    "!shl": _shift(operator.lshift),
    "!sra": _shift(operator.rshift),
    "!srl": _shift(lambda value, count: value % 2**64 >> count),
    "!eq": _comparison(operator.eq, takes_records=True),
    "!ne": _comparison(operator.ne, takes_records=True),
    "!lt": _comparison(operator.lt),
    "!le": _comparison(operator.le),
    "!gt": _comparison(operator.gt),
    "!ge": _comparison(operator.ge),
    "!size": lambda value: len(_bytes(value)) if type(value) is str else _size(value),
    "!empty": lambda value: int(not _size(value)),
    "!initialized": lambda value: int(value is not None),
    "!repr": _represent,
    "!head": lambda values: element(items(values), 0),
    "!tail": _tail,
    "!range": _range,
    "!listconcat": lambda first, second, *rest: concatenated((first, second, *rest)),
    "!listflatten": lambda values: concatenated(each if type(each) is tuple else (each,) for each in items(values)),
    "!listremove": _without,
    "!listsplat": lambda value, count: (value,) * bounded(integer(count)),
    "!strconcat": lambda first, second, *rest: joined(map(string, (first, second, *rest))),
    "!interleave": lambda values, separator: joined(map(text, items(values)), string(separator)),
    "!subst": _substitute,
    "!substr": _substring,
    "!find": lambda value, part, start=0: _bytes(value).find(_bytes(part), _start(_bytes(value), start)),
    "!match": _match,
    "!tolower": lambda value: _bytes(value).lower().decode(),
    "!toupper": lambda value: _bytes(value).upper().decode(),
    "!con": _join_dags,
    "!dag": _make_dag,
    "!getdagop": lambda value: dag(value).operator,
    "!getdagopname": lambda value: dag(value).name,
    "!getdagarg": lambda value, key: _argument(value, key)[1],
    "!getdagname": lambda value, index: _argument(value, integer(index))[2],
    "!setdagop": lambda value, head: replace(dag(value), operator=record(head), name=None),
    "!setdagopname": lambda value, name: replace(dag(value), name=name),
    "!setdagarg": lambda value, key, argument: _with_argument(value, key, argument=argument),
    "!setdagname": lambda value, key, name: _with_argument(value, key, name=name),
}
