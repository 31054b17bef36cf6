"""The pattern of one FileCheck directive: its variables, its regular expressions, and what FileCheck refuses in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from .regular_expressions import fault_in

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_MISSING = "missing operand in expression"
_find_opener = re.compile(r"\{\{|\[\[(?!\[)").search
_match_name = re.compile(rf"[$@]?{NAME}", re.A).match
_find_operands = re.compile(rf"(?<![\w.])(?P<name>[$@]?{NAME})\b(?!\s*\()", re.A).finditer
_match_format = re.compile(r"\s*%#?(?:\.\d+)?(?P<letter>[udxX]?)\s*,").match
_is_expression = re.compile(
    r"(?:\s*(?:==)?\s*[-(\s]*(?:\w+\s*\([-(\s]*)*[$@]?\w+[\s)]*(?:[-+,](?=.*\w)|$))*\s*"
).fullmatch


class Part(NamedTuple):
    kind: Literal["pattern", "definition", "use", "fault"]
    start: int
    end: int
    """A global variable's range leaves out its `$`."""
    text: str = ""
    """A variable's name, or FileCheck's words for a fault."""
    is_numeric: bool = False


@lru_cache(maxsize=16_384)
def parts_of(line: str, start: int) -> tuple[Part, ...]:
    """In the order in which FileCheck evaluates them, up to the first fault."""
    parts = []
    for part in _parts(line.rstrip(), start):
        parts.append(part)
        if part.kind == "fault":
            break
    return (*parts,)


def _parts(line: str, position: int) -> Iterator[Part]:
    while opener := _find_opener(line, position):
        start, inside = opener.span()
        end = line.find("}}", inside) if opener[0] == "{{" else _end_of_block(line, inside)
        if isinstance(end, str) or end < 0:
            yield Part(
                "fault",
                start,
                len(line),
                end if isinstance(end, str) else "found start of regex string with no end '}}'",
            )
            return
        position = end + 2
        if opener[0] == "{{":
            yield Part("pattern", start, position)
            yield from _regular_expression(line, inside, end)
        elif line.startswith("#", inside):
            yield from _numeric(line, inside + 1, end)
        else:
            yield from _string(line, inside, end)


def _end_of_block(line: str, position: int) -> int | str:
    """Its regular expression may have brackets of its own."""
    depth = 0
    while position < len(line):
        if not depth and line.startswith("]]", position):
            return position
        depth += (line[position] == "[") - (line[position] == "]")
        if depth < 0:
            return 'missing closing "]" for regex variable'
        position += 1 + (line[position] == "\\")
    return "Invalid substitution block, no ]] found"


def _regular_expression(line: str, start: int, end: int) -> Iterator[Part]:
    if fault := fault_in(line[start:end]):
        yield Part("fault", start, max(end, start + 1), f"invalid regex: {fault}")


def _string(line: str, start: int, end: int) -> Iterator[Part]:
    head, colon, _ = line[start:end].partition(":")
    name = _match_name(head)
    if re.search(r"[ \t]", head):
        yield Part("fault", start, end, "unexpected whitespace")
    elif name is None:
        yield Part(
            "fault",
            start,
            max(end, start + 1),
            "invalid variable name" if head.strip("$@") or colon else "empty variable name",
        )
    elif name[0] == "@LINE" and not colon:
        if not re.fullmatch(r"@LINE(?:[-+]\d+)?", head):
            yield Part(
                "fault", start, end, _MISSING if head[-1] in "+-" else "unexpected characters at end of expression"
            )
    elif name[0] != head or name[0][0] == "@":
        yield Part("fault", start, end, f"invalid name in string variable {'definition' if colon else 'use'}")
    else:
        yield _variable("definition" if colon else "use", start, head)
        yield from (
            _regular_expression(line, start + len(head) + 1, end) if colon and start + len(head) + 1 < end else ()
        )


def _numeric(line: str, start: int, end: int) -> Iterator[Part]:
    format = _match_format(line, start, end)
    start = format.end() if format else start
    head, colon, _ = line[start:end].partition(":")
    expression = start + len(head) + 1 if colon else start
    if not _is_expression(line[expression:end]) or line.count("(", expression, end) != line.count(")", expression, end):
        yield Part("fault", expression, end, _MISSING if line[end - 1] in "+-" else "invalid operand format")
    for operand in _find_operands(line, expression, end):
        if operand["name"][0] != "@":
            yield _variable("use", operand.start(), operand["name"], is_numeric=True)
        elif operand["name"] != "@LINE":
            yield Part("fault", *operand.span(), f"invalid pseudo numeric variable '{operand['name']}'")
    if colon and re.fullmatch(rf"\$?{NAME}", head.strip()):
        yield _variable("definition", start + len(head) - len(head.lstrip()), head.strip(), is_numeric=True)
    elif colon:
        yield Part("fault", start, expression, "invalid variable name")


def _variable(kind: Literal["definition", "use"], start: int, name: str, is_numeric: bool = False) -> Part:
    return Part(kind, start + name.startswith("$"), start + len(name), name, is_numeric)
