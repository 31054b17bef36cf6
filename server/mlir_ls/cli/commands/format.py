"""`mlir-ls format`: tidy the white space of files."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from ...documents.document import Document
from ...ide.edits import Edit
from ..in_place import Rewriter
from ..inputs import Input, add_input_arguments


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "format",
        help="tidy the white space of files",
        description="Format MLIR files in place. Exit with 1 if --check finds a change, 2 for a bad file or setting.",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and name the files that would change")
    add_input_arguments(parser, "an MLIR file")
    parser.set_defaults(run=Rewriter("format", "not formatted", _edits).run)


def _edits(_: Input, document: Document) -> list[Edit]:
    from ...ide.refactoring.formatting import formatting_edits

    return [*formatting_edits(document)]
