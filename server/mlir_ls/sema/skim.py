"""The symbols and aliases of a text, by how its lines start. It is far quicker than reading, and may miss a few."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.jobs import give_way
from ..base.positions import Position, Range
from ..ods.context import Context
from ..ods.model.definitions import OpDefinition

_NAME = r'[A-Za-z_][\w$.]*+|"[^"\\\n]*+"'
_find_definitions = re.compile(
    rf"""^(?:
        [ \t]*+(?P<op>[A-Za-z_][\w$.]*+)(?:[ ]++(?:\w++|"\w++"))*+[ ]++(?P<symbol>@(?:{_NAME}))(?!::)
      | [ \t]*+"(?P<generic>[\w$.]++)"\(\)[^\n]*?\bsym_name[ ]*=[ ]*(?P<string>"[^"\\\n]++")
      | (?P<alias>[#!][\w$\-]++)[ ]*=(?![ ]*loc\()
    )""",
    re.X | re.M | re.A,
).finditer


class Definition(NamedTuple):
    name: str
    range: Range
    line: str
    """The text of its line, up to the end of its name."""
    op: OpDefinition | None
    has_body: bool


def skim(text: str, context: Context) -> Iterator[Definition]:
    line = offset = 0
    for match in _definitions_in(text):
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        group = match.lastgroup or ""
        name, definition, has_body = match[group], None, False
        if group != "alias":
            op = match["op"] or match["generic"]
            definition = context.op(op if "." in op else f"builtin.{op}")
            end = text.find("\n", match.end())
            has_body = text[match.end() : end if end >= 0 else None].rstrip().endswith(("{", "(", ",", "{}"))
            if group == "symbol" and not (_is_symbol(definition) if definition else has_body):
                continue
            name = "@" + name.lstrip("@").strip('"')
        where = Range(*(Position(line, column - offset) for column in match.span(group)))
        yield Definition(name, where, text[offset : match.end(group)], definition, has_body)


def _is_symbol(definition: OpDefinition) -> bool:
    return "sym_name" in definition.attributes or "FunctionOpInterface" in definition.traits


def _definitions_in(text: str) -> Iterator[re.Match[str]]:
    """A megabyte at a time, since a dump may have no definition for hundreds."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + 1_000_000) + 1 or len(text)
        for match in _find_definitions(text, start, stop):
            yield match
            give_way()
        give_way()
        start = stop
