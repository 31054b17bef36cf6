"""A project whose MLIR was not found may follow a newer one. What ours lacks is then a warning, unless misspelt."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..ir.types import FLOATS
from ..ods.context import CATALOGUE_VERSION
from ..ods.definitions import Dialect
from ..text.spelling import is_one_slip_from
from .cursor import Cursor
from .problems import COLUMN_MASK, ROW_SHIFT, Code, ParseError

_match_word = re.compile(r'"?([A-Za-z_][\w$.]*)').match
_is_type = re.compile(r"[su]?i\d+$").match
_CORE_WORDS = frozenset(
    [
        *FLOATS,
        *("i1", "i8", "i16", "i32", "i64", "index", "none", "complex", "tuple", "tensor", "memref", "vector"),
        *("true", "false", "unit", "array", "dense", "sparse", "strided", "affine_map", "affine_set", "loc"),
    ]
)


class Judged(ParseError):
    """It is in a type or an attribute, whose own dialect has had its say."""


def perhaps_newer(error: ParseError) -> ParseError:
    advice = f"this assumes MLIR {CATALOGUE_VERSION}; if the project follows another, set `mlir` in mlir-ls.toml"
    return Judged(f"{error.message} ({advice})", error.span, Code.NEWER_MLIR)


def judged(p: Cursor, error: ParseError, dialect: Dialect, syntax: Iterable[str]) -> ParseError:
    """The error, or a warning if it is at a word that is like none in the `syntax` or the dialect."""
    line, column = p.origin + (error.span[0] >> ROW_SHIFT), error.span[0] & COLUMN_MASK
    match = _match_word(p.lines[line], column) if 0 <= line < len(p.lines) else None
    if isinstance(error, Judged) or error.code is not Code.SYNTAX or not dialect.may_be_outdated or match is None:
        return error
    word = match[1]
    starts_op = not p.lines[line][:column].strip() and ("." in word or word == "return")
    known = {*_CORE_WORDS, *dialect.enum_cases, *re.findall(r"\w+", " ".join(syntax))}
    offered = set(re.findall(r"\w+", error.message)) - {word}
    is_slip = word in known or _is_type(word) or is_one_slip_from(word, known | offered)
    return error if is_slip or starts_op else perhaps_newer(error)
