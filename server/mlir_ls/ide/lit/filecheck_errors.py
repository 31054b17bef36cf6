"""What FileCheck refuses without seeing any output, in its words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Position, Range
from ...base.spelling import closest, did_you_mean
from ...documents.run_lines import Command
from .filecheck import Checks, Directive, Run

_Fault = tuple[Range, str]


def filecheck_errors(checks: Checks) -> list[Diagnostic]:
    if checks.document.script.is_expected_to_fail:
        return []
    calls = {(*run.command.arguments,): run for run in checks.runs if run.command and not run.command.is_negated}
    faults = dict(fault for run in calls.values() for fault in _faults(checks, run))
    return [Diagnostic(where, "error", Code.FILECHECK, message) for where, message in faults.items()]


def _faults(checks: Checks, run: Run) -> Iterator[_Fault]:
    assert run.command
    directives = checks.directives(run)
    has_match = False
    for each in directives:
        if message := _fault_of(each, has_match):
            yield each.range_of(*each.head.span()), message
        yield from ((each.range_of(part.start, part.end), part.text) for part in each.parts if part.kind == "fault")
        has_match |= each.suffix not in ("DAG", "NOT")
    yield from _undefined(directives, run.command, checks.has_option(run.command, "enable-var-scope"))
    used = {each.prefix for each in directives}
    may_be_unused = bool(used) and checks.has_option(run.command, "allow-unused-prefixes")
    is_implicit = run.command.values("implicit-check-not", may_follow=True) and not _names_prefixes(run.command)
    for prefix in run.prefixes:
        if prefix not in used and not may_be_unused and not is_implicit:
            yield _place_of(prefix, run.command), f"no check strings found with prefix '{prefix}:'"


def _fault_of(directive: Directive, follows_match: bool) -> str | None:
    head, prefix, suffix = directive.head, directive.prefix, directive.suffix
    if head["dash"] == "_":
        return f"misspelled directive '{head[0]}'"
    if head["combined"]:
        return f"unsupported -NOT combo on prefix '{prefix}'"
    if head["count"]:
        return f"invalid count in -COUNT specification on prefix '{prefix}'"
    if bool(directive.pattern) == (suffix == "EMPTY"):
        what = "non-empty check string for empty check" if suffix == "EMPTY" else "empty check string"
        return f"found {what} with prefix '{prefix}:'"
    if suffix == "LABEL" and any(
        each.kind == "use" or (each.kind == "definition" and not each.is_numeric) for each in directive.parts
    ):
        return f"found '{prefix}-LABEL:' with variable definition or use"
    if suffix in ("NEXT", "SAME", "EMPTY") and not follows_match:
        return f"found '{prefix}-{suffix}' without previous '{prefix}: line"
    return None


def _undefined(directives: list[Directive], command: Command, is_scoped: bool) -> Iterator[_Fault]:
    """What a `-NOT` must not match is sought only once the next directive has matched."""
    arguments = zip(["", *command.arguments], command.arguments)
    given = (
        re.match(r"(?:-D)?#?(?:%[^,]*,)?\s*(\$?\w+)\s*=", each) for last, each in arguments if "-D" in (last, each[:2])
    )
    defined = {each[1] for each in given if each}
    hidden: set[str] = set()
    waiting: list[Directive] = []

    def uses_in(directive: Directive) -> Iterator[_Fault]:
        for part in directive.parts:
            if part.kind == "definition":
                defined.add(part.text)
            elif part.kind == "use" and part.text not in defined and directive.suffix != "LABEL":
                advice = "; a label ends the scope of a variable with no '$'" if part.text in hidden else ""
                advice = advice or did_you_mean(closest(part.text, defined))
                yield directive.range_of(part.start, part.end), f"undefined variable: {part.text}{advice}"

    for each in directives:
        if each.suffix == "NOT":
            waiting.append(each)
            continue
        for directive in (each, *waiting):
            yield from uses_in(directive)
        waiting.clear()
        if any(part.kind == "fault" for part in each.parts):  # What it would have defined is unknown.
            defined.update(re.findall(r"\[\[#?(\$?\w+):", each.pattern))
        if each.suffix == "LABEL" and is_scoped:
            hidden |= (local := {name for name in defined if name[0] != "$"})
            defined -= local
    for directive in waiting:
        yield from uses_in(directive)


def _names_prefixes(command: Command) -> bool:
    return any("check-prefix" in each for each in command.arguments)


def _place_of(prefix: str, command: Command) -> Range:
    """In the `RUN:` line."""
    named = ((word, re.search(rf"(?<![\w-]){re.escape(prefix)}(?![\w-])", word.text)) for word in command.words[1:])
    where = next((word.range_of(*found.span()) for word, found in named if found), None)
    start = command.words[0].places[0]
    return where or Range(start, Position(start.line, start.column + len(command.words[0].text)))
