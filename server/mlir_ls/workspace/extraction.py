"""Reads `.td` files into plain data that can be cached. Each function also gives the files that it read."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from ..ods.cpp_names import definitions_in
from ..ods.documentation import documentation
from ..ods.extract import catalogue
from ..ods.records import Json, Record, Records
from ..tablegen.reader import Reader, Reading
from .includes import Includes
from .installations import Mlir
from .settings import Fault
from .survey import Survey

_MOST_FAULTS_A_ROOT = 20


def project(survey: Survey, overlay: Mapping[Path, str]) -> tuple[Json, set[Path]]:
    includes = Includes.of_project(survey, overlay)
    reader = Reader(overlay=dict(overlay), assume_ods=survey.mlir is None)
    readings = _read(reader, includes, includes.roots)
    roots = list(map(Records, readings))
    upstream_dirs = survey.mlir.include_dirs if survey.mlir else ()
    files = _files(readings)
    own = {file for file in files if not any(file.is_relative_to(each) for each in upstream_dirs)}

    def is_own(record: Record) -> bool:
        return record.place.path in own

    entries = _mark_incomplete(catalogue(roots, is_own), readings)
    if includes.unreadable:  # Such a file may add to any dialect.
        for entry in entries.values():
            entry["incomplete"] = True
    homes = {
        dialect["name"]: str((dialect if is_own(dialect) else record).place.path)
        for _, dialect, record in definitions_in(roots)
        if is_own(record)
    }
    if survey.mlir is None:
        for section in (entry[name] for entry in entries.values() for name in ("ops", "values")):
            section.update({key: {"opaque": True} for key in section})
    return {
        "entries": entries,
        "documentation": documentation(roots, is_own),
        "homes": homes,
        "faults": _faults(readings, "mlir/" if survey.mlir is None else None, includes.unreadable),
        "unreadable": [Fault(str(file), 0, f"not read: {reason}") for file, reason in includes.unreadable.items()],
    }, files


def upstream(mlir: Mlir) -> tuple[Json, set[Path]]:
    includes = _includes(mlir)
    readings = _read(Reader(), includes, includes.roots)
    entries = _mark_incomplete(catalogue(list(map(Records, readings))), readings)
    return {"entries": entries, "faults": _faults(readings)}, _files(readings)


def upstream_documentation(mlir: Mlir, dialect: str) -> tuple[Json, set[Path]]:
    """Reads only the roots that can see the dialect."""
    includes = _includes(mlir)
    names_it = re.compile(rf'\blet name\s*=\s*"{re.escape(dialect)}"').search
    homes = {file for file in mlir.files if names_it(includes.text(file))}
    roots = [root for root in includes.roots if not homes.isdisjoint(includes.closure(root))]
    readings = _read(Reader(), includes, roots)
    found = documentation(
        map(Records, readings), lambda record: (record["opDialect"] or record["dialect"])["name"] == dialect
    )
    return found, _files(readings)


def _includes(mlir: Mlir) -> Includes:
    return Includes(mlir.files, mlir.include_dirs, {}, {})


def _read(reader: Reader, includes: Includes, roots: Iterable[Path]) -> list[Reading]:
    return [reader.read(root, includes.dirs_for(root)) for root in roots]


def _files(readings: Iterable[Reading]) -> set[Path]:
    return {file for reading in readings for file in reading.files}


def _mark_incomplete(entries: dict[str, Json], readings: Sequence[Reading]) -> dict[str, Json]:
    """A dialect that a faulty root can see may have more ops than were read."""
    for reading in readings:
        if reading.problems or reading.missing:
            for dialect in Records(reading).derived_from("Dialect"):
                entries.get(dialect["name"], {})["incomplete"] = True
    return entries


def _faults(readings: Sequence[Reading], expected: str | None = None, unreadable: Container[Path] = ()) -> list[Fault]:
    """Without those about includes that are `expected` to be missing, or are known to be `unreadable`."""
    known = {each.token.place for reading in readings for each, file in reading.includes.items() if file in unreadable}
    problems = (problem for reading in readings for problem in reading.problems[:_MOST_FAULTS_A_ROOT])
    faults = (Fault(str(place.path), place.line, message) for place, message in problems if place not in known)
    return sorted({fault for fault in faults if not (expected and expected in fault.message)})
