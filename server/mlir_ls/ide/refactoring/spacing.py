"""The white space between the tokens of one op. Where MLIR's custom is not settled, the author's choice stands."""

from __future__ import annotations

import re

from ...syntax.tokens import LOOSE_STRING, OPENERS

_WORD = r"[\w$.]++(?:(?<=\d[eE]|\.[eE])[-+]\d++)?"
_match_token = re.compile(
    rf"""(?P<gap>[ \t]*+)(?:
        (?P<body>[!\#][\w$.\-]++<)          # A dialect's type or attribute.
      | <[a-z]++(?:,[a-z]++)++>             # Flags, which the compiler prints with no spaces.
      | (?=\d){_WORD}(?:,[ ]-?(?=\d){_WORD})*+  # Numbers that are spaced already. A constant may have millions.
      | [%^!\#][\w$.\-]++ | @?{LOOSE_STRING} | {_WORD}
      | :\d++(?![\w.])                      # As in `%pair:2` and `"model.py":40:7`.
      | -> | :: | [<>=]= | [^ \t]
    )""",
    re.X,
).match
_find_body_tokens = re.compile(rf"{LOOSE_STRING}|->|[<>]").finditer
_OPENERS = OPENERS | {">=": "<"}
_INFIX = frozenset({"=", "->", "==", "+"})


class Spacer:
    """Takes an op's lines in order, since brackets stay open from one to the next."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._body_depth = 0

    @property
    def is_in_body(self) -> bool:
        """In a dialect's `<...>`. The compiler may keep that text as it is, white space and line breaks too."""
        return self._body_depth > 0

    def depth_at(self, code: str) -> int:
        """The number of brackets that stay open around a line that starts like this."""
        return len(self._open) - (_OPENERS.get(code[:1]) in self._open[-1:])

    def respaced(self, code: str, is_label: bool = False) -> tuple[str, int]:
        """The line's tokens with their new gaps, and the column in `code` at which they end."""
        end = self._body_end(code, 0)
        pieces, previous = [code[:end]], ">" * bool(end)
        while (match := _match_token(code, end)) and not code.startswith("//", match.end("gap")):
            gap, start = match["gap"], match.end("gap")
            self._body_depth = int(bool(match["body"]))
            end = self._body_end(code, match.end())
            token = code[start:end]
            if previous:
                pieces.append(" " * self._wants_space(previous, token, code[end : end + 1], bool(gap), is_label))
            pieces.append(token)
            if token in ("(", "[", "{", "<"):
                self._open.append(token)
            elif _OPENERS.get(token) in self._open[-1:]:
                self._open.pop()
            previous = token
        return "".join(pieces), end

    def _wants_space(self, left: str, right: str, following: str, has_space: bool, is_label: bool) -> bool:
        if left in ("(", "[") or right in (")", "]", ","):
            return False
        if left == "," or left in _INFIX or right in _INFIX:
            return has_space or left not in ("<", "{")
        if right == ":":
            # `sizes: [4]`, `(%a: i32)` and `[0: ^bb1]` are customs too.
            precedes_type = not left.isalpha() and (self._open[-1:] in ([], ["{"]) or left in (")", "]", ">"))
            return not is_label and (has_space or precedes_type)
        return has_space or left == ":" or (right == "{" and left not in ("<", "{") and following != "[")

    def _body_end(self, code: str, start: int) -> int:
        for token in _find_body_tokens(code, start) if self._body_depth else ():
            self._body_depth += {"<": 1, ">": -1}.get(token[0], 0)
            if not self._body_depth:
                return token.end()
        return len(code) if self._body_depth else start
