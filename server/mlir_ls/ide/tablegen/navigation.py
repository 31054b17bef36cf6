"""From a name to its declaration and its uses."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from ...base.positions import Position
from ...documents.tablegen import TableGenDocument
from ...tablegen.reader import Reading
from ...tablegen.syntax.source import Place, Token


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


def _location(token: Token) -> Location:
    place = token.place
    return Location(place, token.source.file_lines[place.line])
