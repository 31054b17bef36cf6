"""What we tell the user of a text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from .positions import Range

MOST_OPS_REPORTED = 1000
LONGEST_MESSAGE = 2000
Severity = Literal["error", "warning", "hint"]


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
    OLDER_MLIR = "older-mlir"
    SETTINGS = "settings"
    COMPILER = "compiler"
    EXPECTATION = "expectation"
    FILECHECK = "filecheck"
    DEAD_CHECK = "dead-check"
    UNKNOWN_PASS = "unknown-pass"
    OUT_OF_BOUNDS = "out-of-bounds"
    DIVISION_BY_ZERO = "division-by-zero"
    NEVER_RUNS = "never-runs"
    RACE = "race"
    USE_AFTER_FREE = "use-after-free"
    UNINITIALIZED = "uninitialized"
    CONSUMED_HANDLE = "consumed-handle"
    UNUSED = "unused"
    TABLEGEN = "tablegen"
    EXAMPLE = "example"
    MISSING_INCLUDE = "missing-include"


@dataclass(frozen=True)
class Diagnostic:
    range: Range
    severity: Severity
    code: Code
    message: str
    related: tuple[tuple[Range, str], ...] = ()
