"""`mlir-ls dialects`: what the current folder's project defines, from where, and why any file failed."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from ...ods.catalogue import Json
from ...project.definitions import Definitions
from ...project.plug_ins import installed
from ...project.project import Project
from ...project.workspace import Workspace
from ..preferences import preferences_of
from ..report import printable, working


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "dialects",
        help="list the dialects that are known in the current folder",
        description="List the known dialects and their sources. Exit with 1 if a file or a plug-in is at fault.",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--untested", action="store_true", help="list the project's ops that no MLIR file uses")
    instead.add_argument(
        "--suggest", action="store_true", help="propose settings for hand-written syntax, going by the project's tests"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    with working("Reading dialects"):
        project = (
            Workspace([Path.cwd()], is_strict=True, preferences=preferences_of(options)).project_of(Path.cwd()).load()
        )
    if options.untested or options.suggest:
        with working("Reading tests"):
            found = [*(_untested(project) if options.untested else _suggested(project))]
        sys.stdout.writelines(f"{printable(line)}\n" for line in found)
        return 0
    definitions = project.definitions
    faults = project.settings.faults + definitions.setting_faults + definitions.unreadable + definitions.faults
    for title, lines in (
        ("Release", [str(project.release)]),
        ("Upstream", list(_upstream(project))),
        ("This project", list(_project(definitions)) or ["no dialects"]),
        ("Plug-ins", list(_plug_ins(project))),
        ("Faults", [f"{_short(fault.path)}:{fault.line + 1}: {fault.message}" for fault in faults]),
        ("Advice", definitions.advice),
    ):
        if lines:
            print(f"{title}:", *(f"  {printable(line)}" for line in lines), sep="\n")
    return int(bool(faults or installed().faults))


def _untested(project: Project) -> Iterator[str]:
    from ...ide.mnemonics.uses import untested_ops

    for name in untested_ops(project):
        where = project.definitions.documentation[name]
        yield f"{_short(where.path)}:{where.line + 1}: {name}"


def _suggested(project: Project) -> Iterator[str]:
    """As lines of `mlir-ls.toml`."""
    from ...ide.mnemonics.suggestions import suggestions

    found = suggestions(project)
    for table, entries in groupby(found, key=lambda each: each.table):
        yield f"[{table}]"
        for _, (key, formats, _), ops, uses in entries:
            subject = f"For {ops} op{'s' * (ops > 1)}. " * bool(ops)
            yield f"# {subject}It reads every use in the tests: {uses}."
            if len(formats) == 1:
                yield f"{json.dumps(key)} = {json.dumps(formats[0])}"
            else:
                yield from (f"{json.dumps(key)} = [", *(f"  {json.dumps(each)}," for each in formats), "]")
    if not found:
        yield "# No common format reads the tests of a hand-written op."


def _upstream(project: Project) -> Iterator[str]:
    context, discovery = project.context, project.discovery
    yield f"definitions: {discovery.catalogue_source or f'the built-in catalogue of {context.release.title}'}"
    yield f".td files: {discovery.mlir or 'none found'}"
    yield " ".join(name for name in context.dialect_names if context.is_upstream(name))


def _project(definitions: Definitions) -> Iterator[str]:
    for name, entry in sorted(definitions.entries.project.items()):
        home = f" in {_short(definitions.homes[name])}" if name in definitions.homes else ""
        notes = ", added to upstream's" * entry.get("extends", False) + ", incomplete" * entry.get("incomplete", False)
        origin = f" ({definitions.origins[name]})" if name in definitions.origins else ""
        yield f"{name}: {_counts(entry)}{home}{origin}{notes}"


def _counts(entry: Json) -> str:
    sigils = [key[0] for key in entry["values"]]
    counts = {"op": len(entry["ops"]), "type": sigils.count("!"), "attribute": sigils.count("#")}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def _plug_ins(project: Project) -> Iterator[str]:
    for name, plug_ins in sorted(installed().plug_ins.items()):
        project.context.dialect(name)
        for plug_in, _ in plug_ins:
            yield f"{name}: from the package {plug_in.name}" + (f"; {plug_in.fault}" if plug_in.fault else "")


def _short(path: str) -> Path:
    here = Path.cwd()
    return Path(path).relative_to(here) if Path(path).is_relative_to(here) else Path(path)
