"""`mlir-ls log`: what each pass did, from a log of `--mlir-print-ir-after-all`."""

from __future__ import annotations

import argparse
import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...project.workspace import Workspace
from ..preferences import preferences_of
from ..report import as_text, complain, has_colours, print_difference, printable, share_done, with_progress

if TYPE_CHECKING:
    from ...documents.logs.history import Dump
    from ...documents.logs.log import StoredLog


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "log",
        help="list the dumps of a pass log, and show what each pass changed",
        description="List the dumps of a log, numbered from 1. Exit with 1 if --first finds nothing or --verify "
        "finds an error, and 2 on trouble.",
    )
    parser.add_argument("file", metavar="FILE", help="a log, a folder from --mlir-print-ir-tree-dir, or - for stdin")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="of the list")
    one = parser.add_mutually_exclusive_group()
    one.add_argument("--show", type=int, metavar="N", help="print this dump's IR")
    one.add_argument("--diff", type=int, metavar="N", help="show what this dump changed")
    one.add_argument("--changed", action="store_true", help="leave out the unchanged dumps")
    one.add_argument("--function", metavar="NAME", help="list only the dumps that change this function")
    one.add_argument("--first", metavar="OP", help="list only the dump in which an op of this name first appears")
    one.add_argument("--verify", action="store_true", help="check every dump, and name the first that is invalid")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from ...documents.logs.log import StoredLog

    try:
        with TemporaryDirectory() as scratch:
            log = StoredLog(_stored(options.file, Path(scratch, "log")))
            with share_done("Reading") as report:
                log.update(report)
            return _answer(log, options)
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(f"cannot read {options.file}: {error.strerror}")
        return 2


def _stored(name: str, scratch: Path) -> Path:
    """A pipe cannot be read twice."""
    if name != "-" and not Path(name).is_fifo():
        return Path(name)
    with scratch.open("wb") as copy, sys.stdin.buffer if name == "-" else open(name, "rb") as source:
        shutil.copyfileobj(source, copy)
    return scratch


def _answer(log: StoredLog, options: argparse.Namespace) -> int:
    from ...ide.logs.search import changing, first_with

    number = options.diff if options.show is None else options.show
    if not log.dumps:
        complain(f"{options.file} has no 'IR Dump' banner; a compiler prints them with --mlir-print-ir-after-all")
        return 2
    if number is not None:
        return _show(log, number, as_difference=options.show is None)
    if options.verify:
        return _verify(log, options)
    dumps = [dump for dump in log.dumps if not options.changed or dump.status != "unchanged"]
    if options.function:
        dumps = changing(log, f"@{options.function.removeprefix('@')}")
    elif options.first:
        dumps = [*filter(None, [first_with(log, options.first)])]
    if options.format == "json":
        print(json.dumps([_as_json(log, dump) for dump in dumps], indent=1))
    else:
        for dump in dumps:
            print(printable(f"{dump.index + 1:5}  line {dump.line + 1:<8} {dump.title}: {dump.verdict}"))
    return int(not dumps)


def _as_json(log: StoredLog, dump: Dump) -> dict[str, object]:
    about = {
        "pass": dump.banner.flag,
        "when": dump.banner.when,
        "symbol": dump.symbol[1:] or None,
        "status": dump.status,
    }
    return {"line": dump.line + 1, **about} | ({"file": str(log.file_of(dump))} if log.path.is_dir() else {})


def _show(log: StoredLog, number: int, as_difference: bool) -> int:
    if not 0 < number <= len(log.dumps):
        complain(f"there is no dump {number}: the log has {len(log.dumps)}")
        return 2
    dump = log.dumps[number - 1]
    if as_difference:
        print_difference(log.difference(dump), "the last state", f"dump {number}: {dump.title}")
    else:
        print(*map(printable, log.text_of(dump.index).alone()), sep="\n")
    return 0


def _verify(log: StoredLog, options: argparse.Namespace) -> int:
    from ...ide.diagnostics.dumps import errors_in

    workspace = Workspace([Path.cwd()], is_strict=True, preferences=preferences_of(options))
    context = workspace.project_of(Path(options.file).resolve().parent).load().context
    for dump in with_progress(log.dumps, len(log.dumps), "Checking"):
        lines, errors = errors_in(log, dump, context)
        if errors:
            print(
                printable(f"dump {dump.index + 1} is the first that is invalid: {dump.title}, on line {dump.line + 1}")
            )
            name = str(log.file_of(dump)) if log.path.is_dir() else options.file
            sys.stdout.writelines(as_text(name, each, lines, has_colours(), dump.line) for each in errors)
            return 1
    return 0
