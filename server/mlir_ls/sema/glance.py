"""A value's definition by a glance up the text, for a file that is still being read. It answers only plain cases."""

from __future__ import annotations

import re

from ..base.positions import Position, Range
from ..syntax.tokens import LOOSE_STRING

_NAME = r"%[\w$.-]++"
_find_names = re.compile(_NAME, re.A).finditer
_without_text = re.compile(rf"{LOOSE_STRING}|//.*").sub
_match_results = re.compile(rf"\s*(?:{_NAME}(?::\d+)?(?:, |(?= = )))+", re.A).match
_starts_op = re.compile(rf'\s*(?:{_NAME}[^=]*= )?(?:[a-z_]\w*\.[\w.]+|"[\w.]+"\(|return )', re.A).match


def definition_at_a_glance(lines: list[str], position: Position) -> Range | None:
    """Of an operand of an op with no region, where that is a result or a typed argument above it."""
    code = _code(lines[position.line])
    results = _match_results(code)
    use = next((each for each in _find_names(code) if each.start() <= position.column <= each.end()), None)
    is_operand = (
        use and use.start() >= (results.end() if results else 0) and not code.startswith((":", " ="), use.end())
    )
    if (
        not use
        or not is_operand
        or not _starts_op(code)
        or code.count("{") != code.count("}")
        or not _is_balanced(lines)
    ):
        return None
    name, hidden = use[0], 0
    for number in range(position.line - 1, -1, -1):
        line = lines[number]
        if name in line or "{" in line or "}" in line:
            code = _code(line)
            closes = code.lstrip().startswith("}")
            hidden -= code.count("{") - code.count("}") + closes
            is_around, hidden = hidden < 0, max(hidden, 0) + closes
            if not hidden and name in code and (found := _definition_in(code, name, is_around)):
                return Range(Position(number, found.start()), Position(number, found.end()))
            if is_around and name in code and _may_bind(code, name):
                return None
    return None


def _definition_in(code: str, name: str, is_around: bool) -> re.Match[str] | None:
    """An op's results are seen below it, and its arguments inside it."""
    results = _match_results(code)
    for found in (each for each in _find_names(code) if each[0] == name):
        if results and found.start() < results.end():
            return None if is_around else found
        if code.startswith((": ", " = "), found.end()) and (is_around or code.lstrip()[0] == "^"):
            return found
    return None


def _may_bind(code: str, name: str) -> bool:
    """In some way of its op's own, as `scf.forall (%i) in` does."""
    return not re.search(rf"(?:= |to |step |ins\([^)]*|outs\([^)]*){re.escape(name)}(?![\w$.-])", code)


def _code(line: str) -> str:
    return _without_text(lambda text: " " * len(text[0]), line) if '"' in line or "//" in line else line


def _is_balanced(lines: list[str]) -> bool:
    text = "".join(lines)
    return text.count("{") == text.count("}")
