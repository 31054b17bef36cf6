"""Follows includes and conditions, and yields the tokens that remain in groups of whole statements."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .lexer import Directive, Piece
from .source import Place, Problem

Group = tuple[Piece, ...]

_MOST_INCLUDES = 20_000


class Preprocessor:
    def __init__(
        self,
        load: Callable[[Path], list[Piece | Directive]],
        find: Callable[[Path, str], Path | None],
        include_dirs: Sequence[Path],
    ) -> None:
        self.files: dict[Path, None] = {}
        self.includes: dict[Directive, Path | None] = {}
        self.problems: list[Problem] = []
        self.has_gaps = False
        """Whether a file could not be read so far."""
        self._load = load
        self._find = find
        self._include_dirs = include_dirs
        self._macros: set[str] = set()
        self._open: list[tuple[Path, int]] = []
        self._pending: list[Piece] = []
        self._depth = 0
        self._includes_left = _MOST_INCLUDES

    def groups(self, path: Path, included_at: Place) -> Iterator[Group]:
        try:
            items = self._load(path)
        except OSError as error:
            self._give_up(included_at, f"could not read '{path}': {error.strerror}")
            return
        self.files[path] = None
        self._open.append((path, len(self._macros)))
        is_inside_statement = bool(self._pending)
        for item in self._enabled(items):
            if isinstance(item, Directive):
                yield from self._include(item)
                continue
            self._pending.append(item)
            self._depth = max(self._depth - item.closes, 0) + item.opens
            if item.may_end_statement and not self._depth:
                yield self._take_pending()
        if self._pending and not is_inside_statement:
            yield self._take_pending()
        self._open.pop()

    def _take_pending(self) -> Group:
        group, self._pending, self._depth = tuple(self._pending), [], 0
        return group

    def _include(self, directive: Directive) -> Iterator[Group]:
        name, place = directive.argument, directive.token.place
        folders = (*self._include_dirs, place.path.parent, self._open[0][0].parent)
        path = self.includes[directive] = next(filter(None, (self._find(each, name) for each in folders)), None)
        self._includes_left -= 1
        if path is None:
            self._give_up(place, f"could not find include file '{name}'")
        # A file may come round again once a guard has been defined; with no new macro it would do so for ever.
        elif (path, len(self._macros)) in self._open:
            names = [each.name for each, _ in self._open[self._open.index((path, len(self._macros))) :]]
            self.problems.append(Problem(place, f"include cycle: {' -> '.join([*names, path.name])}"))
        elif self._includes_left > 0:
            yield from self.groups(path, place)
        elif self._includes_left == 0:
            self._give_up(place, f"more than {_MOST_INCLUDES:,} includes: is an include guard missing?")

    def _give_up(self, place: Place, message: str) -> None:
        self.has_gaps = True
        self.problems.append(Problem(place, message))

    def _enabled(self, items: list[Piece | Directive]) -> Iterator[Piece | Directive]:
        """The pieces and includes whose conditions hold."""
        opened: list[Directive] = []
        holds: list[bool] = []
        for item in items:
            if isinstance(item, Piece) or item.word == "include":
                if all(holds):
                    yield item
            elif item.word in ("#else", "#endif"):
                if not opened or item.word == opened[-1].word:
                    self.problems.append(Problem(item.token.place, f"{item.word} without #ifdef or #ifndef"))
                elif item.word == "#else":
                    opened[-1], holds[-1] = item, not holds[-1]
                else:
                    del opened[-1], holds[-1]
            else:
                if not item.argument:
                    self.problems.append(Problem(item.token.place, f"expected a macro name after {item.word}"))
                if item.word != "#define":
                    opened.append(item)
                    holds.append((item.argument in self._macros) == (item.word == "#ifdef"))
                elif all(holds):
                    self._macros.add(item.argument)
        self.problems += [Problem(item.token.place, f"{item.word} without a matching #endif") for item in opened]
