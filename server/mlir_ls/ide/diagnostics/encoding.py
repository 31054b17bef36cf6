"""The one error that a file gets if it is not text."""

from __future__ import annotations

import re

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Position, Range

# Editors decode the third byte in different ways.
is_bytecode = re.compile(r"ML[\xef\ufffd\udcef]R").match


def bytecode_error(advice: str) -> Diagnostic:
    magic = Range(Position(0, 0), Position(0, 4))
    return Diagnostic(magic, "error", Code.ENCODING, f"this is MLIR bytecode, not text; {advice}")


def decoding_error(error: UnicodeDecodeError) -> Diagnostic:
    if is_bytecode(error.object[:4].decode("latin-1")):
        return bytecode_error("convert it with `mlir-opt FILE`")
    place = Position(error.object.count(b"\n", 0, error.start), 0)
    return Diagnostic(Range(place, place), "error", Code.ENCODING, f"this file is not UTF-8: {error.reason}")
