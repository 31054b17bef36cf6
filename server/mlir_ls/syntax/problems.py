"""What is wrong, and where."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .tree import Node

Span = tuple[int, int]
"""A start and an end in a node's own text, each `row << ROW_SHIFT | column`. Rows skip the insides of regions."""
ROW_SHIFT = 32
COLUMN_MASK = (1 << ROW_SHIFT) - 1

TOO_DEEP = "this is nested too deeply"


class Code(StrEnum):
    """Users' settings name these, so they never change. Each is in docs/diagnostics.md."""

    SYNTAX = "syntax"
    INVALID_TYPE = "invalid-type"
    INVALID_ATTRIBUTE = "invalid-attribute"
    NON_AFFINE = "non-affine"
    UNKNOWN_OP = "unknown-op"
    UNKNOWN_DIALECT = "unknown-dialect"
    UNDEFINED = "undefined"
    REDEFINED = "redefined"
    TYPE_MISMATCH = "type-mismatch"
    DOMINANCE = "dominance"
    ISOLATION = "isolation"
    TERMINATOR = "terminator"
    SUCCESSOR = "successor"
    CONSTRAINT = "constraint"
    INVARIANT = "invariant"
    LIMIT = "limit"
    ENCODING = "encoding"
    NEWER_MLIR = "newer-mlir"
    SETTINGS = "settings"
    COMPILER = "compiler"
    EXPECTATION = "expectation"
    OUT_OF_BOUNDS = "out-of-bounds"
    DIVISION_BY_ZERO = "division-by-zero"
    NEVER_RUNS = "never-runs"
    TABLEGEN = "tablegen"
    MISSING_INCLUDE = "missing-include"


class Place(NamedTuple):
    node: Node
    span: Span


class Note(NamedTuple):
    place: Place
    message: str


@dataclass(slots=True)
class Problem:
    code: Code
    message: str
    place: Place
    notes: tuple[Note, ...] = ()
    misspelt: str | None = None
    """A name that nothing defines. Suggestions depend on the whole scope, so they are found on publishing."""
    cause: Hashable = None
    """Problems with one cause are shown as the first of them, with the rest as notes."""


class ParseError(Exception):
    """Ends the reading of one op, which is then read again tolerantly."""

    def __init__(
        self, message: str, span: Span, code: Code = Code.SYNTAX, note: tuple[Span, str] | None = None
    ) -> None:
        self.message = message
        self.span = span
        self.code = code
        self.note = note
        self.misspelt: str | None = None
