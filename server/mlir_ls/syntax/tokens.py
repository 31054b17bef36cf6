"""MLIR's tokens, and what the start of a line says about it. No token spans lines."""

from __future__ import annotations

import re

WORD, PUNCTUATION, VALUE, FLOAT, INTEGER, STRING, SYMBOL, BLOCK, HASH, BANG, INVALID, END = range(1, 13)

CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
SPACE = " \t\0\f\v\ufeff"
_SUFFIX = r"(?:\d+|[A-Za-z_$.\-][\w$.\-]*+)"
_WORD = r"[A-Za-z_][\w$.]*+"
_STRING = r'"[^"\\]*+(?:\\(?:["\\nt]|[0-9a-fA-F]{2})[^"\\]*+)*+"'
LOOSE_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'

match_token = re.compile(
    rf"""[{SPACE}]*+(?!//)(?:
        ({_WORD})
      | (->|\.\.\.|\{{-\#|\#-\}}|[-+*=:,()\[\]{{}}<>?|/])
      | (%{_SUFFIX})
      | (\d+\.\d*(?:[eE][-+]?\d+)?)
      | (0x[0-9a-fA-F]+|\d+)
      | ({_STRING})
      | (@{_WORD}|@{_STRING})
      | (\^{_SUFFIX})
      | (\#{_SUFFIX})
      | (!{_SUFFIX})
      | (@?{LOOSE_STRING}|.)
    )""",
    re.X | re.A,
).match
"""The number of the group that matched is the token's kind. No match means that the line is used up."""

SIGIL_NAME = rf"[%^]{_SUFFIX}"
FILE_LOCATION = r'"[^"\\\r\n]*+":\d{1,9}:\d{1,9}'
PLAIN_LOCATION = rf"(?:#[A-Za-z_][\w$]*+|{FILE_LOCATION})(?=\))"
NAME = re.compile(rf"{SIGIL_NAME}|(?<=loc\(){PLAIN_LOCATION}", re.A)
"""The names of values and blocks, and the usual locations: lines that differ only in these have one template."""

_INVALID = {
    "@": "@ identifier expected to start with letter or '_'",
    "%": "invalid SSA name",
    "^": "invalid block name",
    "#": "invalid attribute name",
    "!": "invalid type identifier",
    ".": "expected three consecutive dots for an ellipsis",
}
_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
_MOST_DIGITS = 4000  # Python refuses to convert many more.


def invalid_token_message(token: str) -> str:
    if '"' not in token:
        return _INVALID.get(token, "unexpected character")
    is_closed = re.fullmatch(rf"@?{LOOSE_STRING[:-1]}", token)
    return "unknown escape in string literal" if is_closed else "expected '\"' in string literal"


def string_value(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    raw = token[1:-1].encode("utf-8", "replace")
    unescaped = re.sub(rb'\\(["\\nt]|..)', lambda m: _ESCAPES.get(m[1]) or bytes.fromhex(m[1].decode()), raw)
    return unescaped.decode("utf-8", "surrogateescape")


def symbol_value(token: str) -> str:
    return string_value(token[1:]) if token[1] == '"' else token[1:]


def integer_value(token: str) -> int:
    return int(token, 16) if "x" in token else int(token[:_MOST_DIGITS])


_INSIDE = r'[^<>\-"/]++|->?'
_match_angles = re.compile(rf"<(?:{_INSIDE}|<(?:{_INSIDE}|<(?:{_INSIDE})*+>)*+>)*+>|(?=[,)>]| ->)").match


def likely_end(line: str, column: int) -> int | None:
    """Of a type whose name ends here, if that is on this line and can be told at a glance."""
    match = _match_angles(line, column)
    return match.end() if match else None


BLANK, RESULTS, BARE_RESULTS, OP, ALIAS, ENTRY = "", "%=", "%=?", "op.", "#=", "key="
STATEMENT_STARTS = frozenset({RESULTS, OP, ALIAS, "}", "^", "module", "return"})

_RESULT = rf"%{_SUFFIX}(?:\s*:\s*\d+)?"
_match_opening = re.compile(
    rf"""[{SPACE}]*+(?:
        (?P<blank>//|$)
      | {_RESULT}(?:\s*,\s*{_RESULT})*+\s*=\s*+
        (?:(?P<results>"[\w$]+(?:\.|"\()|[A-Za-z_][\w$]*\.)|(?P<bare>[A-Za-z_]|//|$))
      | (?P<entry>{_WORD}|{_STRING})\s*[=,}}]
      | (?P<op>[A-Za-z_][\w$]*\.|{_STRING}\s*\()
      | (?P<alias>[#!]{_SUFFIX}\s*=|\{{-\#)
      | (?P<other>{_WORD}|->|.)
    )""",
    re.X | re.A,
).match
_match_space = re.compile(f"[{SPACE}]*").match
_OPENINGS = {"blank": BLANK, "results": RESULTS, "bare": BARE_RESULTS, "entry": ENTRY, "op": OP, "alias": ALIAS}


def opening(line: str, column: int = 0) -> str:
    """What the text looks like the start of: one of the constants above, or else its first word or character.

    Where an op ends may depend on this much of the next line, and on no more.
    """
    match = _match_opening(line, column)
    assert match and match.lastgroup
    if match.lastgroup == "entry" and "." not in match["entry"]:
        return ENTRY + match["entry"]
    return _OPENINGS.get(match.lastgroup, match["other"])


def indentation(line: str, column: int = 0) -> int:
    """The column of the first thing that is not white space, from this one on."""
    match = _match_space(line, column)
    assert match
    return match.end()
