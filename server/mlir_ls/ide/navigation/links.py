"""Links from locations such as `loc("model.py":40:7)` to the files that exist."""

from __future__ import annotations

import os.path
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ir.attributes import LocationAttr
from ...syntax.tokens import LOOSE_STRING, STRING, match_token, string_value
from ...syntax.tree.templates import Role
from ..cursor import occurrence_at
from ..rereading import trailing_location

_may_hold_place = re.compile(r'"\s*:\s*\d').search
_find_strings = re.compile(rf"//.*|({LOOSE_STRING})(?:\s*:\s*(\d{{1,9}})(?:\s*:\s*(\d{{1,9}}))?)?", re.A).finditer


class Link(NamedTuple):
    range: Range
    path: Path
    line: int
    column: int
    """Both count from 1, as locations do."""


def links(document: Document, folders: Sequence[Path], first: int = 0, stop: int | None = None) -> list[Link]:
    """A relative name is sought in each of the folders in turn."""
    file_named = cache(partial(_file_named, folders=folders))
    found = []
    for line, text in enumerate(document.lines[first:stop], first):
        for match in _find_strings(text) if '"' in text and _may_hold_place(text) else ():
            if match[2] and (path := file_named(match[1])):
                found.append(_link(Range(Position(line, match.start()), Position(line, match.end())), path, match))
    return found


def links_at(document: Document, folders: Sequence[Path], position: Position) -> list[Link]:
    """The one under the cursor. From an op's name, one to each place in its location: a callee before its caller."""
    found = occurrence_at(document, position)
    if found is None or found.mark.role is not Role.OP_NAME:
        on_line = links(document, folders, position.line, position.line + 1)
        return [link for link in on_line if link.range.holds(position)][:1]
    where, location = found.part.range_of(found.place), trailing_location(document, found.part, found.node)
    places = (next(_find_strings(each.body)) for each in _files_in(location)) if location else ()
    return [*dict.fromkeys(_link(where, path, each) for each in places if (path := _file_named(each[1], folders)))]


def _files_in(location: LocationAttr) -> Iterator[LocationAttr]:
    """Each once, since aliases can repeat a location exponentially often."""
    waiting, seen = [location], set()
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            waiting += [part for part in reversed(each.parts) if isinstance(part, LocationAttr)]
            if each.kind == "file":
                yield each


def _link(where: Range, path: Path, place: re.Match[str]) -> Link:
    return Link(where, path, max(int(place[2] or 1), 1), max(int(place[3] or 1), 1))


def _file_named(token: str, folders: Sequence[Path]) -> Path | None:
    match = match_token(token)
    name = string_value(token) if match and match.lastindex == STRING else ""
    # Even asking whether a network share exists would contact its host.
    if not name or name.replace("\\", "/").startswith("//"):
        return None
    paths = [Path(name)] if os.path.isabs(name) else [folder / name for folder in folders]
    return next((Path(os.path.realpath(path)) for path in paths if os.path.isfile(path)), None)
