"""Takes a log's dumps in order, and finds for each the last state of the same IR, and whether it differs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from ...analysis.matching.difference import Difference
from ...sema.lexical import code_end
from ...sema.statements import Aliases, find_aliases, joined_lines, statement
from .banners import Banner
from .dump_text import DumpText
from .units import Piece, Unit

Status = Literal["changed", "unchanged", "failed", "first"]
_MOST_LINES_KEPT = 1_000_000
"""Of IR that no later dump has replaced, as when one log has many modules."""
_Code = tuple[int, str, Aliases]
_Parts = list[tuple[Unit, range]]


@dataclass(frozen=True, slots=True)
class Dump:
    index: int
    line: int
    banner: Banner
    symbol: str
    status: Status
    cause: str
    """The flag of the pass that made this state. For a dump before a pass, that is an earlier one."""
    before: tuple[Piece, ...]
    """The last state of the same IR."""
    op: range
    is_cut_off: bool

    @property
    def is_new_state(self) -> bool:
        """Whether later dumps are compared with it. A module's first is, even if it has changed no function."""
        return self.status != "unchanged" or any(piece.dump == self.index for piece in self.before)

    @property
    def title(self) -> str:
        return " ".join(filter(None, ["before" * (self.banner.when == "before"), self.banner.flag, self.symbol]))

    @property
    def verdict(self) -> str:
        """For people."""
        is_anothers = self.status == "changed" and self.banner.when == "before" and self.cause
        return self.status + f" by {self.cause}" * bool(is_anothers) + ", cut off" * self.is_cut_off


class History:
    def __init__(self) -> None:
        self.dumps: list[Dump] = []
        self._roots: list[Unit] = []
        self._by_key: dict[tuple[str, str], list[Unit]] = defaultdict(list)
        self._running: dict[tuple[str, str], str] = {}
        """The pass that was about to run on each op, when it was last printed."""

    def add(self, line: int, banner: Banner, text: DumpText) -> None:
        """One that is cut off leaves no trace but in `dumps`, so it can be taken back."""
        unit = Unit(len(self.dumps), text, text.op)
        old = self._find(unit) if unit.op else None
        adopted = [] if old else self._functions_of(unit)
        before = [*old.parts()] if old else self._with(unit, adopted) if adopted else []
        status: Status = "first" if not before else "unchanged" if _is_same(before, unit) else "changed"
        cause = banner.flag if banner.when == "after" else self._cause(unit)
        pieces = tuple(Piece(part.dump, lines) for part, lines in before)
        symbol, shown = banner.symbol or unit.symbol, "failed" if banner.is_failed else status
        self.dumps.append(Dump(unit.dump, line, banner, symbol, shown, cause, pieces, text.op, text.is_cut_off))
        if unit.op and not text.is_cut_off:
            self._running[unit.key] = banner.flag if banner.when == "before" else ""
            if status != "unchanged" or not old:
                self._replace(old, adopted, unit)

    def _cause(self, unit: Unit) -> str:
        """Passes on a function's neighbours may be logged between its own."""
        previous = self.dumps[-1].banner if self.dumps else None
        is_own = unit.is_function and self.dumps and self.dumps[-1].symbol
        latest = previous.flag if previous and previous.when == "before" else ""
        return self._running.get(unit.key, latest) if is_own else latest

    def _find(self, unit: Unit) -> Unit | None:
        candidates = self._by_key.get(unit.key, [])
        if len(candidates) == 1 and (unit.symbol or _is_same_text(candidates[0], unit)):
            return candidates[0]
        if same := [each for each in candidates if _is_same_text(each, unit)]:
            return max(same, key=lambda each: each.dump)
        akin = [
            each
            for each in candidates
            if not (each.mentions and unit.mentions and each.mentions.isdisjoint(unit.mentions))
        ]
        return max(akin, key=lambda each: (_likeness(each, unit), each.dump), default=None)

    def _functions_of(self, module: Unit) -> list[tuple[Unit, Unit]]:
        """Its ops that were printed by themselves before it ever was, each with that dump."""
        roots = {root.key: root for root in self._roots if root.symbol}
        return (
            [(each, roots.pop(each.key)) for each in module.walk() if each is not module and each.key in roots]
            if roots
            else []
        )

    def _with(self, module: Unit, adopted: list[tuple[Unit, Unit]]) -> _Parts:
        """Nothing is known of the rest of it, so that counts as it is now."""
        parts, done = [], module.lines.start
        for place, old in adopted:
            if place.lines.start >= done:
                parts += [(module, range(done, place.lines.start)), *old.parts()]
                done = place.lines.stop
        return [*parts, (module, range(done, module.lines.stop))]

    def _replace(self, old: Unit | None, adopted: list[tuple[Unit, Unit]], new: Unit) -> None:
        gone = [old] if old else [root for _, root in adopted]
        if old and old.parent:
            old.parent.replace_child(old, new)
        else:
            self._roots = [*(root for root in self._roots if root not in gone), new]
            while len(self._roots) > 1 and sum(len(root.lines) for root in self._roots) > _MOST_LINES_KEPT:
                gone.append(self._roots.pop(0))
        for unit in (unit for top in gone for unit in top.walk()):
            self._by_key[unit.key].remove(unit)
        for unit in new.walk():
            self._by_key[unit.key].append(unit)


