"""The catalogues that a plug-in ships. Unlike a project's, they are whole or not made at all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ..ods.extraction.dialects import catalogue
from ..ods.extraction.documentation import documentation
from ..ods.extraction.records import Record, Records
from ..ods.generate import render
from ..tablegen.reader import Reader
from .discovery import Discovery
from .includes import Includes
from .roots import root_of


class UnreadableError(Exception):
    """Each argument is a line for the user."""


def catalogues(files: Sequence[Path], include_dirs: Sequence[Path]) -> dict[str, str]:
    """The text of each dialect's. Includes are also sought as for the project of the current folder."""
    discovery = Discovery(root_of(Path.cwd()) or Path.cwd())
    includes, reader = Includes.of_project(discovery, {}), Reader()
    given = [folder.resolve() for folder in include_dirs]
    readings = [reader.read(file, [*given, *includes.dirs_for(file)]) for file in map(Path.resolve, files)]
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise UnreadableError(*dict.fromkeys(map(str, problems)))
    read = {file for reading in readings for file in reading.files}
    upstream = {file.parents[1] for file in read if file.match("mlir/IR/OpBase.td")}
    own = {file for file in read if upstream.isdisjoint(file.parents)}

    def is_own(record: Record) -> bool:
        return record.place.path in own

    roots = list(map(Records, readings))
    entries = catalogue(roots, is_own)
    if not entries:
        raise UnreadableError("mlir-ls: these files define no dialect, and add to none")
    described = documentation(roots, is_own)
    for dialect, entry in entries.items():
        if not re.fullmatch(r"[A-Za-z_][\w$]*", dialect):
            raise UnreadableError(f"mlir-ls: '{dialect}' is not a valid name for a dialect")
        for mnemonic, op in entry["ops"].items():
            op["summary"] = described[f"{dialect}.{mnemonic}"].summary
    return {dialect: render(entry) for dialect, entry in entries.items()}
