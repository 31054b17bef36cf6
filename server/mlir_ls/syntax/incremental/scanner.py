"""Takes lines apart into their forms and their names, many lines at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import attrgetter

from ...base.jobs import give_way
from ...base.positions import Position
from ..tokens import PLAIN_LOCATION, SIGIL_NAME, SPACE, indentation, opening

LONGEST_SHARED_LINE = 2000
END_OF_TEXT = "<end>"
_SMALLEST_BATCH, _LARGEST_BATCH = 8, 512
_find_comment = re.compile(r'[^"]*?\s(?=//)').match
_split_at_names = re.compile(rf"\r({SIGIL_NAME}|{PLAIN_LOCATION})", re.A).split

Row = tuple[int, int, str, str | None, tuple[str, ...]]
"""A token's line, column and opening; and if it is the line's first, the line's key and names."""


class LineForm:
    """What is left of a line once its names are blanked."""

    __slots__ = ("all_name_count", "indentation", "key", "name_count", "opening")

    def __init__(self, line: str, blanked: str) -> None:
        self.indentation = indentation(line)
        self.opening = opening(line)
        self.name_count = self.all_name_count = _count_names(blanked)
        """The second has those in its comment too."""
        if "//" in blanked and (code := _find_comment(blanked)):
            blanked = code[0]
            self.name_count = _count_names(blanked)
        self.key = blanked.strip(SPACE)
        """Lines with one key differ only in names, indentation and comments."""


class Scanner:
    """A cursor over the starts of lines."""

    def __init__(self, lines: list[str], forms: dict[str, LineForm], expected_lines: int) -> None:
        self.lines = lines
        self._forms = forms
        self._batch_size = min(max(expected_lines, _SMALLEST_BATCH), _LARGEST_BATCH)
        self._batches: dict[int, tuple[list[LineForm], list[int], tuple[str, ...]]] = {}
        self.row: Row
        self.rows: Iterator[Row]
        """Those below `row`, but for blank ones."""

    @property
    def position(self) -> Position:
        return Position(self.row[0], self.row[1])

    @property
    def opening(self) -> str:
        return self.row[2]

    def seek(self, line: int, column: int) -> None:
        """Go to the first token at or after this place."""
        text = self.lines[line] if line < len(self.lines) else ""
        is_inside = indentation(text) < column
        self.rows = self._rows_from(line + is_inside)
        kind = is_inside and opening(text, column)
        self.row = (line, indentation(text, column), kind, None, ()) if kind else next(self.rows)

    def _rows_from(self, line: int) -> Iterator[Row]:
        while line < len(self.lines):
            first = line - line % self._batch_size
            forms, starts, all_names = self._batches.get(first) or self._scan(first)
            for index in range(line - first, len(forms)):
                form = forms[index]
                if form.opening:
                    start, count, key = starts[index], form.name_count, form.key
                    names = all_names[start : start + count]
                    if count > 1 and (names[0] == names[1] if count == 2 else len({*names}) < count):
                        key = with_equalities(key, names)
                    yield first + index, form.indentation, form.opening, key, names
            line = first + self._batch_size
        yield from repeat((len(self.lines), 0, END_OF_TEXT, None, ()))

    def _scan(self, first: int) -> tuple[list[LineForm], list[int], tuple[str, ...]]:
        """The forms of a batch of lines, where the names of each start, and all the names."""
        give_way()
        lines = self.lines[first : first + self._batch_size]
        if not any(lines):  # As most of a preview is.
            return [], [], ()
        parts = _split_at_names(_flagged("\n".join(lines)))
        blanked = "%".join(parts[::2]).split("\n")
        known = self._forms.get
        forms = [known(each) or self._new_form(line, each) for line, each in zip(lines, blanked)]
        starts = [0, *accumulate(map(attrgetter("all_name_count"), forms))]
        batch = self._batches[first] = forms, starts, tuple(parts[1::2])
        return batch

    def _new_form(self, line: str, blanked: str) -> LineForm:
        form = LineForm(line, blanked)
        if len(blanked) < LONGEST_SHARED_LINE:
            self._forms[blanked] = form
        return form


def with_equalities(key: str, names: tuple[str, ...]) -> str:
    """`%m[%a, %a]` is a map of one dimension, so which names are equal is part of a key."""
    return f"{key}\n{[*map(names.index, names[:LONGEST_SHARED_LINE])]}"


def _flagged(text: str) -> str:
    """With a CR, which no line holds, wherever a name may start: a pattern that starts so is found twice as fast.

    What is put before the CR stays when the name is blanked, and tells its kind.
    """
    text = text.replace("%", "\r%").replace("^", "^\r^")
    return text.replace("loc(#", "loc(\rA\r#").replace('loc("', 'loc(\rF\r"') if text.rfind(" loc(") >= 0 else text


def _count_names(blanked: str) -> int:
    """Each has left a `%`. A `%` that starts no name still has its CR."""
    return blanked.count("%") - blanked.count("\r%")
