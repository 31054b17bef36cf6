"""Which files are MLIR."""

from __future__ import annotations

import re
from collections.abc import Iterable

SHARED_SUFFIXES = (".fir", ".cir")
"""These are also FIRRTL's own language and SPICE's, so the text decides."""
MLIR_SUFFIXES = (
    *(".mlir", ".qke", ".llzk", ".stablehlo"),
    *(".ttir", ".ttgir", ".ttcir", ".tttcir", ".ttsharedir", ".ttadapter", ".glir"),
    *SHARED_SUFFIXES,
)
TABLEGEN_SUFFIX = ".td"
_starts_like_mlir = re.compile(
    r"""%[\w$.-]+\s*[=,:] | [#!][\w$.-]+\s*= | "[\w$.]+"\s*\( | [a-z_][a-z\d_]*\.[a-z_][\w$.]*(?<!\.cir)(?:\s|\(|$)
      | module\s*(?:[{@]|attributes\b) | func\s+(?:private\s+)?@ | \{-\#""",
    re.X,
).match


def is_other_language(name: str, lines: Iterable[str]) -> bool:
    """Whether a file has one of MLIR's suffixes only by coincidence."""
    if not name.endswith(SHARED_SUFFIXES):
        return False
    stripped = (line.lstrip("\ufeff \t").rstrip() for line in lines)
    first = next((line for line in stripped if line and not line.startswith("//")), None)
    return first is not None and not _starts_like_mlir(first)
