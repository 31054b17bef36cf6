"""Lines that look like FileCheck directives and check nothing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ...base.diagnostics import MOST_OPS_REPORTED, Code, Diagnostic
from ...base.positions import Position, Range
from ...base.spelling import closest, did_you_mean, is_typo_of, lookalikes
from ...documents.document import Document
from ...ods.renames import fate_of
from .filecheck import LIT_KEYWORDS, SUFFIXES, Checks, Directive

_match_head = re.compile(
    r"""\s*(?:[^/"]*\s)?//[/\s]*(?P<head>(?P<word>[A-Za-z\d][\w-]*[A-Za-z\d])(?P<literal>\{\w*\})?
    (?P<end>[ -]+(?P<detached>NEXT|SAME|DAG|NOT|LABEL):|\s*[:;]|(?=[\s%@\[{]|$)))""",
    re.X | re.A,
).match
_is_prose = re.compile(
    r"""\s+(?:[A-Za-z][a-z'`"-]*[,.]?\s+[(A-Za-z'`"]|(?:that|this|it|if|for|the|is|lines?)\b|$)|$"""
).match
_is_switched_off = re.compile(
    r"TODO|FIXME|DISABLE|SKIP|IGNORE|NOTE|HECK.*(?:OFF|XXX)|^(?:X+|NO|NO[-_]|DONT[-_]|_|N)CHECK|^COM-"
).search
_find_ops = re.compile(r"(?<![\w$.#!@%\"-])([a-z]\w*)\.([A-Za-z_][\w.]*\w)(?![\w.]|\{\{|\[\[)").finditer


@dataclass(frozen=True)
class Misspelling(Diagnostic):
    """Something in a comment that was probably meant to be something else."""

    meant: tuple[str, ...] = ()
    is_sure: bool = False


def dead_checks(checks: Checks) -> list[Diagnostic]:
    document = checks.document
    is_run = any("%s" in each for command in document.script.commands for each in command.arguments)
    if not is_run or (document.script.is_open and not any(run.command for run in checks.runs)):
        return []
    directives = checks.directives()
    live = {each.line for each in directives}
    heads = [(n, head) for n in document.lines_holding("//") if n not in live and (head := _head_of(document.lines[n]))]
    families = Counter(_split(head["word"])[0] for _, head in heads if _split(head["word"])[1] in SUFFIXES)
    found = (_judged(checks, number, head, families) for number, head in heads)
    impossible = (
        each for directive in directives if directive.suffix == "NOT" for each in _impossible_ops(document, directive)
    )
    return [*islice(filter(None, found), MOST_OPS_REPORTED), *impossible]


@lru_cache(maxsize=16_384)
def _head_of(line: str) -> re.Match[str] | None:
    """Only a word in capitals, or nearly so, is taken for a directive."""
    head = _match_head(line)
    if head is None or head["word"] in LIT_KEYWORDS or "RUN:" in line or "COM:" in line[: head.end() + 1]:
        return None
    return head if sum(map(str.isupper, head["word"])) > 1 or head["word"].lower().startswith("check-") else None


def _is_alone(word: str, rest: str) -> bool:
    """Whether a suffix shows it to be a directive, and no sentence follows."""
    return (
        _split(word)[1] in SUFFIXES
        and not re.match(r"(?:\s+[a-z]+){3}", rest)
        and bool(rest.strip() or "EMPTY" in word)
    )


def _split(word: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)-(COUNT-\d+|[A-Za-z]+)", word)
    return (found[1], found[2]) if found else (word, "")


def _judged(checks: Checks, line: int, head: re.Match[str], families: Counter[str]) -> Misspelling | None:
    word, has_colon, rest = head["word"], head["end"] == ":", head.string[head.end() :]
    where = Range(Position(line, head.start("head")), Position(line, head.end()))
    whole = f"{word}-{head['detached']}" if head["detached"] else word.removesuffix("-LITERAL")
    meant = _meant(whole, checks.prefixes)
    literal = "{LITERAL}" * bool(head["literal"] or word.endswith("-LITERAL"))

    def dead(reason: str, *options: str, is_sure: bool = False) -> Misspelling:
        message = f"this line checks nothing: {reason}{did_you_mean(*options)}"
        return Misspelling(where, "warning", Code.DEAD_CHECK, message, meant=options, is_sure=is_sure)

    if _is_switched_off(word) or (not head["end"] and _is_prose(rest) and not _is_alone(word, rest)):
        return None
    if meant == (word,) and not has_colon:
        return dead(f"'{word}' needs a colon right after it", f"{word}{literal}:", is_sure=True)
    if meant and (head["end"].endswith(":") or _split(meant[0])[1] in SUFFIXES):
        options = [f"{each}{literal}:" for each in meant]
        return dead(f"FileCheck does not know '{head['head']}'", *options, is_sure=len(meant) == 1)
    prefix, suffix = _split(word) if _split(word)[1] in SUFFIXES else (word, "")
    is_directive = (
        suffix
        or prefix in families
        or word.startswith("CHECK")
        or rest.lstrip().startswith(("%[[", "[["))
        or _split(word)[0] in checks.prefixes
    )
    if has_colon and is_directive and not checks.document.script.is_open:
        near = closest(prefix, checks.prefixes)
        options = [f"{near}{f'-{suffix}' * bool(suffix)}:"] if near else []
        return dead(f"no RUN line gives FileCheck the prefix '{prefix}'", *options)
    return None


@lru_cache(maxsize=1024)
def _meant(word: str, prefixes: tuple[str, ...]) -> tuple[str, ...]:
    """The directives that are one key from it, but for capitals. Prefixes that differ in a number are meant to."""
    known = {prefix + suffix for prefix in prefixes for suffix in ("", *(f"-{each}" for each in SUFFIXES))}
    if word in known or (re.fullmatch(r"(.+)-COUNT-\d+", word) and _split(word)[0] in prefixes):
        return (word,)
    by_capitals = {each.upper(): each for each in known}
    plain = word.upper().replace("_", "-")
    near = [plain] if plain in by_capitals else [each for each in by_capitals if _is_one_key_away(plain, each)]
    near = [each for each in near if re.sub(r"\d", "", each) != re.sub(r"\d", "", plain) or each == plain]
    return (*sorted(map(by_capitals.__getitem__, near)),) if len(word) > 3 else ()


def _is_one_key_away(word: str, other: str) -> bool:
    one, two = word.replace("-", "_"), other.replace("-", "_")
    return abs(len(one) - len(two)) < 2 and is_typo_of(one, {two})


def _impossible_ops(document: Document, directive: Directive) -> Iterator[Misspelling]:
    """A pattern matches any text that holds it, so the start of a name will do."""
    blocks = [range(each.start, each.end) for each in directive.parts]
    for found in _find_ops(directive.head.string, directive.head.end()):
        dialect = None if any(found.start() in each for each in blocks) else document.context.dialect(found[1])
        if dialect is None or not dialect.is_complete or any(each.startswith(found[2]) for each in dialect.mnemonics):
            continue
        fate, is_typo = fate_of(found[0]), is_typo_of(found[2], dialect.mnemonics)
        is_named_elsewhere = any(each[1:].startswith(found[0]) for each in dialect.attr_or_type_keys) or any(
            found[0] in line.partition("//")[0] for line in document.lines
        )
        if (fate or is_typo) and not is_named_elsewhere:
            meant = (
                [fate.name]
                if fate and fate.name
                else [f"{found[1]}.{each}" for each in lookalikes(found[2], dialect.mnemonics)]
            )
            message = f"this line checks nothing: there is no op '{found[0]}'{did_you_mean(*meant)}"
            yield Misspelling(directive.range_of(*found.span()), "warning", Code.DEAD_CHECK, message, meant=(*meant,))
