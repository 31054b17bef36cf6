"""Writes a test's CHECK lines from what its own `RUN:` lines print. FileCheck has the last word on the result."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...base.positions import Position, Range, split_lines
from ...documents.document import Document
from ...documents.run_lines import DEFAULT_MARKER, Command
from ...sema.lexical import code_end
from ...sema.statements import Aliases, statements
from ...toolchain.programs import Invocation, ProgramError, encoded
from ..edits import Edit, applied
from ..lit.filecheck import Checks, Directive, Run
from ..refactoring.formatting import margin
from .check_lines import Block, Check, Output, comments
from .functions import Function, Functions, defines_alias
from .passes import pass_flags, with_paths

Resolve = Callable[[str, list[str]], Invocation]
"""From a program's name in the test, and its arguments."""
_LENIENT = ("--allow-unused-prefixes", "--allow-empty")


class _Call(NamedTuple):
    """One pipeline that ends in FileCheck."""

    compilers: list[Invocation]
    filecheck: Invocation
    run: Run

    def output(self, text: str, timeout: float) -> bytes:
        output = encoded(text)
        for each in self.compilers:
            if (outcome := each.run(output, timeout)).status:
                raise each.failure(outcome)
            output = outcome.output
        return output

    def complaint(self, checks: str, output: bytes, timeout: float) -> ProgramError | None:
        with TemporaryDirectory() as folder:
            (file := Path(folder, "checks.mlir")).write_bytes(encoded(checks))
            outcome = self.filecheck._replace(arguments=[*self.filecheck.arguments, str(file)]).run(output, timeout)
        return self.filecheck.failure(outcome) if outcome.status else None


