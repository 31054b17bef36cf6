"""The command line: `mlir-ls` serves an editor, and each module in `commands` is a command."""

from __future__ import annotations

import argparse
import gc
import importlib
import importlib.util
import io
import pkgutil
import sys
from collections.abc import Sequence

from .. import __version__
from . import commands


def main(arguments: Sequence[str] | None = None) -> int:
    options = _argument_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack some of a file's characters.
    status: int = options.run(options)
    return status


def _serve(options: argparse.Namespace) -> int:
    gc.disable()  # Until it serves: pygls's imports make much, and no garbage.
    from ..lsp.server import serve  # Only here, since importing pygls takes longer than most checks.

    return serve(options.log)


def _version() -> str:
    lack = "" if importlib.util.find_spec("islpy") else " (without islpy: only the easy affine faults are found)"
    return f"mlir-ls {__version__}{lack}"


def _argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mlir-ls", description="A language server for MLIR. With no command, it serves an editor on stdio."
    )
    parser.add_argument("--version", action="version", version=_version())
    parser.add_argument("--log", choices=["error", "info", "verbose"], default="error", help="what to log on stderr")
    parser.add_argument("--stdio", action="store_true", help="accepted for clients that pass it; always so")
    parser.add_argument("--pretty", action="store_true", help="accepted for clients that pass it; has no effect")
    parser.set_defaults(run=_serve)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name).add_command(subparsers.add_parser)
    return parser
