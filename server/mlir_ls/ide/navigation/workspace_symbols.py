"""Search for symbols and aliases by name, in the open documents and in the files on disk."""

from __future__ import annotations

import io
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...base.file_types import MLIR_SUFFIXES, TABLEGEN_SUFFIX, is_other_language
from ...base.jobs import give_way
from ...base.positions import Position, Range, split_lines
from ...base.size import within_limit
from ...base.stamps import stamp
from ...documents.document import Document
from ...project.project import Project
from ...project.settings import Settings
from ...project.walk import Walk
from ...sema.skim import Definition, skim
from ..fuzzy import fuzzy_matcher
from .outline import Entry, Kind, alias_kind, kind_of, outline

T = TypeVar("T")
MOST_RESULTS = 500
_SECONDS_BETWEEN_LISTINGS = 10
_MOST_SNIFFED = 100_000
_SUFFIXES = (*MLIR_SUFFIXES, TABLEGEN_SUFFIX)
_match_record = re.compile(r"[ \t]*(?:(def|defm)|class|multiclass)[ \t]+(\w+)[ \t]*(?:[:<{;]|$)").match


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


def records_in(text: str) -> Iterator[Symbol]:
    """And classes, in TableGen."""
    for number, line in enumerate(split_lines(text)):
        if found := _match_record(line):
            where = Range(*(Position(number, column) for column in found.span(2)))
            yield Symbol(found[2], "constant" if found[1] else "type", "", where, line[: found.end(2)])


def mnemonics_of(project: Project) -> Iterator[tuple[Path, Symbol]]:
    """Its own ops, types, attributes and passes, by their names in IR."""
    files = {str(file): file for file in project.discovery.files}
    for key, each in project.definitions.documentation.items():
        if each.path in files and "=" not in key:
            yield files[each.path], Symbol(key, "type" if key[0] in "!#" else "function", "", each.range, "")


class DiskIndex:
    """The symbols of files that are not open. Parsing a checkout would take minutes, so it reads how lines start."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._listings: dict[Path, _Listing] = {}

    def symbols(self, folder: Path, project: Project) -> Iterator[tuple[Path, list[Symbol]]]:
        files = self._listing(folder, project.settings).files
        for path, (seen, symbols) in [*files.items()]:
            give_way()
            with suppress(OSError):
                if seen != (now := stamp(path)):
                    text = within_limit(path).read_text("utf-8-sig", "replace")
                    is_foreign = is_other_language(path.name, io.StringIO(text[:_MOST_SNIFFED]))
                    is_tablegen = path.suffix == TABLEGEN_SUFFIX
                    skimmed = records_in(text) if is_tablegen else map(_symbol, skim(text, project.context))
                    symbols = [] if is_foreign else [*skimmed]
                    files[path] = now, symbols
                yield path, symbols

    def _listing(self, folder: Path, settings: Settings) -> _Listing:
        old = self._listings.get(folder)
        if old is None or old.settings != settings or old.expiry < self._clock():
            known = old.files if old else {}
            files = {path: known.get(path, ("?", [])) for path in Walk(folder, settings, _SUFFIXES).files}
            self._listings[folder] = _Listing(settings, self._clock() + _SECONDS_BETWEEN_LISTINGS, files)
        return self._listings[folder]


class _Listing(NamedTuple):
    settings: Settings
    expiry: float
    files: dict[Path, tuple[str, list[Symbol]]]
    """Each with its stamp when it was read."""


def _symbol(found: Definition) -> Symbol:
    kind = kind_of(found.op, found.has_body) if found.name[0] == "@" else alias_kind(found.name)
    return Symbol(found.name, kind, "", found.range, found.line)
