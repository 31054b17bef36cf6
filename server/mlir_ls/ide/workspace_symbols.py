"""Search for symbols and aliases by name, in the open documents and in the `.mlir` files on disk."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..ods.definitions import OpDefinition
from ..ods.registry import Registry
from ..text.positions import Position, Range
from ..text.size import within_limit
from ..workspace.document import Document
from .fuzzy import fuzzy_matcher
from .outline import Entry, Kind, alias_kind, kind_of, outline

T = TypeVar("T")
MOST_RESULTS = 500
_SECONDS_BETWEEN_LISTINGS = 10
_NAME = r'[A-Za-z_][\w$.]*+|"[^"\\\n]*+"'
_find_definitions = re.compile(
    rf"""^(?:
        [ \t]*+(?P<op>[A-Za-z_][\w$.]*+)(?:[ ]++(?:\w++|"\w++"))*+[ ]++(?P<symbol>@(?:{_NAME}))(?!::)
      | [ \t]*+"(?P<generic>[\w$.]++)"\(\)[^\n]*?\bsym_name[ ]*=[ ]*(?P<string>"[^"\\\n]++")
      | (?P<alias>[#!][\w$\-]++)[ ]*=(?![ ]*loc\()
    )""",
    re.X | re.M | re.A,
).finditer


class Symbol(NamedTuple):
    name: str
    kind: Kind
    container: str
    range: Range
    """Of its name."""
    line: str
    """The text of that line, up to the end of its name."""


def search(query: str, symbols: Iterable[tuple[T, Symbol]]) -> list[tuple[T, Symbol]]:
    """Those whose names hold the query's characters in order, in any case, the closest first."""
    query = query.strip().lower()
    matches = fuzzy_matcher(query)

    def rank(pair: tuple[T, Symbol]) -> tuple[bool, ...]:
        name = pair[1].name.lower()
        is_prefix = name.startswith(query) or name.startswith(query, 1)
        return query not in (name, name[1:]), not is_prefix, query not in name, name[0] != "@"

    return sorted((pair for pair in symbols if matches(pair[1].name.lower())), key=rank)[:MOST_RESULTS]


def symbols_of(document: Document) -> Iterator[Symbol]:
    def flattened(entries: list[Entry], container: str) -> Iterator[Symbol]:
        for entry in entries:
            line, column = entry.name_range.end
            text = document.lines[line]
            # A dump has an alias for each of its locations.
            if entry.name[0] in "@#!" and not text[column : column + 10].replace(" ", "").startswith("=loc("):
                yield Symbol(entry.name, entry.kind, container, entry.name_range, text[:column])
            yield from flattened(entry.children, entry.name if entry.name[0] == "@" else container)

    return flattened(outline(document), "")


class DiskIndex:
    """The symbols of files that are not open. Parsing a checkout would take minutes, so it reads how lines start."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._listing: tuple[Sequence[Path], float, list[Path]] | None = None
        self._files: dict[Path, tuple[tuple[int, int], list[Symbol]]] = {}

    def symbols(self, folders: Sequence[Path], registry: Registry) -> Iterator[tuple[Path, list[Symbol]]]:
        for path in self._paths(folders):
            with suppress(OSError):
                status = within_limit(path).stat()
                stamp = status.st_mtime_ns, status.st_size
                if path not in self._files or self._files[path][0] != stamp:
                    self._files[path] = stamp, list(_skim(path.read_text("utf-8-sig", "replace"), registry))
                yield path, self._files[path][1]

    def _paths(self, folders: Sequence[Path]) -> list[Path]:
        if self._listing is None or self._listing[0] != folders or self._listing[1] < self._clock():
            paths = [*dict.fromkeys(path for folder in folders for path in _mlir_files(folder))]
            self._listing = folders, self._clock() + _SECONDS_BETWEEN_LISTINGS, paths
            self._files = {path: self._files[path] for path in paths if path in self._files}
        return self._listing[2]


def _mlir_files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name[0] != ".")
        paths = (Path(folder, name) for name in sorted(names) if name.endswith(".mlir"))
        yield from filter(os.path.isfile, paths)


def _is_symbol(definition: OpDefinition) -> bool:
    return "sym_name" in definition.attributes or "FunctionOpInterface" in definition.traits


def _skim(text: str, registry: Registry) -> Iterator[Symbol]:
    line = offset = 0
    for match in _find_definitions(text):
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        group = match.lastgroup or ""
        token = match[group]
        if group == "alias":
            name, kind = token, alias_kind(token)
        else:
            op = match["op"] or match["generic"]
            definition = registry.op(op if "." in op else f"builtin.{op}")
            end = text.find("\n", match.end())
            has_body = text[match.end() : end if end >= 0 else None].rstrip().endswith(("{", "(", ","))
            if group == "symbol" and not (_is_symbol(definition) if definition else has_body):
                continue
            name, kind = "@" + token.lstrip("@").strip('"'), kind_of(definition, has_body)
        start, end = (column - offset for column in match.span(group))
        yield Symbol(name, kind, "", Range(Position(line, start), Position(line, end)), text[offset : offset + end])
