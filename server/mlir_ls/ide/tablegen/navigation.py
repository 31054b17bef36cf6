"""From a name to its declaration and its uses."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from ...base.positions import Position, Range
from ...documents.tablegen import TableGenDocument
from ...ods.extraction import records
from ...tablegen.evaluation.statements import Multiclass
from ...tablegen.evaluation.values import Layout, Record
from ...tablegen.reader import Reading
from ...tablegen.syntax.parser import leaves
from ...tablegen.syntax.source import Place, Token
from ..lit.comments import Named
from ..refactoring.rename_scopes import Refusal
from .definitions import definition_at, key_of, mnemonic_of

_RESERVED = (
    "assert", "bit", "bits", "class", "code", "dag", "def", "defm", "defset", "deftype", "defvar", "dump", "else",
    "false", "field", "foreach", "if", "in", "include", "int", "let", "list", "multiclass", "string", "then", "true",
)  # fmt: skip


class Location(NamedTuple):
    place: Place
    line_text: str
    """For converting columns."""


def meaning_at(reading: Reading, path: Path, position: Position) -> tuple[Token, Any] | None:
    """The name there, and the class, record, multiclass, field, argument or variable that it stands for."""
    for _, names in reversed(reading.parts):
        for source, tokens in names.used_tokens.items():
            if 0 <= position.line - source.first_line <= source.line_breaks and source.path == path:
                for token in tokens:
                    if token.place.range.holds(position):
                        return token, names.uses[token]
    return None


def definition(document: TableGenDocument, position: Position) -> Location | None:
    reading = document.reading()
    for directive, path in reading.includes.items():
        if path and directive.token.source.path == document.path and directive.token.place.range.holds(position):
            return Location(Place(path, 0, 0, 0), "")
    found = meaning_at(reading, document.path, position)
    return _location(found[1].token) if found else None


def references(document: TableGenDocument, position: Position, with_declaration: bool) -> list[Location]:
    """In the file, in what it includes, and in the workspace's other `.td` files."""
    reading = document.reading()
    found = meaning_at(reading, document.path, position)
    if found is None:
        return []
    word, declaration = found[0].text, found[1].token
    parts = {names for each in (reading, *document.readings_that_mention(word)) for _, names in each.parts}
    tokens = [
        token
        for names in parts
        for token, meaning in names.uses.items()
        if token.text == word and meaning.token.place == declaration.place
    ]
    uses = set(map(_location, tokens)) - {_location(declaration)}
    return sorted(uses | {_location(declaration)} if with_declaration else uses)


def renamed_places(document: TableGenDocument, position: Position, new: str | None = None) -> list[Location]:
    """All that a rename would change, the name at the position first."""
    reading = document.reading()
    found = meaning_at(reading, document.path, position)
    if found is None:
        raise Refusal("there is no name here")
    token, meaning = found
    home = meaning.token.source.path
    if home != document.path and home not in document.project.discovery.files:
        raise Refusal(f"'{token.text}' is declared in {home.name}, which is not this project's")
    if meaning.token.text != token.text or getattr(meaning, "name", token.text) != token.text:
        raise Refusal(f"the name '{token.text}' is put together from pieces")
    if new is None:
        return [_location(token)]
    if not re.fullmatch(r"[A-Za-z_]\w*", new, re.A) or new in _RESERVED:
        raise Refusal(f"'{new}' is not a valid name")
    places = references(document, position, with_declaration=True)
    if new != token.text and _is_taken(document, meaning, new, places):
        raise Refusal(f"'{new}' is already in use")
    return places


def _is_taken(document: TableGenDocument, meaning: Any, new: str, places: list[Location]) -> bool:
    readings = [document.reading(), *document.readings_that_mention(meaning.token.text)]
    key = {Layout: f"class {new}", Multiclass: f"multiclass {new}"}.get(type(meaning), new)
    if any(key in reading.table for reading in readings):
        return True
    # A name in a statement that has one of the places may hide it, or be hidden.
    wanted = {each.place for each in places}
    statements = (each for reading in readings for parsed, _ in reading.parts for each in parsed.statements)
    for tokens in (leaves([each]) for each in dict.fromkeys(statements) if key == new):
        if any(each.text == new for each in tokens) and any(each.place in wanted for each in tokens):
            return True
    return False


def _location(token: Token) -> Location:
    place = token.place
    return Location(place, token.source.file_lines[place.line])


def mnemonic_at(document: TableGenDocument, position: Position, or_name: bool = False) -> Named | None:
    """The op, type, attribute or pass whose mnemonic, or else whose record's name, is at the position."""
    reading = document.reading()
    found = meaning_at(reading, document.path, position)
    if found and or_name and isinstance(found[1], Record):
        key, where = key_of(records.Record(found[1])), found[0].place.range
    elif definition := definition_at(reading, document.path, position):
        string = definition.string_of(mnemonic_of(definition.record))
        key, where = key_of(definition.record) if string else None, string or Range(position, position)
    else:
        return None
    return Named(key, where, "") if key and where.holds(position) else None
