"""Reads `.td` files into plain data that can be cached. Each function also gives the files that it read or sought."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from ..base.stamps import Stamps
from ..ods.catalogue import PASSES, Json
from ..ods.checks import mistake_in
from ..ods.extraction.cpp_names import definitions_in
from ..ods.extraction.dialects import catalogue
from ..ods.extraction.documentation import documentation, pass_documentation
from ..ods.extraction.records import Record, Records
from ..tablegen.reader import Reader, Reading
from .dependencies import Dependency
from .discovery import Discovery
from .includes import Includes
from .installations import Mlir
from .settings import FileFault

_MOST_FAULTS_A_ROOT = 20
_find_helper = re.compile(r"\bparse\s*\([^)]*OpAsmParser[^)]*\)\s*\{\s*return\s+(?:[\w:]*::)?(\w+)").search


def project(discovery: Discovery, overlay: Mapping[Path, str]) -> tuple[Json, Stamps]:
    return _dialects(Includes.of_project(discovery, overlay), discovery.dependencies, discovery.mlir, overlay)


def dependency(own: Dependency, others: Sequence[Dependency], mlir: Mlir | None) -> tuple[Json, Stamps]:
    dirs = [*own.include_dirs, *(folder for each in others for folder in each.include_dirs)]
    return _dialects(
        Includes(own.folder, own.files, [*dirs, *(mlir.include_dirs if mlir else ())], {}, {}), others, mlir, {}
    )


def _dialects(
    includes: Includes, dependencies: Sequence[Dependency], mlir: Mlir | None, overlay: Mapping[Path, str]
) -> tuple[Json, Stamps]:
    reader = Reader(overlay=dict(overlay), assume_ods=mlir is None)
    readings = _read(reader, includes, [root for root in includes.roots if not includes.is_fixture(root)])
    roots = list(map(Records, readings))
    upstream_dirs = mlir.include_dirs if mlir else ()
    files = _files(readings) - ({file for each in dependencies for file in each.files} - {*includes.files})
    own = {file for file in files if not any(file.is_relative_to(each) for each in upstream_dirs)}

    def is_own(record: Record) -> bool:
        return record.place.path in own

    entries = _mark_incomplete(catalogue(roots, is_own, mistake_in), readings)
    if includes.unreadable:  # Such a file may add to any dialect.
        for entry in entries.values():
            entry["incomplete"] = True
    homes = {
        dialect["name"]: str((dialect if is_own(dialect) else record).place.path)
        for _, dialect, record in definitions_in(roots)
        if is_own(record)
    }
    if mlir is None:
        for section in (entry[name] for entry in entries.values() for name in ("ops", "values")):
            section.update({key: {"opaque": True} for key in section})
    return {
        "entries": entries,
        "documentation": documentation(roots, is_own) | pass_documentation(roots, is_own),
        "homes": homes,
        "families": {key: _families(record) for key, _, record in definitions_in(roots) if _is_hand_written(record)},
        "faults": _faults(readings, mlir is None, includes.unreadable),
        "unreadable": [FileFault(str(file), 0, f"not read: {reason}") for file, reason in includes.unreadable.items()],
    }, reader.inputs


def _is_hand_written(record: Record) -> bool:
    return record.is_a("Op") and bool(record["hasCustomAssemblyFormat"])


def _families(op: Record) -> list[str]:
    """The C++ helper that its parser calls, as `name()`, and its classes, the nearest first."""
    helper = _find_helper(op.text("extraClassDefinition") + op.text("extraClassDeclaration"))
    return [f"{helper[1]}()", *op.classes] if helper else op.classes


def upstream(mlir: Mlir) -> tuple[Json, Stamps]:
    includes, reader = _includes(mlir), Reader()
    readings = _read(reader, includes, includes.roots)
    entries = _mark_incomplete(catalogue(list(map(Records, readings))), readings)
    return {"entries": entries, "faults": _faults(readings)}, reader.inputs


def upstream_documentation(mlir: Mlir, dialect: str) -> tuple[Json, Stamps]:
    """Reads only the roots that can see the dialect."""
    includes, reader = _includes(mlir), Reader()
    if dialect == PASSES:
        readings = _read(
            reader, includes, [file for file in mlir.files if "mlir/Pass/PassBase.td" in includes.text(file)]
        )
        return pass_documentation(map(Records, readings), lambda _: True), reader.inputs
    names_it = re.compile(rf'\blet name\s*=\s*"{re.escape(dialect)}"').search
    homes = {file for file in mlir.files if names_it(includes.text(file))}
    roots = [root for root in includes.roots if not homes.isdisjoint(includes.closure(root))]
    readings = _read(reader, includes, roots)
    found = documentation(
        map(Records, readings), lambda record: (record["opDialect"] or record["dialect"])["name"] == dialect
    )
    return found, reader.inputs


def _includes(mlir: Mlir) -> Includes:
    return Includes(None, mlir.files, mlir.include_dirs, {}, {})


def _read(reader: Reader, includes: Includes, roots: Iterable[Path]) -> list[Reading]:
    return [reader.read(root, includes.dirs_for(root)) for root in roots]


def _files(readings: Iterable[Reading]) -> set[Path]:
    return {file for reading in readings for file in reading.files}


def _mark_incomplete(entries: dict[str, Json], readings: Sequence[Reading]) -> dict[str, Json]:
    for reading in readings:
        for name in _incomplete_dialects(reading) if reading.problems or reading.missing else ():
            entries.get(name, {})["incomplete"] = True
    return entries


def _incomplete_dialects(reading: Reading) -> set[str]:
    """Those that may have more ops than a faulty root gave."""
    records = Records(reading)
    dialects = records.derived_from("Dialect")
    missing = {each.token.place: each.argument for each, file in reading.includes.items() if file is None}
    if reading.lacks_classes or any(place not in missing for place, _ in reading.problems):
        return {dialect["name"] for dialect in dialects}
    # What is missing adds to a dialect only if it is named for it, or is included among its definitions.
    includers, names = {place.path for place in missing}, " ".join(missing.values()).lower()
    found = {dialect["name"] for _, dialect, record in definitions_in([records]) if record.place.path in includers}
    for dialect in dialects:
        if dialect.place.path in includers or dialect.text("name").replace("_", "") in names.replace("_", ""):
            found.add(dialect["name"])
    return found


def _faults(readings: Sequence[Reading], lacks_mlir: bool = False, unreadable: Container[Path] = ()) -> list[FileFault]:
    """Without those about includes whose cause is reported once: they are MLIR's, or are `unreadable`."""
    explained = {
        each.token.place
        for reading in readings
        for each, file in reading.includes.items()
        if file in unreadable or (lacks_mlir and file is None and each.argument.startswith("mlir/"))
    }
    problems = (problem for reading in readings for problem in reading.problems[:_MOST_FAULTS_A_ROOT])
    return sorted(
        {FileFault(str(place.path), place.line, message) for place, message in problems if place not in explained}
    )
