"""The command line: `mlir-ls` serves an editor, and each module in `commands` is a command."""

from __future__ import annotations

import argparse
import importlib
import importlib.util
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from .. import __version__
from ..base import gc_policy
from . import commands
from .preferences import add_preference_arguments, preferences_of


def main(arguments: Sequence[str] | None = None) -> int:
    options = _argument_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack some of a file's characters.
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # Its reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status


def _serve(options: argparse.Namespace) -> int:
    with gc_policy.building():
        from ..lsp.server import Server  # Only here, since importing pygls takes longer than most checks.

        server = Server(options.log, preferences_of(options))
    server.serve()
    return 0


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
    for each in (parser, *subparsers.choices.values()):
        add_preference_arguments(each)
    return parser
