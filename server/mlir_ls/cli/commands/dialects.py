"""`mlir-ls dialects`: what was found in the current folder, from where, and why any file failed."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from ...ods.records import Json
from ...ods.registry import CATALOGUE_VERSION
from ...workspace import plugins
from ...workspace.workspace import Workspace
from ..report import printable


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "dialects",
        help="list the dialects that are known in the current folder",
        description="List the known dialects and their sources. Exit with 1 if a .td file or a setting is at fault.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    workspace = Workspace.of_folder(Path.cwd())
    faults = workspace.survey.settings.faults + workspace.project.unreadable + workspace.project.faults
    for title, lines in (
        ("Upstream", list(_upstream(workspace))),
        ("This project", list(_project(workspace)) or ["no dialects"]),
        ("Plug-ins", list(_plugins())),
        ("Faults", [f"{_short(fault.path)}:{fault.line + 1}: {fault.message}" for fault in faults]),
        ("Advice", workspace.project.advice),
    ):
        if lines:
            print(f"{title}:", *(f"  {printable(line)}" for line in lines), sep="\n")
    return int(bool(faults))


def _upstream(workspace: Workspace) -> Iterator[str]:
    registry, survey = workspace.registry, workspace.survey
    yield f"definitions: {survey.own_mlir or f'the built-in catalogue of MLIR {CATALOGUE_VERSION}'}"
    yield f".td files: {survey.mlir or 'none found'}"
    yield " ".join(name for name in registry.dialect_names if registry.is_upstream(name))


def _project(workspace: Workspace) -> Iterator[str]:
    project = workspace.project
    for name, entry in sorted(project.entries.project.items()):
        home = f" in {_short(project.homes[name])}" if name in project.homes else ""
        notes = ", added to upstream's" * entry.get("extends", False) + ", incomplete" * entry.get("incomplete", False)
        yield f"{name}: {_counts(entry)}{home}{notes}"


def _counts(entry: Json) -> str:
    sigils = [key[0] for key in entry["values"]]
    counts = {"op": len(entry["ops"]), "type": sigils.count("!"), "attribute": sigils.count("#")}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def _plugins() -> Iterator[str]:
    for name in sorted(plugins.dialect_names()):
        plugins.load(name)
        for package in plugins.packages(name):
            yield f"{name}: from the package {package.name}" + (f"; {package.fault}" if package.fault else "")


def _short(path: str) -> Path:
    here = Path.cwd()
    return Path(path).relative_to(here) if Path(path).is_relative_to(here) else Path(path)
