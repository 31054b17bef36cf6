"""`mlir-ls check`: report the errors in files."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...ide.affine_findings import affine_findings
from ...ide.diagnostics import Diagnostic, diagnostics
from ...ide.severities import with_severities
from ...workspace.workspace import Workspace
from ..inputs import Input, Inputs
from ..report import as_annotation, as_json, as_text, complain, with_progress

_BYTES_PER_WORKER = 100_000


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "check",
        help="check files and report their errors",
        description="Check MLIR files. Exit with 0 if there is no error, 1 if there is, 2 for a bad path or setting.",
    )
    parser.add_argument(
        "--format", choices=["text", "json", "github"], default="text", help="github gives Actions annotations"
    )
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a .mlir or .td file, a folder of .mlir files, or - for stdin"
    )
    parser.set_defaults(run=run)


class _Result(NamedTuple):
    has_errors: bool
    output: list[Any]
    """Pieces of text, or items of the JSON list."""


def run(options: argparse.Namespace) -> int:
    _workspace.cache_clear()
    workspace = _workspace(Path.cwd())
    settings = workspace.survey.settings
    _report_definitions(workspace)
    inputs = Inputs(options.paths, settings)
    files = list(inputs)
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    check = partial(_check_file, Path.cwd(), options.format, is_coloured)
    has_errors, items = False, []
    for result in with_progress(_results(check, files), len(files)):
        has_errors |= result.has_errors
        if options.format == "json":
            items += result.output
        else:
            sys.stdout.writelines(result.output)
    if options.format == "json":
        print(json.dumps(items, indent=1))
    return 2 if inputs.has_failed or settings.faults else int(has_errors)


@lru_cache(maxsize=1)
def _workspace(folder: Path) -> Workspace:
    """A forked worker has it already, and any other makes its own."""
    return Workspace.of_folder(folder)


def _results(check: Callable[[Input], _Result], files: list[Input]) -> Iterator[_Result]:
    """In order, on every core where there is enough to do."""
    workers = min(os.cpu_count() or 1, len(files), sum(len(file.content) for file in files) // _BYTES_PER_WORKER)
    if workers < 2:
        yield from map(check, files)
        return
    from concurrent.futures import ProcessPoolExecutor  # It takes longer to import than a small file to check.

    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(check, files, chunksize=max(len(files) // (16 * workers), 1))


def _check_file(folder: Path, format: str, is_coloured: bool, file: Input) -> _Result:
    workspace = _workspace(folder)
    lines, found = _diagnose(workspace, file)
    found = with_severities(found, workspace.survey.settings.severity)
    render: Callable[[str, Diagnostic], object] = partial(as_text, lines=lines, is_coloured=is_coloured)
    render = {"json": as_json, "github": as_annotation}.get(format, render)
    return _Result(any(each.severity == "error" for each in found), [render(file.name, each) for each in found])


def _report_definitions(workspace: Workspace) -> None:
    project = workspace.project
    notes = [*map(str, workspace.survey.settings.faults + project.unreadable), *project.advice]
    if project.faults:
        notes.append("some .td files could not be read in full; `mlir-ls dialects` says why")
    for note in notes:
        complain(note)


def _diagnose(workspace: Workspace, file: Input) -> tuple[list[str], list[Diagnostic]]:
    """Its lines and its diagnostics. What few files need is imported only for them."""
    try:
        text = file.content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        from ...ide.encoding import decoding_error

        return [], [decoding_error(error)]
    if file.is_tablegen:
        from ...ide.tablegen.diagnostics import diagnostics as tablegen_diagnostics
        from ...workspace.tablegen_document import TableGenDocument, TableGenFiles

        definitions = TableGenDocument(Path(file.path), text, TableGenFiles(workspace))
        return definitions.lines, tablegen_diagnostics(definitions)
    document = workspace.document(text)
    return document.lines, sorted(diagnostics(document) + affine_findings(document), key=lambda each: each.range)
