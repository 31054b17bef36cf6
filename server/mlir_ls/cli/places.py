"""A line of a file, as `slice` and `graph` take it."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

from ..documents.document import Document
from ..project.workspace import Workspace
from ..sema import OpNode, Semantics
from .inputs import Input
from .preferences import preferences_of
from .report import complain, working


def add_place_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("place", type=_place, metavar="FILE:LINE", help="in an MLIR file or a pass log; - is stdin")
    parser.add_argument("--depth", type=_depth, help="go only so many steps from the op")


def print_for_op(options: argparse.Namespace, make: Callable[[Document, Semantics, OpNode], str]) -> int:
    from ..ide.reproducers.pieces import CannotExtract
    from ..ide.reproducers.slices import op_on

    file, line = options.place
    try:
        text = file.read().decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        complain(f"cannot read {file.name}: {getattr(error, 'strerror', 'it is not UTF-8 text')}")
        return 2
    try:
        with working("Reading"):
            project = Workspace([Path.cwd()], True, preferences_of(options)).project_of(file.folder).load()
            document = Document(text, project.context, file.location)
            result = make(document, *op_on(document, line - 1))
    except CannotExtract as refusal:
        complain(f"{file.name}:{line}: {refusal}")
        return 1
    sys.stdout.write(result)
    return 0


def _place(text: str) -> tuple[Input, int]:
    """A column may follow, as in a compiler's message."""
    found = re.fullmatch(r"(.+?):(\d{1,9})(?::\d*)?", text, re.S)
    if found is None:
        raise argparse.ArgumentTypeError(f"expected FILE:LINE, but got '{text}'")
    return Input(found[1]), int(found[2])


def _depth(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number from 0, but got '{text}'")
    return int(text)
