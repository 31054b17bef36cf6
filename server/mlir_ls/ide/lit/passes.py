"""Where a text names passes and their options: in `RUN:` lines, crash reproducers and transform ops."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Position, Range
from ...base.spelling import did_you_mean, is_plain_typo, is_typo_of
from ...documents.document import Document
from ...documents.kinds import PASS_CLUES
from ...documents.run_lines import Command, Word
from ...sema.lexical import code_end
from .dead_checks import Misspelling

_find_quoted = re.compile(
    r'^\s*pipeline:\s*"(?P<pipeline>[^"]*)'
    r'|apply_registered_pass\s+"(?P<name>[\w-]*)(?:"\s+with\s+options\s*=\s*\{(?P<options>[^}]*))?'
).search
_find_in_pipeline = re.compile(
    r"(?P<options>\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}?)|(?<![^(,\s])(?P<name>[\w-]*+)(?![\w.(])"
).finditer
_find_options = re.compile(
    r"""(?P<name>[\w-]+)(?:=(?:[^\s"'{\[]|"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|\[[^\]]*\])*)?"""
    r"|(?<![^ ])(?P<none>)$"
).finditer
find_op_list = re.compile(r"\bops\s*\{\s*\[[^\]]*").search
"""As in `transform.structured.match ops{["linalg.matmul"]}`."""
_find_keys = re.compile(r'"?(?P<name>[\w-]+)"?\s*=').finditer


class Mention(NamedTuple):
    range: Range
    name: str
    """It is empty where one could start."""
    owner: str = ""
    """For an option, its pass."""

    @property
    def key(self) -> str:
        """Of its documentation."""
        return f"--{self.owner}={self.name}" if self.owner else f"--{self.name}"


def mentions(document: Document) -> Iterator[Mention]:
    for command in document.script.commands:
        yield from _in_command(command) if command.is_opt else ()
    for number in document.lines_holding(*PASS_CLUES):
        line = document.lines[number]
        if (found := _find_quoted(line)) and "//" not in line[: found.start()]:
            word = Word(line, tuple(Position(number, column) for column in range(len(line))))
            if found["pipeline"] is not None:
                yield from _in_pipeline(word, *found.span("pipeline"))
                continue
            yield from _mention(word, *found.span("name"))
            for key in _find_keys(line, *found.span("options")) if found["options"] else ():
                yield from _mention(word, *key.span("name"), found["name"])


def mention_at(document: Document, position: Position) -> Mention | None:
    line = document.lines[position.line]
    if not any(word in line for word in ("RUN:", "DEFINE:", *PASS_CLUES)):
        return None
    return next((each for each in reversed([*mentions(document)]) if each.range.holds(position)), None)


def misspelt_passes(document: Document) -> Iterator[Diagnostic]:
    """Only near misses, since C++ may register passes that no `.td` file has."""
    for each in mentions(document):
        known = document.context.passes.get(each.owner, ()) if each.owner else document.context.passes
        if each.name and each.name not in known and (meant := _near(each.name, known)):
            noun = f"option '{each.name}' of '{each.owner}'" if each.owner else f"pass '{each.name}'"
            message = f"unknown {noun}{did_you_mean(meant)}"
            yield Misspelling(each.range, "warning", Code.UNKNOWN_PASS, message, meant=(meant,), is_sure=True)


def misspelt_ops(document: Document) -> Iterator[Diagnostic]:
    for number in document.lines_holding(*PASS_CLUES):
        line = document.lines[number]
        ops = find_op_list(line, 0, code_end(line))
        for found in re.compile(r'"(\w+)\.([\w.]+)"').finditer(line, *ops.span()) if ops else ():
            dialect = document.context.dialect(found[1])
            if dialect and found[2] not in dialect.mnemonics and (meant := _near(found[2], dialect.mnemonics)):
                name, where = (
                    f"{found[1]}.{meant}",
                    Range(*(Position(number, each) for each in (found.start(1), found.end(2)))),
                )
                yield Misspelling(
                    where,
                    "warning",
                    Code.UNKNOWN_OP,
                    f"no op has this name{did_you_mean(name)}",
                    meant=(name,),
                    is_sure=True,
                )


def _near(name: str, known: Collection[str]) -> str | None:
    plain = {each.replace("-", "_"): each for each in known if abs(len(each) - len(name)) < 2}
    written = name.replace("-", "_")
    is_near = written in plain or is_typo_of(written, plain)
    return (
        next((plain[each] for each in plain if each == written or is_plain_typo(written, each)), None)
        if is_near
        else None
    )


def _in_command(command: Command) -> Iterator[Mention]:
    for previous, word in zip(command.words, command.words[1:]):
        flag = re.match(r"--?([\w-]*)(=?)", word.text)
        if previous.text.lstrip("-") in ("pass-pipeline", "p"):
            yield from _in_pipeline(word, 0, len(word.text))
        elif flag:
            yield from _mention(word, *flag.span(1))
            if flag[1] in ("pass-pipeline", "p"):
                yield from _in_pipeline(word, flag.end(), len(word.text))
            elif flag[2]:
                yield from _in_options(word, flag.end(), len(word.text), flag[1])


def _in_pipeline(word: Word, start: int, stop: int) -> Iterator[Mention]:
    owner = ""
    for found in _find_in_pipeline(word.text[start:stop]):
        if found["options"]:
            yield from _in_options(word, start + found.start() + 1, start + found.end() - found[0].endswith("}"), owner)
        elif found["name"] or not word.text.startswith("{", start + found.end()):
            yield from _mention(word, start + found.start(), start + found.end())
            owner = found["name"]


def _in_options(word: Word, start: int, stop: int, owner: str) -> Iterator[Mention]:
    for found in _find_options(word.text[start:stop]):
        first, last = found.span("name" if found["name"] else "none")
        yield from _mention(word, start + first, start + last, owner)


def _mention(word: Word, start: int, stop: int, owner: str = "") -> Iterator[Mention]:
    if start == stop > 0:
        line, column = word.places[start - 1]
        yield Mention(Range(*[Position(line, column + 1)] * 2), "", owner)
    elif start < stop and (where := word.range_of(start, stop)):
        yield Mention(where, word.text[start:stop], owner)
