"""Takes lines apart into their forms and their names, many lines at a time."""

from __future__ import annotations

import re
from sys import intern

from .tokens import NAME, SPACE, indentation, opening

LONGEST_SHARED_LINE = 2000
END_OF_TEXT = "<end>"
_LARGEST_BATCH = 1024
_find_comment = re.compile(r'[^"]*?\s(?=//)').match


class LineForm:
    """What is left of a line once the names of its values and blocks are blanked."""

    __slots__ = ("comment_names", "indentation", "key", "name_count", "opening")

    def __init__(self, line: str, blanked: str) -> None:
        code = match[0] if "//" in blanked and (match := _find_comment(blanked)) else blanked
        self.indentation = indentation(line)
        self.opening = opening(line)
        self.key = code.strip(SPACE)
        """Lines with one key differ only in names, indentation and comments."""
        self.name_count = code.count("\r")
        self.comment_names = blanked.count("\r") - self.name_count


class Scanner:
    """A cursor over the starts of lines. It looks ahead a little at first, and further as it keeps going."""

    def __init__(self, lines: list[str], forms: dict[str, LineForm]) -> None:
        self._lines = lines
        self._forms = forms
        self._first = self._stop = 0
        self._batch: list[tuple[LineForm, tuple[str, ...], str]] = []
        self.line = self.column = 0
        self.opening = END_OF_TEXT
        self.key: str | None = None
        """The line's key, if the cursor is at its first token."""
        self.names: tuple[str, ...] = ()

    def seek(self, line: int, column: int) -> None:
        """Go to the first token at or after this place."""
        text = self._lines[line] if line < len(self._lines) else ""
        if indentation(text) >= column:
            self.go_to_line(line)
        elif kind := opening(text, column):
            self.line, self.column = line, indentation(text, column)
            self.opening, self.key = kind, None
        else:
            self.go_to_line(line + 1)

    def go_to_line(self, line: int) -> None:
        """Go to the first token on or below this line."""
        while self._first <= line < self._stop or self._scan(line):
            form, self.names, self.key = self._batch[line - self._first]
            if form.opening:
                self.line = line
                self.column = form.indentation
                self.opening = form.opening
                return
            line += 1
        self.line, self.column, self.opening, self.key = len(self._lines), 0, END_OF_TEXT, None

    def _scan(self, first: int) -> bool:
        """Whether there are any lines from this one on."""
        size = min(2 * len(self._batch), _LARGEST_BATCH) if first == self._stop else 0
        lines = self._lines[first : first + max(size, 4)]
        if not lines:
            return False
        # No line holds a `\r`, so it stands for a name. A block's name leaves two carets before it.
        parts = NAME.split("\n".join(lines).replace("^", "^^^"))
        all_names = tuple(map(intern, parts[1::2]))
        forms, batch, start = self._forms, [], 0
        for line, blanked in zip(lines, "\r".join(parts[::2]).split("\n")):
            form = forms.get(blanked) or self._new_form(line, blanked)
            count = form.name_count
            names = all_names[start : start + count]
            start += count + form.comment_names
            if count < 2 or len({*names}) == count:
                batch.append((form, names, form.key))
            else:  # `%m[%a, %a]` is a map of one dimension, so which names are equal is part of the key.
                batch.append((form, names, f"{form.key}\n{[*map(names.index, names[:LONGEST_SHARED_LINE])]}"))
        self._first, self._stop, self._batch = first, first + len(lines), batch
        return True

    def _new_form(self, line: str, blanked: str) -> LineForm:
        form = LineForm(line, blanked)
        if len(blanked) < LONGEST_SHARED_LINE:
            self._forms[blanked] = form
        return form
