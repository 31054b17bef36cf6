"""`mlir-ls format`: tidy the white space of files."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from ...base.file_types import MLIR_SUFFIXES
from ...documents.document import Document
from ...project.project import Project
from ...project.workspace import Workspace
from ..inputs import Input, Inputs, add_input_arguments
from ..preferences import preferences_of
from ..report import complain, printable, with_progress, working
from ..rewriting import rewrite


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "format",
        help="tidy the white space of files",
        description="Format MLIR files in place. Exit with 1 if --check finds a change, 2 for a bad file or setting.",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and name the files that would change")
    add_input_arguments(parser, "an MLIR file")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    workspace = Workspace([Path.cwd()], is_strict=True, preferences=preferences_of(options))
    inputs = Inputs(options, workspace)
    if inputs.has_faulty_settings:  # They may be meant to exclude some files.
        return 2
    status = 2 * inputs.has_failed
    for file in with_progress(inputs.files, len(inputs.files), "Formatting"):
        status = max(status, _format(workspace, file, options.check))
    return status


def _format(workspace: Workspace, file: Input, only_checks: bool) -> int:
    """The exit status for one file."""
    try:
        content = file.read()
    except OSError as error:
        complain(f"cannot read {file.path}: {error.strerror}")
        return 2
    if reason := _why_not_mlir(file):
        return _refuse(file, reason)
    if file.is_other_language(content):  # That is no fault: a hook cannot tell such a file by its name.
        return 0
    try:
        with working("Reading dialects"):
            project = workspace.project_of(file.folder).load()
        formatted = _formatted(project, content.decode("utf-8")).encode("utf-8")
        if only_checks and formatted != content:
            print(f"{printable(file.name)}: not formatted")
            return 1
        if not only_checks and file.is_stdin:
            sys.stdout.buffer.write(formatted)
        elif formatted != content:
            rewrite(file.path, content, formatted)
    except UnicodeDecodeError:
        return _refuse(file, "it is not UTF-8 text")
    except BrokenPipeError:
        raise
    except OSError as error:
        return _refuse(file, error.strerror)
    return 0


def _why_not_mlir(file: Input) -> str | None:
    if file.is_tablegen:
        return "it is TableGen, and only MLIR is formatted"
    if not file.is_stdin and not file.path.endswith(MLIR_SUFFIXES):
        return "its extension is not one of MLIR's; to format it all the same, give it on standard input"
    if not file.is_stdin and not (target := os.path.realpath(file.path)).endswith(MLIR_SUFFIXES):
        return f"it is a link to {target}, whose extension is not one of MLIR's"
    return None


def _refuse(file: Input, reason: str | None) -> int:
    complain(f"cannot format {file.name}: {reason}")
    return 2


def _formatted(project: Project, text: str) -> str:
    """Each line keeps its own ending."""
    from ...ide.refactoring.formatting import formatting_edits

    pieces = re.split(r"(\r\n|\r|\n)", text)
    for where, line in formatting_edits(Document(text, project.context)):
        pieces[2 * where.start.line] = line
    return "".join(pieces)
