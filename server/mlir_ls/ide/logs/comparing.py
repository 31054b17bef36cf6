"""The difference between any two texts of IR."""

from __future__ import annotations

from itertools import pairwise

from ...analysis.matching.difference import Difference
from ...base.marked_lines import lines_holding
from ...base.positions import split_lines
from ...documents.kinds import PlainIr
from ...documents.logs.banners import CLUE, banner_of
from ...sema.statements import Aliases, Statement, joined_lines, statement, statements


def difference_of(old: str, new: str) -> Difference:
    """A file's ops are in a module whether or not it says so."""
    one, other = _statements(old), _statements(new)
    if _is_module(one) != _is_module(other):
        one, other = (each[1:-1] if _is_module(each) and not _is_module(each[1:-1]) else each for each in (one, other))
    return Difference(one, other)


def _statements(text: str) -> list[Statement]:
    """Each section has aliases of its own."""
    lines, found = split_lines(text), []
    separators = lines_holding(lines, CLUE, *PlainIr().separator_words())
    starts = [0, *(n for n in separators if n and (PlainIr().is_separator(lines[n]) or banner_of(lines[n])))]
    for start, stop in pairwise([*starts, len(lines)]):
        aliases = Aliases(code for _, code in joined_lines(lines, range(start, stop)))
        found += [statement(start, "// -----", aliases)] if start else []
        found += statements(lines, range(start, stop), aliases)
    return found


def _is_module(found: list[Statement]) -> bool:
    depth = 0
    for each in found[:-1]:
        if (depth := depth + each.form.opens - each.form.closes) < 1:
            return False
    return len(found) > 1 and found[0].form.text in ("module{", "builtin.module{") and found[-1].form.text == "}"
