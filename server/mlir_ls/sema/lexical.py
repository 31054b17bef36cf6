"""What can be told of a line without reading its op: its comment, its tokens, and the names and locations in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..syntax import tokens
from ..syntax.parsing.attributes import attribute_keywords
from ..syntax.parsing.types import type_keywords
from ..syntax.tokens import LOOSE_STRING, SPACE, match_token, string_value, symbol_value

_KINDS = {"%": tokens.VALUE, "^": tokens.BLOCK, "#": tokens.HASH, "!": tokens.BANG, "@": tokens.SYMBOL, "": tokens.WORD}
_match_code = re.compile(rf'(?:[^"/]++|{LOOSE_STRING}|/(?!/))*+(?=//)').match
_find_dialect_names = re.compile(r"([!#][A-Za-z_][\w$]*)[.<]([\w$.]+)").finditer
_may_hold_location = re.compile(r'"\s*:\s*\d').search
_find_strings = re.compile(rf"//.*|({LOOSE_STRING})(?:\s*:\s*(\d{{1,9}})(?:\s*:\s*(\d{{1,9}}))?)?", re.A).finditer

find_names = re.compile(r"[%^@#!]?[\w$.\-]+").finditer
"""All that may be meant as a name, valid or not."""


class FileLocation(NamedTuple):
    """As in `"model.py":40:7`."""

    span: tuple[int, int]
    name: str
    line: int
    column: int
    """Both count from 1."""


def code_end(line: str) -> int:
    """Where its comment starts, or else its length."""
    code = _match_code(line) if "//" in line else None
    return code.end() if code else len(line)


def is_comment(line: str) -> bool:
    return "//" in line and line.lstrip(SPACE).startswith("//")


def token_end(line: str, column: int) -> int:
    match = match_token(line, column)
    return match.end() if match else column


def is_name(text: str, sigil: str) -> bool:
    """Whether it is one token, of the kind that starts so. With no sigil, a bare word."""
    match = match_token(text)
    return bool(match and match[_KINDS[sigil]] == text)


def name_of(token: str) -> str:
    """A symbol may be spelt `@f`, `@"f"` or, as a `sym_name`, `"f"`."""
    return f"@{string_value(token)}" if token[0] == '"' else f"@{symbol_value(token)}" if token[0] == "@" else token


def words_in(text: str) -> Iterator[str]:
    end = 0
    while match := match_token(text, end):
        end = match.end()
        yield from filter(None, [match[tokens.WORD]])


def keywords() -> set[str]:
    """Those that start the builtin types and attributes."""
    return {*type_keywords(), *attribute_keywords()}


def dialect_names(line: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """The key of each dialect's type or attribute, such as `!llvm.ptr`, with its columns."""
    return ((f"{match[1]}.{match[2]}", match.span()) for match in _find_dialect_names(line))


def file_locations(line: str) -> Iterator[FileLocation]:
    for match in _find_strings(line) if '"' in line and _may_hold_location(line) else ():
        if match[2] and (token := match_token(match[1])) and token.lastindex == tokens.STRING:
            yield FileLocation(match.span(), string_value(match[1]), max(int(match[2]), 1), max(int(match[3] or 1), 1))
