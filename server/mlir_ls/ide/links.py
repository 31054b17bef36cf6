"""Links from locations such as `loc("model.py":40:7)` to the files that exist."""

from __future__ import annotations

import os.path
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..syntax.tokens import LOOSE_STRING, STRING, match_token, string_value
from ..text.positions import Position, Range
from ..workspace.document import Document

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

    @cache
    def file_named(token: str) -> Path | None:
        match = match_token(token)
        name = string_value(token) if match and match.lastindex == STRING else ""
        # Even asking whether a network share exists would contact its host.
        if not name or name.replace("\\", "/").startswith("//"):
            return None
        paths = [Path(name)] if os.path.isabs(name) else [folder / name for folder in folders]
        return next((Path(os.path.realpath(path)) for path in paths if os.path.isfile(path)), None)

    found = []
    for line, text in enumerate(document.lines[first:stop], first):
        for match in _find_strings(text) if '"' in text and _may_hold_place(text) else ():
            if match[2] and (path := file_named(match[1])):
                where = Range(Position(line, match.start()), Position(line, match.end()))
                found.append(Link(where, path, max(int(match[2]), 1), max(int(match[3] or 1), 1)))
    return found
