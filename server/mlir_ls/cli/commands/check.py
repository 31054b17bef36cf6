"""`mlir-ls check`: report the errors in files."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from ...ide.affine_findings import affine_findings
from ...ide.diagnostics import Diagnostic, diagnostics
from ...ide.severities import with_severities
from ...syntax.problems import Code
from ...text.positions import Position, Range
from ...workspace.workspace import Workspace
from ..inputs import STDIN, Inputs
from ..report import as_json, as_text, printable

_BYTECODE_MAGIC = b"ML\xefR"


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "check",
        help="check files and report their errors",
        description="Check MLIR files. Exit with 0 if there is no error, 1 if there is, 2 for a bad path or setting.",
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    workspace, inputs = Workspace.of_folder(Path.cwd()), Inputs(options.paths)
    settings = workspace.survey.settings
    _report_definitions(workspace)
    has_errors = False
    items = []
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for name, content in inputs.contents():
        if settings.exclude and name not in options.paths and settings.excludes(Path(name).resolve()):
            continue
        path = "<stdin>" if name == STDIN else name
        lines, found = _diagnose(workspace, content)
        found = with_severities(found, settings.severity)
        has_errors |= any(diagnostic.severity == "error" for diagnostic in found)
        if options.format == "json":
            items += [as_json(path, diagnostic) for diagnostic in found]
        else:
            sys.stdout.writelines(as_text(path, diagnostic, lines) for diagnostic in found)
    if options.format == "json":
        print(json.dumps(items, indent=1))
    return 2 if inputs.has_failed or settings.faults else int(has_errors)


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
