"""What a workspace's `.td` files define: from the cache if it holds, and else from `extraction`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from ..ods.documentation import Documentation
from ..ods.records import Json
from ..ods.registry import Entries
from .disk_cache import cached, stamps
from .installations import Mlir
from .settings import FILE_NAME, Fault
from .survey import MOST_FOLDERS, Survey


@dataclass
class Project:
    entries: Entries = field(default_factory=Entries)
    documentation: dict[str, Documentation] = field(default_factory=dict)
    """By an op's name, or by a key such as `!hw.array`."""
    homes: dict[str, str] = field(default_factory=dict)
    """By dialect, the file that defines it, or that adds to it."""
    faults: list[Fault] = field(default_factory=list)
    unreadable: list[Fault] = field(default_factory=list)
    """The files that could not be read at all."""
    advice: list[str] = field(default_factory=list)
    """What the user could do for fuller checks."""


def read_project(survey: Survey, overlay: Mapping[Path, str]) -> Project:
    """`overlay` has the unsaved texts."""
    if overlay:
        own, _ = _extraction().project(survey, overlay)
    else:
        inputs = stamps(survey.sources), survey.mlir, survey.settings.include
        own = cached(f"project {survey.folders}", inputs, lambda: _extraction().project(survey, {}))
    upstream: Json = {"entries": {}, "faults": []}
    if mlir := survey.own_mlir:
        upstream = cached(f"catalogue {mlir.include_dirs}", stamps(mlir.files), lambda: _extraction().upstream(mlir))
    return Project(
        Entries(own["entries"], upstream["entries"]),
        _documentation(own["documentation"]),
        own["homes"],
        [Fault(*each) for each in own["faults"] + upstream["faults"]],
        [Fault(*each) for each in own["unreadable"]],
        _advice(survey) if own["entries"] else [],
    )


def upstream_documentation(mlir: Mlir, dialect: str) -> dict[str, Documentation]:
    name = f"documentation {mlir.include_dirs} {dialect}"
    return _documentation(cached(name, None, lambda: _extraction().upstream_documentation(mlir, dialect)))


def _extraction() -> ModuleType:
    """Imported late, since a cached reading needs no reader."""
    from . import extraction

    return extraction


def _documentation(stored: Json) -> dict[str, Documentation]:
    return {key: Documentation(*fields) for key, fields in stored.items()}


def _advice(survey: Survey) -> list[str]:
    advice = []
    if survey.mlir is None:
        advice.append(
            "MLIR's .td files were not found, so only the names of this project's ops are checked. For the full checks,"
            " install them (libmlir-22-dev on Debian, mlir from conda-forge, llvm from Homebrew)"
            f" or set `mlir` in {FILE_NAME}."
        )
    if survey.is_cut_short:
        advice.append(
            f"Only the nearest {MOST_FOLDERS} folders were searched for .td files; set `exclude` in {FILE_NAME}."
        )
    return advice
