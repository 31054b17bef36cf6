"""Where a test's comments name a symbol, so that renaming it leaves the test passing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...base.positions import Position, Range
from ...documents.document import Document
from ...sema.lexical import code_end
from .filecheck import Checks

_find_words = re.compile(r"(?P<mark>[@\"'%]?)(?<![\w$.\\])(?P<word>[\w$]+(?:\.[\w$]+)*)").finditer


def mentions_in_comments(document: Document, line: int, old: str) -> Iterator[Range]:
    """Of the name alone. A pass may make more names from it, as `f_kernel` from `f`, and a pattern may be its start."""
    if not document.script.pipelines:
        return
    checks, own = Checks(document), document.fragment_at(line).span
    codes = [each[: code_end(each)] for each in document.lines]
    symbols = {
        found["word"]
        for code in codes[own.start : own.stop]
        if "@" in code
        for found in _find_words(code)
        if found["mark"] == "@"
    }
    is_elsewhere = any(
        re.search(rf"@{re.escape(old)}(?![\w$.])", code) for n, code in enumerate(codes) if "@" in code and n not in own
    )
    labels = {each.line: each for each in checks.directives()}
    for number in own if is_elsewhere else range(len(codes)):
        text, directive = document.lines[number], labels.get(number)
        if directive is None and "expected-" not in text[len(codes[number]) :]:
            continue
        blocks = (
            [range(each.start - 1, each.end) for each in directive.parts if each.kind != "pattern"] if directive else []
        )
        for found in _find_words(text, directive.head.end() if directive else len(codes[number])):
            mark, word, start = found["mark"], found["word"], found.start("word")
            is_label = bool(directive and directive.suffix == "LABEL")
            is_marked = mark == "@" or (
                mark != "%" and (mark or (is_label and directive and directive.pattern.rstrip("(") == word))
            )
            if not is_marked or any(start in each for each in blocks):
                continue
            is_own = word not in symbols and number in own
            is_start = is_own and mark == "@" and old.startswith(word) and not text[found.end() :].strip()
            if word == old or is_start or (is_own and mark == "@" and word.startswith(f"{old}_")):
                yield Range(Position(number, start), Position(number, start + min(len(word), len(old))))
    yield from () if is_elsewhere else _in_commands(document, old)


def _in_commands(document: Document, old: str) -> Iterator[Range]:
    for command in (each for each in document.script.commands if not each.is_filecheck):
        for before, word in zip(command.words, command.words[1:]):
            found = re.search(rf"(?:(?<=[=@])|^){re.escape(old)}(?![\w$.-])", word.text)
            if (
                found
                and (found.start() or before.text in ("-e", "--entry"))
                and (where := word.range_of(*found.span()))
            ):
                yield where
