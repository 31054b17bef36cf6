"""What "Run passes" offers, and the text that it gives the compiler."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from ...base.positions import Position
from ...documents.document import Document
from ...documents.logs.banners import CLUE
from ...documents.run_lines import DEFAULT_MARKER, Command
from ...sema import OpNode
from ...sema.entities import find_symbol, regions_around
from ...toolchain.programs import Invocation
from ..diagnostics.compiler_errors import compiler_input

Scope = Literal["file", "section", "function"]
_find_reproducer = re.compile(
    r'^\s*(?://\s*configuration:\s*(?P<flags>-.*)|pipeline:\s*"(?P<pipeline>.*)",?)\s*$'
).match
_INPUT_BANNER = b"// -----// IR Dump After Input (input) //----- //\n"
_NOT_FOR_PASSES = ("split-input-file", "verify-diagnostics", "o", "emit-bytecode", "run-reproducer")


class Suggestion(NamedTuple):
    flags: str
    origin: str
    program: str = ""
    """As the file names it."""


def suggestions(document: Document) -> Iterator[Suggestion]:
    for pipeline in document.script.pipelines:
        for command in pipeline.commands:
            if command.reads_the_test and command.is_opt and (flags := pass_flags(command)):
                yield Suggestion(shlex.join(flags), f"the RUN line on line {pipeline.line + 1}", command.program)
    for number in document.lines_holding("pipeline:", "configuration:"):
        if found := _find_reproducer(document.lines[number]):
            text = found["flags"] or shlex.quote("--pass-pipeline=" + found["pipeline"].replace("\\22", '"'))
            yield Suggestion(text, f"the crash reproducer on line {number + 1}")


def pass_flags(command: Command, but: tuple[str, ...] = _NOT_FOR_PASSES) -> list[str]:
    """Without its input and its output."""
    arguments = command.arguments
    kept = [each for before, each in zip(["", *arguments], arguments) if before not in ("-o", "--o")]
    return [
        each
        for each in kept
        if each not in ("%s", "-") and not (each[0] == "-" and each.lstrip("-").partition("=")[0] in but)
    ]


def flags_of(typed: str) -> list[str]:
    """`cse` and `builtin.module(cse)` will do for `--cse`. Raises `ValueError`."""
    if re.fullmatch(r"[\w.]+\(.*\)", typed := typed.strip()):
        is_anchored = typed.startswith(("builtin.module(", "any("))
        return [f"--pass-pipeline={typed if is_anchored else f'builtin.module({typed})'}"]
    words = shlex.split(typed)
    return (
        words
        if any(word[0] == "-" for word in words if word)
        else [f"--{each}" for word in words for each in word.split(",") if each]
    )


def function_at(document: Document, line: int) -> OpNode | None:
    """The outermost."""
    node = document.semantics_at(line).node_at(Position(line, len(document.lines[line])))
    around = [node, *(region.owner for region in regions_around(node) if region.depth)] if node else []
    return next(
        (
            each
            for each in reversed(around)
            if isinstance(each, OpNode) and each.template.has_trait("FunctionOpInterface")
        ),
        None,
    )


def source_for(document: Document, line: int, scope: Scope) -> str:
    """With blank lines for all else, so that the compiler's places are the document's."""
    lines = compiler_input(document).split("\n")
    if scope == "file":
        return "\n".join(lines)
    fragment, function = document.fragment_at(line), function_at(document, line)
    kept = set(fragment.span[bool(fragment.span.start) :])
    if scope == "function" and function:
        for other in _unneeded(function):
            start, end = fragment.sema.extent_of(other)
            kept.difference_update(range(start.line, end.line + 1))
    return "\n".join(text if number in kept else "" for number, text in enumerate(lines))


def _unneeded(function: OpNode) -> list[OpNode]:
    """The functions beside it that it does not name, however indirectly."""
    needed = [function]
    for op in needed:
        names = {name for each in op.walk() for name in each.template.mentions if name[0] == "@"}
        found = (find_symbol(op, (name[1:],)) for name in sorted(names))
        needed += [
            each.definer for each in found if each and isinstance(each.definer, OpNode) and each.definer not in needed
        ]
    beside = (each for each in function.block.region.items if isinstance(each, OpNode) and each not in needed)
    return [each for each in beside if each.template.has_trait("FunctionOpInterface")]


def with_paths(arguments: list[str], file: Path | None) -> list[str]:
    """lit's names for a test and its folder."""
    paths = {"%s": str(file), "%S": str(file.parent), "%p": str(file.parent)} if file else {}
    return [re.sub(r"%[sSp](?![A-Za-z])", lambda name: paths.get(name[0], name[0]), each) for each in arguments]


def write_log(invocation: Invocation, source: bytes, log: Path, source_name: str) -> str:
    """For a job. The log starts with the input, as the compiler prints it. Gives the compiler's messages."""
    draft = log.with_suffix(".draft")
    printing = [each for each in invocation.arguments if _is_for_printing(each)]
    start = invocation._replace(arguments=printing).run(source)
    outcome = invocation.run(source, log_file=draft)
    messages, has_dump = [], False
    with open(draft, "rb") as printed, open(log.with_suffix(".new"), "wb") as new:
        for text in filter(bytes.strip, start.output.split(DEFAULT_MARKER.encode() + b"\n")):
            new.write(_INPUT_BANNER + text)
        for line in printed:
            has_dump |= CLUE.encode() in line
            if line.startswith((b"<stdin>:", b"within split", b"loc(", b"<unknown>")) or b": error: " in line:
                messages.append(line.decode(errors="replace"))
            new.write(os.fsencode(source_name) + line[7:] if source_name and line.startswith(b"<stdin>:") else line)
    draft.unlink()
    if outcome.status and not has_dump and not messages:
        raise invocation.failure(outcome)
    os.replace(new.name, log)
    return "".join(messages)


def _is_for_printing(argument: str) -> bool:
    name = argument.lstrip("-")
    return (
        name.startswith(("mlir-", "allow-unreg", "split-input", "load-dialect", "no-implicit")) and "-ir-" not in name
    )
