"""The little of a record's description, which is Markdown and may run to pages, that fits in a hover."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import dedent

from .markdown import description, shortened

_LONGEST_INTRODUCTION = 300
_MOST_EXAMPLE_LINES = 8
_LONGEST_EXAMPLE = 500
_match_sentences = re.compile(r".*\.(?= [A-Z])").match


def introduction(markdown: str) -> str:
    """The first sentences of the first paragraph that is more than a heading or a label such as "Syntax:"."""
    paragraphs = (" ".join(" ".join(lines).split()) for lines in _paragraphs(markdown, is_code=False))
    text = next((each for each in paragraphs if each[0] != "#" and (each[-1] != ":" or each.count(" ") > 3)), "")
    if len(text) > _LONGEST_INTRODUCTION or text.endswith(":"):
        sentences = _match_sentences(text, 0, _LONGEST_INTRODUCTION)
        text = sentences[0] if sentences else shortened(text.removesuffix(":"), _LONGEST_INTRODUCTION)
    return description(text)


def example(markdown: str, op_name: str) -> str:
    """The first paragraph of code that uses the op and is short, or else the start of a long one."""
    found = [lines for lines in _paragraphs(markdown, is_code=True) if _uses(lines, op_name)]
    lines = next((each for each in found if len(each) <= _MOST_EXAMPLE_LINES), found[0] if found else [])
    if len(lines) > _MOST_EXAMPLE_LINES:
        first = next(n for n, line in enumerate(lines) if _uses([line], op_name))
        lines = lines[first:]
    text = dedent("\n".join(lines[:_MOST_EXAMPLE_LINES])) + "\n…" * (len(lines) > _MOST_EXAMPLE_LINES)
    return shortened(text, _LONGEST_EXAMPLE)


def _uses(lines: list[str], op_name: str) -> bool:
    """A grammar names the op too, but is no example."""
    is_grammar = any("::=" in line for line in lines)
    return not is_grammar and any(op_name in line.partition("//")[0] for line in lines)


def _paragraphs(markdown: str, is_code: bool) -> Iterator[list[str]]:
    """The runs of lines that are not blank, inside the fences or outside them."""
    for piece in markdown.split("```")[is_code::2]:
        lines = piece.split("\n")[is_code:]  # The rest of a fence's line names the language.
        yield from (list(run) for has_text, run in groupby(lines, lambda line: bool(line.strip())) if has_text)
