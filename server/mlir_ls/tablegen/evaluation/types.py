"""Types, each of which checks a value and converts it to its own form."""

from __future__ import annotations

from textwrap import shorten
from typing import NoReturn

from .values import Bits, Dag, Fault, Record, Type, Unknown, Value, is_opaque, show, walkable


def mismatch(value: Value, expected: str) -> NoReturn:
    if is_opaque(value):
        raise Unknown
    found = shorten(show(value), 60, placeholder=" ...")
    if type(value) is Record and value.layout.name:
        found = f"{value.layout.name}<...>"
    raise Fault(f"expected a value of type '{expected}', found {found}")


def integer(value: Value) -> int:
    if type(value) is int:
        return value
    if type(value) is Bits and None not in value.bits:
        return wrapped(sum(1 << position for position, bit in enumerate(value.bits) if bit))
    mismatch(value, "int")


def wrapped(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


def string(value: Value) -> str:
    return value if type(value) is str else mismatch(value, "string")


def text(value: Value) -> str:
    """What a value pastes as."""
    if type(value) is str:
        return value
    if type(value) is Record and value.name:
        return value.name
    return str(integer(value)) if type(value) in (int, Bits) else mismatch(value, "string")


def items(value: Value) -> tuple[Value, ...]:
    """A list that is missing is taken to hold something opaque, so that it spoils no list that it joins."""
    if type(value) is tuple:
        return value
    return (value,) if is_opaque(value) else mismatch(value, "list")


def dag(value: Value) -> Dag:
    if type(value) is Dag:
        return value
    return Dag(value, None, ((value, None),)) if is_opaque(value) else mismatch(value, "dag")


def record(value: Value) -> Record:
    return value if type(value) is Record else mismatch(value, "record")


def bits(value: Value, width: int = 64) -> tuple[int | None, ...]:
    if type(value) is Bits:
        return value.bits
    return (None,) * width if value is None else tuple(integer(value) >> position & 1 for position in range(width))


def _bit(value: Value) -> int | None:
    if type(value) is Bits and len(value.bits) == 1:
        return value.bits[0]
    return value if type(value) is int and value in (0, 1) else mismatch(value, "bit")


def bits_type(width: int) -> Type:
    def convert(value: Value) -> Bits:
        fits = len(value.bits) == width if type(value) is Bits else type(value) is int
        if not fits or (type(value) is int and value >> width != 0 and value >> max(width - 1, 0) != -1):
            mismatch(value, f"bits<{width}>")
        return Bits(bits(value, width))

    return Type(f"bits<{width}>", convert, width=width)


def list_type(element: Type) -> Type:
    def convert(value: Value) -> tuple[Value, ...]:
        values = walkable(items(value)) if element.element else items(value)
        return tuple([None if each is None else element.convert(each) for each in values])

    return Type(f"list<{element.name}>", convert, element)


def class_type(name: str) -> Type:
    def convert(value: Value) -> Value:
        if type(value) is Record and (name in value.layout.classes or value.layout.is_opaque):
            return value
        mismatch(value, name)

    return Type(name, convert)


def opaque_type(name: str = "?") -> Type:
    return Type(name, lambda value: value)


STRING = Type("string", string)
SIMPLE_TYPES = {
    "bit": Type("bit", _bit),
    "int": Type("int", integer),
    "string": STRING,
    "code": STRING,
    "dag": Type("dag", dag),
}