def _likeness(one: Unit, other: Unit) -> tuple[float, int]:
    shared = len(one.mentions & other.mentions) / max(len(one.mentions | other.mentions), 1)
    return shared, -abs(len(one.lines) - len(other.lines))


def _is_same_text(old: Unit, new: Unit) -> bool:
    if old.has_newer_parts or len(old.lines) != len(new.lines):
        return False
    is_same = old.text.lines[old.lines.start : old.lines.stop] == new.text.lines[new.lines.start : new.lines.stop]
    return is_same and old.text.alias_lines == new.text.alias_lines


def _is_same(before: _Parts, new: Unit) -> bool:
    """One printer wrote both, so most are settled by their lengths, or by their few lines that differ."""
    if not new.text.is_pretty and not new.text.is_cut_off and sum(len(lines) for _, lines in before) != len(new.lines):
        return False
    after = [(new, new.lines[: -1 if new.text.is_cut_off else None])]
    is_renamed = False
    for one, other in zip_longest(*map(_codes, (before, after))) if new.text.is_pretty else _unlike(before, *after[0]):
        if one is None or other is None:
            return False
        first, second = statement(*one), statement(*other)
        if first.form != second.form:
            return False
        is_renamed |= first.names != second.names
    if is_renamed and not new.text.is_cut_off:
        return Difference(*([statement(*each) for each in _codes(parts)] for parts in (before, after))).is_empty
    return not is_renamed


def _unlike(before: _Parts, new: Unit, rest: range) -> Iterator[tuple[_Code, _Code]]:
    """The pairs of lines that differ in their text, or in what their aliases mean."""
    aliases = new.text.aliases
    for unit, lines in before:
        own, rest = rest[: len(lines)], rest[len(lines) :]
        old, other = unit.text.lines[lines.start : lines.stop], unit.text.aliases
        redefined = other.redefined_by(aliases)
        if redefined or old != new.text.lines[own.start : own.stop]:
            for one, two in zip(map(str.strip, old), map(str.strip, new.text.lines[own.start : own.stop])):
                if one != two or (redefined and not redefined.isdisjoint(find_aliases(one))):
                    yield (0, one[: code_end(one)].rstrip(), other), (0, two[: code_end(two)].rstrip(), aliases)


def _codes(parts: _Parts) -> Iterator[_Code]:
    for unit, lines in parts:
        for line, code in joined_lines(unit.text.lines, lines):
            yield line, code, unit.text.aliases
