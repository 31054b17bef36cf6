"""`mlir-ls upgrade`: rewrite the ops of older releases as they are written today."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from ...documents.document import Document
from ...ide.edits import Edit
from ...ods.releases import CURRENT
from ..in_place import Rewriter
from ..inputs import Input, add_input_arguments
from ..report import complain


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "upgrade",
        help=f"rewrite the ops of older releases for MLIR {CURRENT}",
        description="Upgrade MLIR files in place, and name the old ops that need a person. "
        "Exit with 1 if --check finds a change, 2 for a bad file or setting.",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and name the files that would change")
    add_input_arguments(parser, "an MLIR file")
    parser.set_defaults(run=Rewriter("upgrade", "not upgraded", _edits).run)


def _edits(file: Input, document: Document) -> list[Edit]:
    from ...ide.diagnostics.reports import Report, diagnostics
    from ...ide.edits import applied
    from ...ide.refactoring.upgrades import todays_context, upgrades

    edits = upgrades(document)
    upgraded = Document("\n".join(applied(document.lines, edits)[0]), todays_context(document), document.path)
    for each in diagnostics(upgraded):
        if isinstance(each, Report) and each.problems[0].complaint.bygone:
            complain(f"{file.name}:{each.range.start.line + 1}: left as it is: {each.message}")
    return edits
