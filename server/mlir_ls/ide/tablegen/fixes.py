"""Quick fixes in a `.td` file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from ...base.diagnostics import Diagnostic
from ...base.positions import Range
from ...base.spelling import closest
from ...documents.tablegen import TableGenDocument
from ...ods.checks.mistakes import FORMAT, Mistake
from ...ods.model.formats import Directive, Literal, Variable, descendants, read_format
from ...project.installations import text_of
from ..edits import Action, Edit
from .definitions import Definition
from .diagnostics import diagnostics
from .generators import Rejection


def quick_fixes(document: TableGenDocument, selection: Range) -> Iterator[Action]:
    reading = document.reading()
    undefined = {token.place.range: token.text for _, names in reading.parts for token, _ in names.undefined}
    for error in diagnostics(document):
        if error.range.start.line > selection.end.line or error.range.end.line < selection.start.line:
            continue
        if isinstance(error, Rejection) and error.mistake and error.definition:
            yield from _mend(error, error.mistake, error.definition)
        elif (name := undefined.get(error.range, "")).isidentifier():
            yield from _define(document, error, name)


def _mend(error: Diagnostic, mistake: Mistake, definition: Definition) -> Iterator[Action]:
    if mistake.meant and mistake.at and definition.range_in(FORMAT, mistake.at):
        yield Action(f"Change to '{mistake.meant}'", [Edit(error.range, mistake.meant)], error, is_preferred=True)
    if mistake.lacks:
        results = [f"type(${name})" for _, name in definition.record["results"] or ()]
        offset, text = _addition(definition.record[FORMAT], mistake.lacks, results, definition.record.is_a("Op"))
        if where := definition.range_in(FORMAT, (offset, offset)):
            yield Action(f"Add {mistake.lacks} to the format", [Edit(where, text)], error, is_preferred=True)


def _addition(format: str, piece: str, results: list[str], is_op: bool) -> tuple[int, str]:
    """Where it goes by custom: the operands, then the dictionary, and the types after a colon."""
    elements, end = read_format(format), len(format.rstrip())
    colon = next((each for each in elements if each == Literal(":")), None)
    if piece.startswith("type("):
        has_result = any(each in format for each in results)
        separator = ":" if not colon else "->" if piece in results and not has_result else ","
        arrow = next((each for each in elements if each == Literal("->") and piece not in results), None)
        return (arrow.at[0], f"`,` {piece} ") if arrow and colon else (end, f" `{separator}` {piece}")
    stops = (Directive("attr-dict"), Directive("attr-dict-with-keyword"), Literal(":")) if is_op else (Literal(">"),)
    stop = next((each for each in (elements if is_op else elements[-1:]) if each in stops), None)
    before = elements[: next((n for n, each in enumerate(elements) if each is stop), len(elements))]
    is_listed = piece[0] == "$" and any(isinstance(each, Variable) for each in descendants(*before))
    text = "`,` " * is_listed + piece
    return (stop.at[0], f"{text} ") if stop else (end, " " * bool(end) + text)


def _define(document: TableGenDocument, error: Diagnostic, name: str) -> Iterator[Action]:
    includes = [*_includes_defining(document, name)]
    above = document.lines[: error.range.start.line]
    last = max((number for number, line in enumerate(above) if line.startswith("include")), default=-1)
    for include in includes:
        edit = Edit.in_line(last + 1, 0, 0, f'include "{include}"{document.buffer.newline}')
        yield Action(f'Add include "{include}"', [edit], error, is_preferred=len(includes) == 1)
    table = document.reading().table
    fields = (name for key, each in table.items() if key.startswith("class ") for name in each.fields)
    is_field = document.lines[error.range.start.line][: error.range.start.column].rstrip().endswith("let")
    if meant := closest(name, [*fields] if is_field else [key.rpartition(" ")[2] for key in table]):
        yield Action(f"Change to '{meant}'", [Edit(error.range, meant)], error, is_preferred=not includes)


def _includes_defining(document: TableGenDocument, name: str) -> Iterator[str]:
    discovery, read = document.project.discovery, set(document.reading().files)
    defines = re.compile(rf"^(?:def|class|multiclass|defvar) {name}\b", re.M).search
    folders = [*document.project.include_dirs(document.path), document.path.parent]
    for file in [*discovery.files, *(discovery.mlir.files if discovery.mlir else ())]:
        if file.resolve() not in read and name in (text := text_of(file)) and defines(text):
            paths = (file.relative_to(folder) for folder in folders if file.is_relative_to(folder))
            yield from map(Path.as_posix, [*paths][:1])
