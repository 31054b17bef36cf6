"""What the commands that rewrite MLIR files share."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..base.file_types import MLIR_SUFFIXES
from ..documents.document import Document
from ..ide.edits import Edit
from ..project.workspace import Workspace
from .inputs import Input, Inputs
from .preferences import preferences_of
from .report import complain, printable, with_progress, working
from .rewriting import rewrite


class Refusal(Exception):
    """The file is left as it is, for this reason."""


class Rewriter(NamedTuple):
    verb: str
    unchanged: str
    """What `--check` says of a file that would change."""
    edits: Callable[[Input, Document], list[Edit]]

    def run(self, options: argparse.Namespace) -> int:
        workspace = Workspace([Path.cwd()], is_strict=True, preferences=preferences_of(options))
        inputs = Inputs(options, workspace)
        if inputs.has_faulty_settings:  # They may be meant to exclude some files.
            return 2
        status = 2 * inputs.has_failed
        for file in with_progress(inputs.files, len(inputs.files), self.verb.capitalize()):
            status = max(status, self._rewrite(workspace, file, options.check))
        return status

    def _rewrite(self, workspace: Workspace, file: Input, only_checks: bool) -> int:
        """The exit status for one file."""
        try:
            content = file.read()
        except OSError as error:
            complain(f"cannot read {file.path}: {error.strerror}")
            return 2
        try:
            self._require_mlir(file)
            if file.is_other_language(content):  # That is no fault: a hook cannot tell such a file by its name.
                return 0
            with working("Reading dialects"):
                project = workspace.project_of(file.folder).load()
            text = content.decode("utf-8")
            new = _edited(text, self.edits(file, Document(text, project.context, file.location))).encode("utf-8")
            if only_checks and new != content:
                print(f"{printable(file.name)}: {self.unchanged}")
                return 1
            if not only_checks and file.is_stdin:
                sys.stdout.buffer.write(new)
            elif new != content:
                rewrite(file.path, content, new)
        except BrokenPipeError:
            raise
        except (UnicodeDecodeError, OSError, Refusal) as error:
            reason = "it is not UTF-8 text" if isinstance(error, ValueError) else getattr(error, "strerror", error)
            complain(f"cannot {self.verb} {file.name}: {reason}")
            return 2
        return 0

    def _require_mlir(self, file: Input) -> None:
        if file.is_tablegen:
            raise Refusal("it is TableGen, not MLIR")
        if not file.is_stdin and not file.path.endswith(MLIR_SUFFIXES):
            raise Refusal(
                f"its extension is not one of MLIR's; to {self.verb} it all the same, give it on standard input"
            )
        if not file.is_stdin and not (target := os.path.realpath(file.path)).endswith(MLIR_SUFFIXES):
            raise Refusal(f"it is a link to {target}, whose extension is not one of MLIR's")


def _edited(text: str, edits: list[Edit]) -> str:
    """Each line that stays keeps its own ending."""
    starts = [0, *(ending.end() for ending in re.finditer(r"\r\n|\r|\n", text))]
    pieces, done = [], 0
    for (start, end), new in sorted(edits):
        pieces += [text[done : starts[start.line] + start.column], new]
        done = starts[end.line] + end.column
    return "".join([*pieces, text[done:]])
