"""What LLVM refuses in a POSIX regular expression. It is stricter than our own engine, and has its own words."""

from __future__ import annotations

import re
from functools import lru_cache

_CLASSES = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit".split()  # noqa: SIM905
_NO_OPERAND, _EMPTY = "repetition-operator operand invalid", "empty (sub)expression"
_UNBALANCED = "parentheses not balanced"
_MOST_REPEATS = 255
_match_repetition = re.compile(r"[*+?]|\{(?=\d)(?P<least>\d+)(?:,(?P<most>\d*))?(?P<rest>[^}]*)(?P<closer>\}?)").match
_match_set = re.compile(r"\[\^?(?P<members>\]?(?:\[:.*?:\]|\[\..*?\.\]|\[=.*?=\]|[^\]])*+)\]").match
_find_members = re.compile(r"\[:(?P<name>.*?):\]|\[[.=].*?[.=]\]|(?P<low>.)-(?P<high>.)(?P<more>-.)?|.").finditer


@lru_cache(maxsize=4096)
def fault_in(pattern: str) -> str | None:
    position = depth = closed = 0
    is_empty = True
    while position < len(pattern):
        character = pattern[position]
        if _match_repetition(pattern, position):
            return _NO_OPERAND
        if character in "|)" and is_empty and pattern[position - 1 : position + 1] != "()":
            return _EMPTY if character == "|" or depth else _UNBALANCED
        if character == ")" and not depth:
            return _UNBALANCED
        depth, closed = depth + (character == "(") - (character == ")"), closed + (character == ")")
        if isinstance(end := _end_of_atom(pattern, position, closed), str):
            return end
        position, is_empty = end, character in "(|"
        if not is_empty and (repetition := _match_repetition(pattern, position)):
            if fault := _NO_OPERAND if character == "^" else _fault_in_count(repetition):
                return fault
            position = repetition.end()
    return _UNBALANCED if depth and not pattern.endswith("|") else _EMPTY if is_empty else None


def _end_of_atom(pattern: str, position: int, groups: int) -> int | str:
    if pattern[position] == "\\":
        escaped = pattern[position + 1 : position + 2]
        if escaped and escaped in "123456789" and int(escaped) > groups:
            return "invalid backreference number"
        return position + 2 if escaped else "trailing backslash (\\)"
    if pattern[position] != "[":
        return position + 1
    if pattern.startswith(("[[:<:]]", "[[:>:]]"), position):
        return position + 7
    found = _match_set(pattern, position)
    if found is None or not found["members"]:
        return "brackets ([ ]) not balanced"
    for member in _find_members(found["members"]):
        if member["name"] is not None and member["name"] not in _CLASSES:
            return "invalid character class"
        if member["low"] and (member["low"] > member["high"] or member["more"]):
            return "invalid character range"
    return found.end()


def _fault_in_count(repetition: re.Match[str]) -> str | None:
    if repetition["least"] is None:
        return None
    if not repetition["closer"]:
        return "braces not balanced"
    least, most = int(repetition["least"][:9]), int((repetition["most"] or repetition["least"])[:9])
    return "invalid repetition count(s)" if repetition["rest"] or not least <= most <= _MOST_REPEATS else None
