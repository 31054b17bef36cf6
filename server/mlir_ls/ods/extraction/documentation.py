"""From records to their documentation."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..model.documentation import Documentation
from .cpp_names import definitions_in
from .records import Record, Records


def documentation(roots: Iterable[Records], is_wanted: Callable[[Record], bool]) -> dict[str, Documentation]:
    """By an op's name, or by a key such as `!llvm.ptr`."""
    found = {}
    for key, _, record in definitions_in(roots):
        if key not in found and is_wanted(record):
            path, line, column, length = record.place
            found[key] = Documentation(
                str(path), line, column, length, record.text("summary"), record.prose("description")
            )
    return found
