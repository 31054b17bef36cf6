"""`expected-error` comments, read as the compiler's `--verify-diagnostics` reads them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...base import regex
from ...base.diagnostics import Code
from ...base.positions import Position
from ...documents.document import Document
from ...documents.fragment import Fragment
from ...documents.run_lines import Script
from ...sema import BlockNode, MissingTerminator, Node, OpNode, Problem, RedefinedSymbol, RegionNode

_COMMENT = re.compile(
    r"expected-(?P<kind>error|note|remark|warning)(?P<is_pattern>-re)? *+"
    r"(?:@(?:(?P<offset>[+-][0-9]{1,9})|(?P<place>above|below|unknown)))? *\{\{(?=(?P<text>.*)\}\}$)"
)
_UNREACHED = "the compiler stops at the expected error before it finds this one"
_OF_THE_PARSER = (
    Code.SYNTAX, Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE, Code.NON_AFFINE, Code.UNKNOWN_OP, Code.UNDEFINED,
    Code.TYPE_MISMATCH, Code.REDEFINED,
)  # fmt: skip
_RUN_NO_PASS = (
    "verify-diagnostics",
    "split-input-file",
    "allow-unregistered-dialect",
    "mlir-print",
    "mlir-disable",
    "o",
)
_OTHER_WORDS = "an error is expected here, and mlir-ls rejects the op in other words"


class Expectation(NamedTuple):
    line: int
    target: int | None
    """None for an error with no location."""
    comment: re.Match[str]

    def matches(self, message: str) -> bool:
        text = self.comment["text"]
        return _matches_pattern(text, message) if self.comment["is_pattern"] else text in message


class ExpectedErrors:
    """Those of one fragment, and what they say of its problems."""

    def __init__(self, fragment: Fragment) -> None:
        self._fragment = fragment
        self._by_target: dict[int | None, list[Expectation]] = defaultdict(list)
        for each in expectations(fragment):
            if each.comment["kind"] == "error":
                self._by_target[each.target].append(each)
        self._targets = sorted(target for target in self._by_target if target is not None)

    def __len__(self) -> int:
        return sum(map(len, self._by_target.values()))

    def match(self, line: int, message: str) -> bool:
        return any(each.matches(message) for target in (line, None) for each in self._by_target.get(target, ()))

    def is_met_by(self, problem: Problem) -> bool:
        return self.match(self._fragment.sema.range_of(problem.place).start.line, problem.message)

    def excuse(self, problem: Problem) -> str | None:
        """Why a problem that meets no expectation is still no error, as the start of a hint."""
        node = problem.place.node
        if self._aims_at(node):
            return _UNREACHED if self._has_met(node) else _OTHER_WORDS
        # Negative tests rarely finish what they break, since the compiler stops at its first error.
        block = unterminated_block(problem)
        if block and self._aims_between(*map(self._fragment.sema.line_of, (block.region.owner, block.region))):
            return _UNREACHED
        while node.block.region.depth:
            node = node.block.region.owner
            if self._has_met(node):
                return _UNREACHED
        return _UNREACHED if self._stops_before(problem) else None

    def _stops_before(self, problem: Problem) -> bool:
        """The parser stops at its first error. The verifier starts after it, and stops in each function by itself."""
        node, sema = problem.place.node, self._fragment.sema
        if not is_of_the_parser(problem):
            return self._parser_stop is not None or node.block.region.scope in self._failed_scopes
        # A name is known to be undefined, and a region to be unclosed, only further down.
        is_late = problem.code is Code.UNDEFINED or any(body.limit is not None for body in node.bodies)
        return self._parser_stop is not None and (is_late or sema.extent_of(node).end.line >= self._parser_stop)

    @cached_property
    def _met(self) -> list[Problem]:
        return [each for own in self._fragment.problems.values() for each in own if self.is_met_by(each)]

    @cached_property
    def _failed_scopes(self) -> set[RegionNode]:
        return {each.place.node.block.region.scope for each in self._met}

    @cached_property
    def _parser_stop(self) -> int | None:
        """The first line at which it may."""
        lines = [self._fragment.sema.line_of(each.place.node) for each in self._met if is_of_the_parser(each)]
        return min([*lines, *filter(self._is_beyond_us, self._targets)], default=None)

    def _is_beyond_us(self, line: int) -> bool:
        """Whether C++ that we do not know has a say in it."""
        sema = self._fragment.sema
        node = sema.node_at(Position(line, len(sema.line(line)))) if line in sema.lines else None
        definition = node.template.definition if isinstance(node, OpNode) else None
        is_foreign = node is None or any(key[0] == "?" for key in node.template.mentions)
        return is_foreign or not definition or not definition.dialect.is_upstream or sema.context.has_own_dialects

    def _has_met(self, node: Node) -> bool:
        return any(map(self.is_met_by, self._fragment.problems.get(node, ())))

    def _aims_at(self, node: Node) -> bool:
        return any(self._aims_between(run[0], run[-1]) for run in self._fragment.sema.own_lines(node))

    def _aims_between(self, first: int, last: int) -> bool:
        return bisect_left(self._targets, first) < bisect_left(self._targets, last + 1)


def is_of_the_parser(problem: Problem) -> bool:
    """Rather than of the verifier, which alone knows symbols."""
    is_about_symbol = (problem.misspelt or " ")[0] == "@" or isinstance(problem.complaint, RedefinedSymbol)
    return problem.place.node.template.error is not None or (problem.code in _OF_THE_PARSER and not is_about_symbol)


def runs_no_pass(script: Script) -> bool:
    """Whether some command verifies the diagnostics, and all that do so only parse the test."""
    verifying = [each for each in script.commands if each.has("verify-diagnostics")]
    flags = [
        each.lstrip("-").partition("=")[0] for command in verifying for each in command.arguments if each[0] == "-"
    ]
    is_plain = all(each.is_opt and not each.has_unknown_substitution for each in verifying)
    return (
        bool(verifying)
        and is_plain
        and all(each in _RUN_NO_PASS or each.startswith(_RUN_NO_PASS[3:5]) for each in flags)
    )


def is_expected(document: Document, line: int, message: str) -> bool:
    return ExpectedErrors(document.fragment_at(line)).match(line, message)


def unterminated_block(problem: Problem) -> BlockNode | None:
    """The block whose missing terminator it reports."""
    node = problem.place.node
    if not isinstance(problem.complaint, MissingTerminator):
        return None
    empty = (block for body in node.bodies for block in body.blocks if block.last is None)
    return next(empty, None) if problem.complaint.is_empty else node.block


def expectations(fragment: Fragment) -> Iterator[Expectation]:
    """Of every kind: notes, remarks and warnings too."""
    comments = {line: found for line in fragment.expectation_lines() if (found := _comment(fragment.sema.line(line)))}
    above = below = -1
    for line, comment in comments.items():
        if line > below:  # `@above` and `@below` pass over a whole run of expectations.
            above, below = line - 1, line + 1
            while below in comments:
                below += 1
        places = {"above": above, "below": below, "unknown": None, None: line + int(comment["offset"] or 0)}
        yield Expectation(line, places[comment["place"]], comment)


@lru_cache(maxsize=4096)
def _comment(line: str) -> re.Match[str] | None:
    line = line.rstrip()
    return _COMMENT.search(line) if line.endswith("}}") else None


def _matches_pattern(text: str, message: str) -> bool:
    """Only what stands between double braces is a regular expression."""
    closed, closer, rest = text.rpartition("}}")  # Each `{{` in the rest would be searched to the end.
    pieces = re.split(r"\{\{(.*?)\}\}", closed + closer)
    pieces[-1] += rest
    pattern = "".join(f"(?:{piece})" if index % 2 else re.escape(piece) for index, piece in enumerate(pieces))
    try:
        return regex.search(pattern, message)
    except regex.PatternError:
        return False
