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
from ..inputs import STDIN, Inputs
from ..report import printable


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
    workspace, inputs = Workspace.of_folder(Path.cwd()), Inputs(options.paths)
    settings = workspace.survey.settings
    if settings.faults:  # They may be meant to exclude some files.
        print(*(f"mlir-ls: {printable(str(fault))}" for fault in settings.faults), sep="\n", file=sys.stderr)
        return 2
    status = 0
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for name, content in inputs.contents():
        if name not in options.paths and settings.excludes(Path(name).resolve()):
            continue
        shown = "<stdin>" if name == STDIN else printable(name)
        try:
            formatted = _formatted(workspace, content.decode("utf-8")).encode("utf-8")
            if options.check and formatted != content:
                print(f"{shown}: not formatted")
                status = max(status, 1)
            elif not options.check and name == STDIN:
                sys.stdout.buffer.write(formatted)
            elif formatted != content:
                _replace(Path(name).resolve(), formatted)
        except (UnicodeDecodeError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
            print(f"mlir-ls: cannot format {shown}: {reason}", file=sys.stderr)
            status = 2
    return 2 if inputs.has_failed else status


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
