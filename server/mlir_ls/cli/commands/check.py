"""`mlir-ls check`: report the errors in files."""

from __future__ import annotations

import argparse
import json
import logging
import os
import sys
from collections.abc import Callable, Generator
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...api import extensions
from ...base.diagnostics import Diagnostic
from ...documents.document import Document
from ...ide.diagnostics.findings import all_findings
from ...ide.diagnostics.reports import diagnostics
from ...ide.diagnostics.severities import with_severities
from ...ods.context import Context
from ...project.plug_ins import installed
from ...project.preferences import Preferences
from ...project.project import Project
from ...project.workspace import Workspace
from ..inputs import Input, Inputs, add_input_arguments
from ..preferences import preferences_of
from ..report import as_annotation, as_json, as_text, complain, has_colours, with_progress, working
from ..sections import BYTES_PER_WORKER, without_quiet_sections


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "check",
        help="check files and report their errors",
        description="Check MLIR files. Exit with 0 if there is no error, 1 if there is, and 2 for a bad path, "
        "a bad setting or a plug-in that fails.",
    )
    parser.add_argument(
        "--format", choices=["text", "json", "github"], default="text", help="github gives Actions annotations"
    )
    add_input_arguments(parser, "an MLIR or .td file")
    parser.set_defaults(run=run)


class _Result(NamedTuple):
    has_errors: bool
    output: list[Any]
    """Pieces of text, or items of the JSON list."""
    troubles: list[str]
    """What kept it from being checked in full."""


def run(options: argparse.Namespace) -> int:
    _workspace.cache_clear()
    _context.cache_clear()
    place = Path.cwd(), preferences_of(options)
    workspace = _workspace(*place)
    inputs = Inputs(options, workspace)
    projects = dict.fromkeys(map(workspace.project_of, inputs.folders))
    for project in projects:
        with working("Reading dialects"):
            project.load()
        _report_definitions(project)
    is_coloured = has_colours()
    check = partial(_check_file, *place, options.format, is_coloured, len(inputs.files) == 1)
    has_errors, items, troubles = False, [], set[str]()
    with closing(_results(check, inputs.files)) as results:
        for result in with_progress(results, len(inputs.files), "Checking"):
            has_errors |= result.has_errors
            for trouble in result.troubles:
                if trouble not in troubles:
                    troubles.add(trouble)
                    complain(trouble)
            if options.format == "json":
                items += result.output
            else:
                sys.stdout.writelines(result.output)
    if options.format == "json":
        print(json.dumps(items, indent=1))
    return 2 if troubles or inputs.has_failed or inputs.has_faulty_settings else int(has_errors)


@lru_cache(maxsize=1)
def _workspace(folder: Path, preferences: Preferences) -> Workspace:
    """A forked worker has it already, and any other makes its own."""
    extensions.logger.addHandler(logging.NullHandler())  # Each worker would print the same fault.
    return Workspace([folder], is_strict=True, preferences=preferences)


def _results(check: Callable[[Input], _Result], files: list[Input]) -> Generator[_Result, None, None]:
    """In order, on every core where there is enough to do."""
    workers = _worker_count(files)
    if workers < 2:
        yield from map(check, files)
        return
    from concurrent.futures import ProcessPoolExecutor  # It takes longer to import than a small file to check.

    pool = ProcessPoolExecutor(workers)
    try:
        yield from pool.map(check, files, chunksize=min(max(len(files) // (16 * workers), 1), 32))
    finally:
        pool.shutdown(cancel_futures=True)


def _worker_count(files: list[Input]) -> int:
    """Only this process can read its standard input, or a pipe that a shell made for it."""
    if len(files) < 2 or any(file.is_stdin or _is_pipe(file.path) for file in files):
        return 1
    size = sum(os.path.getsize(file.path) for file in files if os.path.isfile(file.path))
    if size < 2 * BYTES_PER_WORKER:
        return 1
    from ...toolchain.processes import usable_cores

    return min(usable_cores(), len(files), size // BYTES_PER_WORKER)


def _is_pipe(path: str) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def _check_file(
    folder: Path, preferences: Preferences, format: str, is_coloured: bool, is_alone: bool, file: Input
) -> _Result:
    try:
        content = file.read()
    except OSError as error:
        return _Result(False, [], [f"cannot read {file.path}: {error.strerror}"])
    project = _workspace(folder, preferences).project_of(file.folder).load()
    for_workers = partial(_context, folder, preferences, file.folder) if is_alone else None
    lines, found = ([], []) if file.is_other_language(content) else _diagnose(project, file, content, for_workers)
    found = with_severities(found, project.settings.severity)
    render: Callable[[str, Diagnostic], object] = partial(as_text, lines=lines, is_coloured=is_coloured)
    render = {"json": as_json, "github": as_annotation}.get(format, render)
    output = [render(file.name, each) for each in found]
    troubles = [*installed().faults, *map(str, project.definitions.setting_faults)]
    return _Result(any(each.severity == "error" for each in found), output, troubles)


@lru_cache(maxsize=1)
def _context(folder: Path, preferences: Preferences, home: Path) -> Context:
    return _workspace(folder, preferences).project_of(home).load().context


def _report_definitions(project: Project) -> None:
    definitions = project.definitions
    notes = [*map(str, definitions.unreadable), *definitions.advice]
    if definitions.faults:
        notes.append("some .td files could not be read in full; `mlir-ls dialects` says why")
    for note in notes:
        complain(note)


def _diagnose(
    project: Project, file: Input, content: bytes, for_workers: Callable[[], Context] | None
) -> tuple[list[str], list[Diagnostic]]:
    """Its lines and its diagnostics. What few files need is imported only for them."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        from ...ide.diagnostics.encoding import decoding_error

        return [], [decoding_error(error)]
    if file.is_tablegen:
        from ...documents.tablegen import TableGenDocument
        from ...ide.tablegen.diagnostics import diagnostics as tablegen_diagnostics
        from ...tablegen.reader import Reader

        definitions = TableGenDocument(Path(file.path), text, project, Reader())
        return definitions.lines, tablegen_diagnostics(definitions)
    whole = Document(text, project.context, file.location)
    document = without_quiet_sections(whole, for_workers) if for_workers else whole
    return whole.lines, sorted(diagnostics(document) + all_findings(document), key=lambda each: each.range)
