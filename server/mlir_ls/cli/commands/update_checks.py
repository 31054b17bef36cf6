"""`mlir-ls update-checks`: write the CHECK lines of lit tests from what their compilers print."""

from __future__ import annotations

import argparse
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...documents.document import Document
from ...ide.edits import Edit
from ..in_place import Refusal, Rewriter
from ..inputs import Input, add_input_arguments

if TYPE_CHECKING:
    from ...toolchain.programs import Invocation

_TIMEOUT = 600


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "update-checks",
        help="write the CHECK lines of lit tests",
        description="Run each test's RUN flags, and write its checks in place. Checks that still pass are kept. "
        "Exit with 1 if --check finds a change, and 2 if a file was left as it is for a fault.",
    )
    parser.add_argument("--compiler", metavar="PROGRAM", help="default: the *-opt on PATH that the test names")
    parser.add_argument("--check", action="store_true", help="write nothing, and name the files that would change")
    add_input_arguments(parser, "a lit test")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    return Rewriter("update", "its checks are out of date", partial(_edits, options.compiler)).run(options)


def _edits(compiler: str | None, _: Input, document: Document) -> list[Edit]:
    import asyncio

    from ...base.scheduler import Scheduler
    from ...ide.running.update_checks import Updater
    from ...toolchain.programs import ProgramError

    try:
        return asyncio.run(Scheduler().answer(lambda: Updater(document, _Programs(compiler), _TIMEOUT).edits()))
    except ProgramError as error:
        raise Refusal(str(error)) from None


class _Programs:
    """A program that a test names is never sought in its checkout."""

    def __init__(self, compiler: str | None) -> None:
        self._given = compiler
        self._last: Path | None = None

    def __call__(self, name: str, arguments: list[str]) -> Invocation:
        from ...toolchain.lit_tools import find_filecheck
        from ...toolchain.programs import Invocation, find_program, loads_code

        if name == "FileCheck":
            return Invocation(find_filecheck(self._last), arguments)
        found = shutil.which(self._given) if self._given else find_program([name], [])
        if found is None:
            raise Refusal(f"'{self._given or name}' was not found; name your compiler with --compiler")
        if loads_code(arguments):
            raise Refusal("its RUN line loads a plug-in or a file of flags, which only an editor asks you about")
        self._last = Path(os.path.abspath(found))
        return Invocation(self._last, arguments)
