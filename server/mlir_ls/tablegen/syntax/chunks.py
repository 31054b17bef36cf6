"""Cuts a file between statements, so that an edit leaves most of its pieces, and all made of them, as they were."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path

from ...base.positions import split_lines
from .lexer import INVALID, Directive, Piece, lex
from .source import Source

_BEFORE_STATEMENT = re.compile(r"\n(?=(?:def|defm|defvar|defset|class|multiclass|let|foreach|if) )")


class Chunk:
    def __init__(self, path: Path, text: str) -> None:
        self.source = Source(path, text)
        self.items = lex(self.source)

    @cached_property
    def stands_alone(self) -> bool:
        """Whether it is lexed, and its errors are worded, the same if a statement follows as if nothing does."""
        tokens = (token for item in self.items if isinstance(item, Piece) for token in item.tokens)
        if any(kind is INVALID and text in ("[{", "/*") for kind, text, _, _ in tokens):
            return False
        if not self.items or isinstance(last := self.items[-1], Directive):
            return True
        # A brace alone may close a value, and so not end the statement.
        return next((text for _, text, _, _ in reversed(last.tokens) if text != "}"), "") == ";"


class LexedFile:
    def __init__(self, path: Path) -> None:
        self.items: list[Piece | Directive] = []
        self._path = path
        self._chunks: dict[str, list[Chunk]] = {}
        """By text, with those that were tried and did not stand alone."""

    def set_text(self, text: str, is_edited: bool) -> None:
        """A file that nobody edits stays whole, which is quicker to share between roots."""
        lines = split_lines(text)
        text = "\n".join(lines)
        chunks = _BEFORE_STATEMENT.split(text) if is_edited else [text]
        earlier, self._chunks, self.items = self._chunks, {}, []
        start, count, line = 0, 1, 0
        while start < len(chunks):
            text = "\n".join(chunks[start : start + count])
            chunk = earlier[text].pop(0) if earlier.get(text) else Chunk(self._path, text)
            self._chunks.setdefault(text, []).append(chunk)
            if start + count >= len(chunks) or chunk.stands_alone:
                chunk.source.first_line, chunk.source.file_lines = line, lines
                self.items += chunk.items
                start, count, line = start + count, 1, line + chunk.source.line_breaks + 1
            else:
                count *= 2  # One more at a time would be quadratic.
