"""What a name declares, with the comment above it and a record's summary and description."""

from __future__ import annotations

import re
import textwrap
from itertools import takewhile
from typing import Any

from ...base.positions import Position
from ...documents.tablegen import TableGenDocument
from ...ods.checks.mistakes import FORMAT
from ...ods.context import Context
from ...ods.extraction import records
from ...tablegen.evaluation.statements import Multiclass
from ...tablegen.evaluation.values import Field, Layout, Parameter, Record, Value, is_opaque, show
from ...tablegen.syntax.source import Token
from ..presentation.hover import Hover
from ..presentation.markdown import code_block, description, escaped
from .definitions import definition_at, extent, key_of
from .examples import accepted_line
from .navigation import meaning_at

_LONGEST_VALUE = 200
_LONGEST_DECLARATION = 20_000


def hover(document: TableGenDocument, position: Position) -> Hover | None:
    reading, context = document.reading(), document.project.context
    found = meaning_at(reading, document.path, position)
    if found is None:
        definition = definition_at(reading, document.path, position)
        binding = definition and definition.binding(FORMAT)
        example = (
            _example(definition.own, context) if definition and binding and extent(binding).holds(position) else ""
        )
        return Hover(example, extent(binding)) if example else None
    token, meaning = found
    code = "\n".join([*_comment_above(meaning.token), _signature(token.text, meaning)])
    sections = [
        code_block(code, "tablegen", _LONGEST_DECLARATION),
        *([_example(meaning, context), *_prose(meaning)] if type(meaning) is Record else ()),
    ]
    return Hover("\n\n".join(filter(None, sections)), token.place.range)


def _example(record: Record, context: Context) -> str:
    op = context.op(key_of(records.Record(record)) or "") if "Op" in record.layout.classes else None
    line = op and accepted_line(op, context)
    return code_block(line) if line else ""


def _signature(name: str, meaning: Any) -> str:
    match meaning:
        case Layout():
            return f"class {name}{parameters_text(meaning.parameters)}{_parents(meaning)}"
        case Record():
            return f"def {meaning.name}{_parents(meaning.layout)}"
        case Multiclass():
            return f"multiclass {name}{parameters_text(meaning.parameters)}"
        case Parameter():
            return parameter_text(meaning)
        case Field():
            return f"{meaning.type.name} {name}"
    # A local variable has a value for each use of its class or multiclass, or each turn of its loop.
    value = _assigned(meaning.expression) if meaning.is_global else ""
    return f"{meaning.type.name if meaning.type else 'defvar'} {name}{value}"


def parameters_text(parameters: dict[str, Parameter]) -> str:
    return f"<{', '.join(map(parameter_text, parameters.values()))}>" if parameters else ""


def parameter_text(parameter: Parameter) -> str:
    default = "" if parameter.is_required else _assigned(parameter.default)
    return f"{parameter.type.name} {parameter.token.text}{default}"


def _assigned(expression: Value) -> str:
    if callable(expression) or is_opaque(expression):
        return " = ..."
    return f" = {textwrap.shorten(show(expression), _LONGEST_VALUE, placeholder=' ...')}"


def _parents(layout: Layout) -> str:
    direct = [name for name, link in layout.classes.items() if link.child == layout.name != name]
    return f" : {', '.join(direct)}" if direct else ""


def _prose(record: Record) -> list[str]:
    view = records.Record(record)
    return [escaped(view.text("summary")), description(view.prose("description"))]


def _comment_above(token: Token) -> list[str]:
    """Only where the declaration starts its line, and without the rules that head a section."""
    line, column = token.source.position(token.offset)
    if not re.fullmatch(r"\s*(?:field\s+)?\w+(?:<[\w<>]+>)?\s+", token.source.file_lines[line][:column]):
        return []
    above = (each.strip() for each in reversed(token.source.file_lines[:line]))
    return list(takewhile(lambda each: each.startswith("//") and not each.startswith("//==="), above))[::-1]
