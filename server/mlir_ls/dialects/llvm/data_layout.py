"""The string in `llvm.data_layout`: specifications between dashes, each of fields between colons."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator

from ...api import Op, Problems, StringAttr, attribute_invariant

Faults = Iterator[str]
_MANGLING_MODES = ("a", "e", "l", "m", "o", "w", "x")


@attribute_invariant("llvm.data_layout")
def has_a_layout_string(op: Op) -> Problems:
    layout = op.attributes["llvm.data_layout"]
    if not isinstance(layout, StringAttr):
        yield op.error("expected 'llvm.data_layout' to be a string attributes")
    elif layout.value:
        for specification in layout.value.split("-"):
            for fault in _specification(specification):
                if op.release >= 20:
                    yield op.error(f"invalid data layout descriptor: {fault}")


def _specification(text: str) -> Faults:
    letter, rest = text[:1], text[1:]
    fields = rest.split(":")
    match letter:
        case "":
            yield "empty specification is not allowed"
        case "i" | "f" | "v":
            if len(fields) not in (2, 3):
                yield _malformed(f"{letter}<size>:<abi>[:<pref>]")
            yield from _size(fields[0], "size")
            yield from _alignment(fields[1], "ABI")
            if letter == "i" and _number(fields[0]) == 8 and _number(fields[1]) != 8:
                yield "i8 must be 8-bit aligned"
            yield from _preferred_alignment(*fields[1:])
        case "a":
            if len(fields) not in (2, 3):
                yield _malformed("a:<abi>[:<pref>]")
            if fields[0] and _number(fields[0]) != 0:
                yield "size must be zero"
            yield from _alignment(fields[1], "ABI", may_be_zero=True)
            yield from _preferred_alignment(*fields[1:])
        case "p":
            yield from _pointer(fields)
        case "n" if rest.startswith("i"):
            if fields[0] != "i" or len(fields) < 2:
                yield _malformed("ni:<address space>[:<address space>]...")
            for space in fields[1:]:
                yield from _address_space(space)
                if _number(space) == 0:
                    yield "address space 0 cannot be non-integral"
        case "n":
            for width in fields:
                yield from _size(width, "size")
        case "e" | "E" if rest:
            yield "malformed specification, must be just 'e' or 'E'"
        case "S":
            yield from _alignment(rest, "stack natural") if rest else [_malformed("S<size>")]
        case "F":
            if not rest:
                yield _malformed("F<type><abi>")
            if rest[0] not in "in":
                yield f"unknown function pointer alignment type '{rest[0]}'"
            yield from _alignment(rest[1:], "ABI")
        case "A" | "G" | "P":
            yield from _address_space(rest) if rest else [_malformed(f"{letter}<address space>")]
        case "m":
            if len(rest) < 2 or fields[0]:
                yield _malformed("m:<mangling>")
            if rest[1:] not in _MANGLING_MODES:
                yield "unknown mangling mode"
        case _ if letter not in "eEs":
            yield f"unknown specifier '{letter}'"


def _pointer(fields: list[str]) -> Faults:
    if not 3 <= len(fields) <= 5:
        yield _malformed("p[<n>]:<size>:<abi>[:<pref>[:<idx>]]")
    yield from _pointer_space(fields[0])
    yield from _size(fields[1], "pointer size")
    yield from _alignment(fields[2], "ABI")
    yield from _preferred_alignment(*fields[2:4])
    for index in fields[4:]:
        yield from _size(index, "index size")
        if _number(index) > _number(fields[1]):
            yield "index size cannot be larger than the pointer size"


def _pointer_space(text: str) -> Faults:
    """Flags, a number and a name, each of which may be left out: `eu1(global)`."""
    space = text.lstrip(string.ascii_letters)
    flags = text.removesuffix(space)
    for flag in flags:
        if flag not in "eu":
            yield f"'{flag}' is not a valid pointer specification flag"
    number, opener, name = space.partition("(")
    if number:
        yield from _address_space(number)
    if opener and not re.fullmatch(r".+\)", name, re.S):
        yield "Expected `( address space name )`"
    if name in ("A)", "G)", "P)"):
        yield "Cannot use predefined address space names P/G/A in data layout"
    if flags and _number(number or "0") == 0:
        yield "address space 0 cannot be unstable or have external state"


def _malformed(form: str) -> str:
    return f'malformed specification, must be of the form "{form}"'


def _number(text: str) -> int:
    """-1 for anything but a decimal number of a sensible size."""
    return int(text) if re.fullmatch("[0-9]{1,20}", text) else -1


def _size(text: str, noun: str) -> Faults:
    if not text:
        yield f"{noun} component cannot be empty"
    if not 0 < _number(text) < 2**24:
        yield f"{noun} must be a non-zero 24-bit integer"


def _address_space(text: str) -> Faults:
    if not text:
        yield "address space component cannot be empty"
    if not 0 <= _number(text) < 2**24:
        yield "address space must be a 24-bit integer"


def _alignment(text: str, kind: str, may_be_zero: bool = False) -> Faults:
    bits = _number(text)
    if not text:
        yield f"{kind} alignment component cannot be empty"
    if not 0 <= bits < 2**16:
        yield f"{kind} alignment must be a 16-bit integer"
    if not bits and not may_be_zero:
        yield f"{kind} alignment must be non-zero"
    if bits and (bits < 8 or bits.bit_count() != 1):
        yield f"{kind} alignment must be a power of two times the byte width"


def _preferred_alignment(abi: str, preferred: str | None = None) -> Faults:
    if preferred is not None:
        yield from _alignment(preferred, "preferred")
        if _number(preferred) < _number(abi):
            yield "preferred alignment cannot be less than the ABI alignment"