class Updater:
    """Its methods are for jobs, and raise `ProgramError`."""

    def __init__(self, document: Document, resolve: Resolve, timeout: float) -> None:
        self._document = document
        self._lines = [*document.lines]
        self._timeout = timeout
        checks = Checks(document)
        self._sections = [each.span for each in document.fragments]
        self._directives = checks.directives()
        functions = Functions(self._lines, self._sections, self._directives)
        self._functions, self._directives_of = functions.all, functions.directives_of
        self._calls = [*_calls(checks, resolve)]
        if not self._calls:
            raise ProgramError("no RUN line gives this file to a compiler and the result to FileCheck")

    def edits(self, line: int | None = None) -> list[Edit]:
        """For the function at a line, or for all. Checks that pass are kept, if the new ones fit beside them."""
        text = "\n".join(self._lines)
        outputs = [call.output(text, self._timeout) for call in self._calls]
        if not any(call.complaint(text, output, self._timeout) for call, output in zip(self._calls, outputs)):
            stale = [each for each in self._functions if not self._directives_of(each)]
            attempts = [stale, []]
        else:
            stale = [each for each in self._functions if not self._still_passes(each, outputs)]
            attempts = [stale, *[self._functions] * (line is None)]
        complaint = None
        for attempt in attempts:
            chosen = [each for each in attempt if line is None or line in each.lines]
            edits = self._edits(chosen, outputs, is_whole=len(chosen) == len(self._functions))
            others = [each for each in stale if each not in chosen]
            if not (complaint := self._complaint(edits, ignored=others)):
                return edits
        raise ProgramError(f"the new checks would not pass, so nothing was changed; {complaint}")

    def _complaint(self, edits: list[Edit], ignored: list[Function]) -> ProgramError | None:
        text = "\n".join(applied(self._lines, edits)[0])
        removals = [self._removal(each) for function in ignored for each in self._directives_of(function)]
        checks = "\n".join(applied(self._lines, sorted([*edits, *removals]))[0])
        found = (call.complaint(checks, call.output(text, self._timeout), self._timeout) for call in self._calls)
        return next(filter(None, found), None)

    def _still_passes(self, function: Function, outputs: list[bytes]) -> bool:
        """With the section's checks that define global variables, which it may use."""
        own = self._directives_of(function)
        shared = (
            [
                each
                for each in self._directives
                if each.line < own[0].line and defines_alias(each) and each.line in self._sections[function.section]
            ]
            if own
            else []
        )
        text = "\n".join(self._lines[each.line] for each in (*shared, *own))
        for call, output in zip(self._calls, outputs):
            sections = self._split(output)
            is_read = any(each.prefix in call.run.prefixes for each in own)
            lenient = call._replace(
                filecheck=call.filecheck._replace(
                    arguments=[*(each for each in call.filecheck.arguments if "allow-" not in each), *_LENIENT]
                )
            )
            if not is_read or lenient.complaint(text, encoded("\n".join(sections[function.section])), self._timeout):
                return False
        return True

    def _split(self, output: bytes) -> list[list[str]]:
        sections: list[list[str]] = [[]]
        for line in split_lines(output.decode(errors="replace")):
            if line == DEFAULT_MARKER and len(self._sections) > 1:
                sections.append([])
            else:
                sections[-1].append(line)
        if len(sections) != len(self._sections):
            raise ProgramError("the compiler's output does not have a section for each of the test's")
        return sections

    def _edits(self, chosen: list[Function], outputs: list[bytes], is_whole: bool) -> list[Edit]:
        placed: dict[int, list[tuple[str, list[Check]]]] = defaultdict(list)
        prefixes = self._prefixes(outputs) if chosen else {}
        for prefix, output in prefixes.items():
            sections = self._split(output)
            for section in sorted({each.section for each in chosen}):
                for line, checks in self._placed(section, sections[section], chosen, prefix):
                    placed[line].append((prefix, checks))
        common = [
            each for each in self._calls[0].run.prefixes if all(each in call.run.prefixes for call in self._calls)
        ]
        shared = next((each for each in common if each not in prefixes), None)
        new = {
            line: comments(groups, margin(self._lines[line]), shared, len(prefixes)) for line, groups in placed.items()
        }
        old = self._directives if is_whole else [each for function in chosen for each in self._directives_of(function)]
        partly = {each.section for each in self._functions if each not in chosen}
        kept = {each for each in old if defines_alias(each) and any(each.line in self._sections[at] for at in partly)}
        insertions = [
            Edit.in_line(line, 0, 0, "".join(each + self._document.newline for each in lines))
            for line, lines in new.items()
        ]
        return sorted([*insertions, *(self._removal(each) for each in old if each not in kept)])

    def _placed(
        self, section: int, lines: list[str], chosen: list[Function], prefix: str
    ) -> Iterator[tuple[int, list[Check]]]:
        """In the order of the output. What has no function of its name in the source goes with the one before it."""
        span = self._sections[section]
        output = Output(lines, [*statements(self._lines, span, Aliases(self._lines[span.start : span.stop]))])
        functions = [each for each in self._functions if each.section == section]
        homes: dict[Function, list[Block]] = defaultdict(list)
        index = 0
        for block in output.blocks():
            index = next(
                (
                    at
                    for at in range(index, len(functions))
                    if functions[at].symbol == block.symbol
                    and not any(each.symbol == block.symbol for each in homes[functions[at]])
                ),
                index,
            )
            homes[functions[index]].append(block)
        used = {alias for function in chosen for block in homes[function] for alias in block.aliases}
        earlier = [each for each in self._directives if each.line in span and each.prefix == prefix]
        is_all = all(each in chosen for each in functions)
        defined = {
            part.text
            for each in earlier
            if defines_alias(each) and not is_all
            for part in each.parts
            if part.kind == "definition"
        }
        aliases = [each for each in output.alias_checks(used) if each.pattern[3:].partition(":")[0] not in defined]
        kept = [
            each.line
            for function in functions
            if function not in chosen
            for each in self._directives_of(function)
            if not defines_alias(each)
        ]
        yield min([functions[0].top, *kept]), aliases
        for function in functions:
            checks = [check for block in homes[function] for check in block.checks]
            if function in chosen and checks:
                yield (
                    function.top,
                    [checks[0]._replace(suffix="") if checks[0].suffix == "-NEXT" else checks[0], *checks[1:]],
                )

    def _prefixes(self, outputs: list[bytes]) -> dict[str, bytes]:
        """Each call gets one that no call with another output has."""
        found: dict[str, bytes] = {}
        for call, output in zip(self._calls, outputs):
            rivals = {
                prefix
                for other, theirs in zip(self._calls, outputs)
                if theirs != output
                for prefix in other.run.prefixes
            }
            if not (own := [each for each in call.run.prefixes if each not in rivals]):
                raise ProgramError(
                    f"RUN lines with different output share the prefix {call.run.prefixes[0]}; give each its own"
                )
            found |= {} if any(each in found for each in own) else {own[-1]: output}
        return found

    def _removal(self, directive: Directive) -> Edit:
        """A comment after some IR goes alone."""
        line, text = directive.line, self._lines[directive.line]
        if code := text[: code_end(text)].rstrip():
            return Edit.in_line(line, len(code), len(text), "")
        is_last = line + 1 == len(self._lines)
        return Edit(Range(Position(line, 0), Position(line, len(text)) if is_last else Position(line + 1, 0)), "")


def _calls(checks: Checks, resolve: Resolve) -> Iterator[_Call]:
    document = checks.document
    runs = {run.command: run for run in checks.runs if run.command}
    for *compilers, last in (pipeline.commands for pipeline in document.script.pipelines):
        if last not in runs:
            continue
        if not compilers or not compilers[0].reads_the_test or not all(map(_is_plain_compiler, compilers)):
            raise ProgramError(f"the RUN line on line {last.words[0].places[0].line + 1} does more than run compilers")
        options = [each for each in last.arguments if each != "%s"]
        scoped = ["--enable-var-scope"] * (
            checks.has_option(last, "enable-var-scope") and not last.has("enable-var-scope")
        )
        invocations = [
            resolve(each.program, with_paths(pass_flags(each, but=("o",)), document.path)) for each in compilers
        ]
        yield _Call(invocations, resolve("FileCheck", [*options, *scoped]), runs[last])


def _is_plain_compiler(command: Command) -> bool:
    return (
        command.is_opt
        and not command.is_negated
        and not command.has_unknown_substitution
        and "%t" not in " ".join(command.arguments)
    )
