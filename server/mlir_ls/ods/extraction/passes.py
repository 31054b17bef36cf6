"""From records to the passes that they declare."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from .records import Record, Records


def pass_records(roots: Iterable[Records], is_wanted: Callable[[Record], bool]) -> Iterator[tuple[str, Record]]:
    """Each with its flag."""
    records = (record for each in roots for record in each.derived_from("PassBase"))
    return ((record.text("argument"), record) for record in records if record.text("argument") and is_wanted(record))


def options_of(record: Record) -> dict[str, Record]:
    return {each.text("argument"): each for each in record["options"] or () if each.text("argument")}


def passes(roots: Iterable[Records], is_wanted: Callable[[Record], bool] = lambda _: True) -> dict[str, list[str]]:
    """The names of each one's options, by its flag."""
    return {flag: [*options_of(record)] for flag, record in pass_records(roots, is_wanted)}
