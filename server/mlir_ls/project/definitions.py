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
from .cpp_search import attachments
from .dependencies import Dependency
from .discovery import Discovery
from .disk_cache import cached
from .given_syntax import GivenSyntax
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
    origins: dict[str, str] = field(default_factory=dict)
    """By dialect, how the dependency that defines it was found."""
    faults: list[FileFault] = field(default_factory=list)
    unreadable: list[FileFault] = field(default_factory=list)
    """The files that could not be read at all."""
    families: dict[str, list[str]] = field(default_factory=dict)
    """See `given_syntax`."""
    setting_faults: list[FileFault] = field(default_factory=list)
    """The entries of the settings that do not suit these definitions."""
    advice: list[str] = field(default_factory=list)
    """What the user could do for fuller checks."""
    inputs: Stamps = field(default_factory=dict)
    """The files that were read or sought."""


def read_definitions(discovery: Discovery, overlay: Mapping[Path, str]) -> Definitions:
    """`overlay` has the unsaved texts."""
    if not discovery.has_definitions:
        return Definitions(Entries(release=discovery.release.release))
    if overlay:
        own, files = _extraction().project(discovery, overlay)
    else:
        inputs = stamps(discovery.sources), discovery.mlir, discovery.settings.include, discovery.dependencies
        own, files = cached(f"project {discovery.root}", inputs, lambda: _extraction().project(discovery, {}))
    upstream: Json = {"entries": {}, "faults": []}
    if mlir := discovery.catalogue_source:
        name = f"catalogue {mlir.include_dirs}"
        upstream, upstream_files = cached(name, stamps(mlir.files), lambda: _extraction().upstream(mlir))
        files = files | upstream_files
    origins: dict[str, str] = {}
    for dependency in discovery.dependencies:
        more, more_files = _read_dependency(dependency, discovery)
        files = files | more_files
        origins |= dict.fromkeys(_take_in(own, more), dependency.origin)
    settings, given = discovery.settings, GivenSyntax(own["entries"], own["families"])
    given.add_formats(settings.formats)
    given.add_directives(settings.directives)
    faults = given.faults if discovery.mlir else []  # Without it nothing but names is known.
    return Definitions(
        Entries(given.entries, upstream["entries"], discovery.release.release, _attachments(discovery)),
        _documentation(own["documentation"]),
        own["homes"],
        origins,
        [FileFault(*each) for each in own["faults"] + upstream["faults"]],
        [FileFault(*each) for each in own["unreadable"]],
        own["families"],
        [FileFault(str((settings.folder or Path()) / FILE_NAME), *each) for each in faults],
        _advice(discovery) if own["entries"] else [],
        files,
    )


def _read_dependency(dependency: Dependency, discovery: Discovery) -> tuple[Json, Stamps]:
    """It is kept apart from the project's files, whose edits then cost it nothing."""
    others = [each for each in discovery.dependencies if each is not dependency]
    name = f"dependency {[each.folder for each in (dependency, *others)]} {discovery.mlir}"
    return cached(name, stamps(dependency.files), lambda: _extraction().dependency(dependency, others, discovery.mlir))


def _take_in(own: Json, more: Json) -> list[str]:
    """Gives the dialects that were new. What the project adds to one of them comes second to it."""
    entries = own["entries"]
    new = [name for name in more["entries"] if name not in entries or "extends" in entries[name]]
    for name in new:
        entry, additions = more["entries"][name], entries.get(name)
        if additions and "extends" in entry:
            entry, additions = additions, entry
        for section in ("ops", "values") if additions else ():
            entry[section] = {key: {"opaque": True} for key in additions[section]} | entry[section]
        entries[name] = entry
        own["homes"] = {name: more["homes"][name]} | own["homes"] if name in more["homes"] else own["homes"]
    own["documentation"] = more["documentation"] | own["documentation"]
    own["families"] = more["families"] | own["families"]
    return new


def _attachments(discovery: Discovery) -> frozenset[str]:
    if not (files := discovery.cpp_files):
        return frozenset()
    return frozenset(cached(f"attachments {discovery.root}", stamps(files), lambda: (attachments(files), {}))[0])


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
