"""Rename. It changes names and nothing else: what may be one thing is renamed together, or else it says why not."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema import Role
from ...sema.lexical import is_name, name_of, token_end
from ..edits import Edit
from ..lit.filecheck_variables import variable_at
from ..lit.symbol_mentions import mentions_in_comments
from .rename_scopes import Plan, Refusal, plan

_SUFFIX_RULE = "digits alone, or letters, digits and _ $ . - with no digit first"
_WORD_RULE = "letters, digits and _ $ . with a letter or _ first"
_NAMES = {
    "%": ("a value", _SUFFIX_RULE),
    "^": ("a block", _SUFFIX_RULE),
    "#": ("an attribute alias", _SUFFIX_RULE.replace(" .", "")),
    "!": ("a type alias", _SUFFIX_RULE.replace(" .", "")),
    "@": ("a symbol", f"{_WORD_RULE}, or a string in quotes"),
    "": ("a map identifier", _WORD_RULE),
}
_MAP_KEYWORDS = ("ceildiv", "floordiv", "mod", "symbol")


class Target(NamedTuple):
    """A name under the cursor that can be renamed."""

    range: Range
    name: str
    edits: Callable[[str], list[Edit]]
    """For a new name as the user typed it. It may raise `Refusal`."""


def prepare_rename(document: Document, position: Position) -> Target | None:
    """Raises `Refusal` where no new name would be safe."""
    return _filecheck_variable(document, position) or _named_in_code(document, position)


def rename(document: Document, position: Position, new_name: str) -> list[Edit]:
    target = prepare_rename(document, position)
    if target is None:
        raise Refusal("there is no value, block, symbol, alias or map identifier here")
    return target.edits(new_name.strip())


def _named_in_code(document: Document, position: Position) -> Target | None:
    found = document.occurrence_at(position)
    if found is None or found.role in (Role.OP_NAME, Role.FOREIGN):
        return None
    start, end = found.range
    text = document.lines[start.line]
    end = Position(start.line, token_end(text, start.column))  # Without a result number.
    token = text[start.column : end.column]
    name = name_of(token)
    sigil = name[0] if name[0] in _NAMES else ""
    edits = partial(_edits, document, sigil, name, plan(found, name))
    return Target(Range(start, end), re.sub('^"', '@"', token), edits)


def _filecheck_variable(document: Document, position: Position) -> Target | None:
    variable = variable_at(document, position)
    if variable is None:
        return None

    def edits(new: str) -> list[Edit]:
        if refusal := variable.refusal(new):
            raise Refusal(refusal)
        return [Edit(where, new) for where in variable.references()]

    start, end = variable.range
    return Target(variable.range, document.lines[start.line][start.column : end.column], edits)


def _edits(document: Document, sigil: str, old: str, change: Plan, typed: str) -> list[Edit]:
    new = _valid_token(sigil, typed)
    if name_of(new) != old:
        change.check(name_of(new))
    edits = []
    for where in change.ranges:
        text = document.lines[where.start.line]
        token = new if text[where.start.column] != '"' else new[1:] if new[1] == '"' else f'"{new[1:]}"'
        # `%0-1` is a subtraction, but `%i-1` is one name.
        would_join = token_end(token + text[where.end.column :][:1], 0) > len(token)
        edits.append(Edit(where, token + " " * would_join))
    if sigil == "@" and edits:
        mentions = {*mentions_in_comments(document, edits[0].range.start.line, old[1:])}
        if mentions and new[1] == '"':
            raise Refusal("the test's comments name this symbol, so its new name must need no quotes")
        edits += [Edit(where, new[1:]) for where in sorted(mentions)]
    return edits


def _valid_token(sigil: str, typed: str) -> str:
    noun, rule = _NAMES[sigil]
    token = sigil + typed.removeprefix(sigil)
    is_valid = is_name(token, sigil) and token.isprintable() and token != '@""'
    if not is_valid or (sigil in ("#", "!") and "." in token):
        raise Refusal(f"'{typed}' is not a valid name for {noun}: use {rule}")
    if token in _MAP_KEYWORDS:
        raise Refusal(f"'{token}' is a keyword in maps")
    return token
