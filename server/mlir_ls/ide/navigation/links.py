"""Links from locations such as `loc("model.py":40:7)` to the files that exist."""

from __future__ import annotations

import os.path
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ir.attributes import LocationAttr
from ...sema import Role
from ...sema.lexical import file_locations
from ...sema.spelt import trailing_location
from ..logs.messages import places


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
    lines = range(len(document.lines))[first:stop]
    spelt = (
        (line, each)
        for line in (() if document.is_vast and stop is None else lines)
        for each in file_locations(document.lines[line])
    )
    reported = (each for each in (places(document) if document.is_log else ()) if each[0] in lines)
    for line, place in chain(spelt, reported):
        if path := file_named(place.name):
            where = Range(*(Position(line, column) for column in place.span))
            found.append(Link(where, path, place.line, place.column))
    return found


def links_at(document: Document, folders: Sequence[Path], position: Position) -> list[Link]:
    """The one under the cursor. From an op's name, one to each place in its location: a callee before its caller."""
    found = document.occurrence_at(position)
    if found is None or found.role is not Role.OP_NAME:
        on_line = links(document, folders, position.line, position.line + 1)
        return [link for link in on_line if link.range.holds(position)][:1]
    location = trailing_location(found.sema, found.node)
    places = [place for each in _files_in(location) for place in file_locations(each.body)] if location else []
    named = ((_file_named(each.name, folders), each) for each in places)
    return [*dict.fromkeys(Link(found.range, path, each.line, each.column) for path, each in named if path)]


def _files_in(location: LocationAttr) -> Iterator[LocationAttr]:
    """Each once, since aliases can repeat a location exponentially often."""
    waiting, seen = [location], set()
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            waiting += [part for part in reversed(each.parts) if isinstance(part, LocationAttr)]
            if each.kind == "file":
                yield each


def _file_named(name: str, folders: Sequence[Path]) -> Path | None:
    # Even asking whether a network share exists would contact its host.
    if not name or name.replace("\\", "/").startswith("//"):
        return None
    paths = [Path(name)] if os.path.isabs(name) else [folder / name for folder in folders]
    return next((Path(os.path.realpath(path)) for path in paths if os.path.isfile(path)), None)
