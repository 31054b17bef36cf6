"""The command line: `mlir-ls` serves an editor, and `mlir-ls check` checks files."""

from __future__ import annotations

import argparse
import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from . import __version__
from .ide.diagnostics import Diagnostic, diagnostics
from .syntax.problems import Code
from .text.positions import Position, Range
from .workspace.workspace import Workspace

_BYTECODE_MAGIC = b"ML\xefR"
_EXCERPT_WIDTH = 200


def main(arguments: Sequence[str] | None = None) -> int:
    options = _argument_parser().parse_args(arguments)
    if options.command == "check":
        return check(options.paths, options.format)
    from .lsp.server import serve  # Only here, since importing pygls takes longer than most checks.

    return serve(options.log)


def check(paths: Sequence[str], format: str) -> int:
    workspace, status = Workspace(is_loud=True), 0
    items = []
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    def cannot_read(error: OSError) -> None:
        nonlocal status
        print(f"mlir-ls: cannot read {_printable(str(error.filename))}: {error.strerror}", file=sys.stderr)
        status = 2

    for name in _files(paths, cannot_read):
        try:
            content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        except OSError as error:
            cannot_read(error)
            continue
        path = "<stdin>" if name == "-" else name
        lines, found = _diagnose(workspace, content)
        if any(diagnostic.severity == "error" for diagnostic in found):
            status = max(status, 1)
        if format == "json":
            items += [_as_json(path, diagnostic) for diagnostic in found]
        else:
            sys.stdout.writelines(_as_text(path, diagnostic, lines) for diagnostic in found)
    if format == "json":
        print(json.dumps(items, indent=1))
    return status


def _argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mlir-ls", description="A language server for MLIR. With no command, it serves an editor on stdio."
    )
    parser.add_argument("--version", action="version", version=f"mlir-ls {__version__}")
    parser.add_argument("--log", choices=["error", "info", "verbose"], default="error", help="what to log on stderr")
    parser.add_argument("--stdio", action="store_true", help="accepted for clients that pass it; always so")
    parser.add_argument("--pretty", action="store_true", help="accepted for clients that pass it; has no effect")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    checking = commands.add_parser(
        "check",
        help="check files and report their errors",
        description="Check MLIR files. Exit with 0 if there is no error, 1 if there is, 2 if a path cannot be read.",
    )
    checking.add_argument("--format", choices=["text", "json"], default="text")
    checking.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    return parser


def _files(paths: Sequence[str], on_error: Callable[[OSError], None]) -> Iterator[str]:
    for path in paths:
        if path == "-" or not os.path.isdir(path):
            yield path
            continue
        for folder, folders, names in os.walk(path, onerror=on_error):
            folders.sort()
            yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith(".mlir"))


def _diagnose(workspace: Workspace, content: bytes) -> tuple[list[str], list[Diagnostic]]:
    try:
        document = workspace.document(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        is_bytecode = content.startswith(_BYTECODE_MAGIC)
        message = "this is MLIR bytecode, not text" if is_bytecode else f"this file is not UTF-8: {error.reason}"
        place = Position(0 if is_bytecode else content.count(b"\n", 0, error.start), 0)
        return [], [Diagnostic(Range(place, place), "error", Code.ENCODING, message)]
    return document.lines, diagnostics(document)


def _as_json(path: str, diagnostic: Diagnostic) -> dict[str, object]:
    line, column = diagnostic.range.start
    where = {"path": path, "line": line + 1, "column": column + 1}
    return where | {"severity": diagnostic.severity, "code": diagnostic.code.value, "message": diagnostic.message}


def _as_text(path: str, diagnostic: Diagnostic, lines: list[str]) -> str:
    def entry(where: Range, label: str, message: str) -> str:
        heading = _printable(f"{path}:{where.start.line + 1}:{where.start.column + 1}: {label}: {message}")
        return f"{heading}\n{_excerpt(lines[where.start.line], where)}" if lines else f"{heading}\n"

    main = entry(diagnostic.range, diagnostic.severity, f"{diagnostic.message} [{diagnostic.code}]")
    return main + "".join(entry(where, "note", message) for where, message in diagnostic.related)


def _excerpt(line: str, where: Range) -> str:
    """The line, or a long one's part around the range, with a caret under it."""
    start = where.start.column
    end = where.end.column if where.end.line == where.start.line else len(line)
    cut = max(start - _EXCERPT_WIDTH // 2, 0) if len(line) > _EXCERPT_WIDTH else 0
    shown = _printable(line[cut : cut + _EXCERPT_WIDTH])
    margin = "".join(_blank(character) for character in shown[: start - cut])
    return f"{shown}\n{margin}^{'~' * (min(end - cut, len(shown)) - (start - cut) - 1)}\n"


def _blank(character: str) -> str:
    return "\t" if character == "\t" else " " * (1 + (unicodedata.east_asian_width(character) in "WF"))


def _printable(text: str) -> str:
    """Control characters in a user's file must not reach the terminal."""
    return "".join(each if each.isprintable() or each == "\t" else "\ufffd" for each in text)
