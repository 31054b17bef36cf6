"""Markdown in which users' text stays text, and its plain form for editors that show none."""

from __future__ import annotations

import re

_LONGEST_CODE = 4000
_LONGEST_PROSE = 20_000
_MARKUP = re.compile(
    r"""^(?P<fence>```++)\w*\n(?P<block>(?s:.*?))\n(?P=fence)$
      | (?P<ticks>`++)\ ?(?P<span>.+?)\ ?(?<!`)(?P=ticks)(?!`)
      | \\(?P<escaped>[!-/:-@\[-`{-~])
      | \*\*(?=`) | (?<=`)\*\*""",
    re.M | re.X,
)


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]&~]|^[#+-]", r"\\\g<0>", shortened(text, _LONGEST_PROSE))


def description(markdown: str) -> str:
    """ODS says that a record's is Markdown. Its images are made links, so that hovering fetches nothing."""
    return re.sub(r"(?<!!)!+\[", "[", shortened(markdown, _LONGEST_PROSE))


def code(text: str) -> str:
    text = " ".join(shortened(text, _LONGEST_CODE).splitlines())
    fence = _fence(text, 1)
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{text}{padding}{fence}"


def code_block(text: str, language: str = "mlir", longest: int = _LONGEST_CODE) -> str:
    text = shortened(text, longest)
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def plain(markdown: str) -> str:
    """Without fences, backticks and escapes. Code stays as it is."""
    return _MARKUP.sub(r"\g<block>\g<span>\g<escaped>", markdown)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def _fence(text: str, least: int) -> str:
    """Longer than any run of backticks in the text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
