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
from ...syntax.problems import Code
from ...text.positions import Position, Range
from ...workspace.workspace import Workspace
from ..inputs import STDIN, Inputs
from ..report import as_annotation, as_json, as_text, printable, with_progress

_BYTES_PER_WORKER = 100_000
_BYTECODE_MAGIC = b"ML\xefR"


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "check",
        help="check files and report their errors",
        description="Check MLIR files. Exit with 0 if there is no error, 1 if there is, 2 for a bad path or setting.",
    )
    parser.add_argument(
        "--format", choices=["text", "json", "github"], default="text", help="github gives Actions annotations"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    parser.set_defaults(run=run)


class _Result(NamedTuple):
    has_errors: bool
    output: list[Any]
    """Pieces of text, or items of the JSON list."""


def run(options: argparse.Namespace) -> int:
    _workspace.cache_clear()
    workspace, inputs = _workspace(Path.cwd()), Inputs(options.paths)
    settings = workspace.survey.settings
    _report_definitions(workspace)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    files = [
        ("<stdin>" if name == STDIN else name, content)
        for name, content in inputs.contents()
        if not (settings.exclude and name not in options.paths and settings.excludes(Path(name).resolve()))
    ]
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


def _results(check: Callable[[tuple[str, bytes]], _Result], files: list[tuple[str, bytes]]) -> Iterator[_Result]:
    """In order, on every core where there is enough to do."""
    workers = min(os.cpu_count() or 1, len(files), sum(len(content) for _, content in files) // _BYTES_PER_WORKER)
    if workers < 2:
        yield from map(check, files)
        return
    from concurrent.futures import ProcessPoolExecutor  # It takes longer to import than a small file to check.

    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(check, files, chunksize=max(len(files) // (16 * workers), 1))


def _check_file(folder: Path, format: str, is_coloured: bool, file: tuple[str, bytes]) -> _Result:
    workspace, (path, content) = _workspace(folder), file
    lines, found = _diagnose(workspace, content)
    found = with_severities(found, workspace.survey.settings.severity)
    render: Callable[[str, Diagnostic], object] = partial(as_text, lines=lines, is_coloured=is_coloured)
    render = {"json": as_json, "github": as_annotation}.get(format, render)
    return _Result(any(each.severity == "error" for each in found), [render(path, each) for each in found])


def _report_definitions(workspace: Workspace) -> None:
    project = workspace.project
    notes = [*map(str, workspace.survey.settings.faults), *project.advice]
    if project.faults:
        notes.append("some .td files could not be read in full; `mlir-ls dialects` says why")
    for note in notes:
        print(f"mlir-ls: {printable(note)}", file=sys.stderr)


def _diagnose(workspace: Workspace, content: bytes) -> tuple[list[str], list[Diagnostic]]:
    try:
        document = workspace.document(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        is_bytecode = content.startswith(_BYTECODE_MAGIC)
        message = (
            "this is MLIR bytecode, not text; convert it with `mlir-opt FILE`"
            if is_bytecode
            else f"this file is not UTF-8: {error.reason}"
        )
        place = Position(0 if is_bytecode else content.count(b"\n", 0, error.start), 0)
        return [], [Diagnostic(Range(place, place), "error", Code.ENCODING, message)]
    return document.lines, sorted(diagnostics(document) + affine_findings(document), key=lambda each: each.range)
