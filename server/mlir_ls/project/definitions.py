"""What a project's `.td` files define: from the cache if it holds, and else from `extraction`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from ..base.stamps import Stamps, stamps
from ..ods.catalogue import Json
from ..ods.context import Entries
from ..ods.model.documentation import Documentation
from .discovery import Discovery
from .disk_cache import cached
from .installations import Mlir
from .settings import FILE_NAME, FileFault
from .walk import MOST_FOLDERS


@dataclass
class Definitions:
    entries: Entries = field(default_factory=Entries)
    documentation: dict[str, Documentation] = field(default_factory=dict)
    """By an op's name, or by a key such as `!hw.array`."""
    homes: dict[str, str] = field(default_factory=dict)
    """By dialect, the file that defines it, or that adds to it."""
    faults: list[FileFault] = field(default_factory=list)
    unreadable: list[FileFault] = field(default_factory=list)
    """The files that could not be read at all."""
    advice: list[str] = field(default_factory=list)
    """What the user could do for fuller checks."""
    inputs: Stamps = field(default_factory=dict)
    """The files that were read or sought."""


def read_definitions(discovery: Discovery, overlay: Mapping[Path, str]) -> Definitions:
    """`overlay` has the unsaved texts."""
    if overlay:
        own, files = _extraction().project(discovery, overlay)
    else:
        inputs = stamps(discovery.sources), discovery.mlir, discovery.settings.include
        own, files = cached(f"project {discovery.root}", inputs, lambda: _extraction().project(discovery, {}))
    upstream: Json = {"entries": {}, "faults": []}
    if mlir := discovery.own_mlir:
        name = f"catalogue {mlir.include_dirs}"
        upstream, upstream_files = cached(name, stamps(mlir.files), lambda: _extraction().upstream(mlir))
        files = files | upstream_files
    return Definitions(
        Entries(own["entries"], upstream["entries"]),
        _documentation(own["documentation"]),
        own["homes"],
        [FileFault(*each) for each in own["faults"] + upstream["faults"]],
        [FileFault(*each) for each in own["unreadable"]],
        _advice(discovery) if own["entries"] else [],
        files,
    )


def upstream_documentation(mlir: Mlir, dialect: str) -> dict[str, Documentation]:
    name = f"documentation {mlir.include_dirs} {dialect}"
    return _documentation(cached(name, None, lambda: _extraction().upstream_documentation(mlir, dialect))[0])


def _extraction() -> ModuleType:
    """Imported late, since a cached reading needs no reader."""
    from . import extraction

    return extraction


def _documentation(stored: Json) -> dict[str, Documentation]:
    return {key: Documentation(*fields) for key, fields in stored.items()}


def _advice(discovery: Discovery) -> list[str]:
    advice = []
    if discovery.mlir is None:
        advice.append(
            "MLIR's .td files were not found, so only the names of this project's ops are checked. For the full checks,"
            " install them (libmlir-22-dev on Debian, mlir from conda-forge, llvm from Homebrew)"
            f" or set `mlir` in {FILE_NAME}."
        )
    if discovery.is_cut_short:
        advice.append(
            f"Only the nearest {MOST_FOLDERS} folders were searched for .td files; set `exclude` in {FILE_NAME}."
        )
    return advice
