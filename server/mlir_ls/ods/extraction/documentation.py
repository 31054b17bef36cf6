"""From records to their documentation."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..model.documentation import Documentation
from .cpp_names import definitions_in
from .passes import options_of, pass_records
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


def pass_documentation(roots: Iterable[Records], is_wanted: Callable[[Record], bool]) -> dict[str, Documentation]:
    """By keys such as `--inline` and `--inline=max-iterations`."""
    found = {}
    for flag, record in pass_records(roots, is_wanted):
        path, line, column, length = record.place
        own = found[f"--{flag}"] = Documentation(
            str(path), line, column, length, record.text("summary"), record.prose("description")
        )
        for name, option in options_of(record).items():
            default = f" = {option.text('defaultValue')}" * bool(option.text("defaultValue"))
            kind = f"`{option.text('type')}{default}`" + ", a list" * option.is_a("ListOption")
            found[f"--{flag}={name}"] = own._replace(summary=option.text("description"), description=kind)
    return found
