"""`mlir-ls format`: tidy the white space of files."""

from __future__ import annotations

import argparse
import errno
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from ...workspace.workspace import Workspace
from ..inputs import Input, Inputs
from ..report import complain, printable


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "format",
        help="tidy the white space of files",
        description="Format MLIR files in place. Exit with 1 if --check finds a change, 2 for a bad file or setting.",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and name the files that would change")
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    workspace = Workspace.of_folder(Path.cwd())
    settings = workspace.survey.settings
    for fault in settings.faults:
        complain(str(fault))
    if settings.faults:  # They may be meant to exclude some files.
        return 2
    inputs = Inputs(options.paths, settings)
    status = max((_format(workspace, file, options.check) for file in inputs), default=0)
    return 2 if inputs.has_failed else status


def _format(workspace: Workspace, file: Input, only_checks: bool) -> int:
    """The exit status for one file."""
    if file.is_tablegen:
        return _refuse(file, "it is TableGen, and only MLIR is formatted")
    try:
        formatted = _formatted(workspace, file.content.decode("utf-8")).encode("utf-8")
        if only_checks and formatted != file.content:
            print(f"{printable(file.name)}: not formatted")
            return 1
        if not only_checks and file.is_stdin:
            sys.stdout.buffer.write(formatted)
        elif formatted != file.content:
            _replace(Path(file.path).resolve(), formatted)
    except UnicodeDecodeError:
        return _refuse(file, "it is not UTF-8 text")
    except OSError as error:
        return _refuse(file, error.strerror)
    return 0


def _refuse(file: Input, reason: str | None) -> int:
    complain(f"cannot format {file.name}: {reason}")
    return 2


def _formatted(workspace: Workspace, text: str) -> str:
    """Each line keeps its own ending."""
    from ...ide.formatting import formatting_edits

    pieces = re.split(r"(\r\n|\r|\n)", text)
    for where, line in formatting_edits(workspace.document(text)):
        pieces[2 * where.start.line] = line
    return "".join(pieces)


def _replace(path: Path, content: bytes) -> None:
    """Whatever happens, the file holds all of its old text or all of the new."""
    if not os.access(path, os.W_OK):  # Renaming would get past that.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mlir-ls-") as folder:
        with open(Path(folder, "draft"), "wb") as draft:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
        shutil.copymode(path, draft.name)
        os.replace(draft.name, path)
