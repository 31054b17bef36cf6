"""Which of the lines below a banner are its IR, and that IR without what no parser reads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from ...sema.lexical import code_end
from ...sema.statements import Aliases
from .banners import banner_of, without_prefix

UNNAMED = "<<UNKNOWN SSA VALUE>>"
_STAND_INS = {
    UNNAMED: "%unknown_ssa_value___",
    "<<NULL VALUE>>": "%null_value___",
    "<<NULL TYPE>>": "!null.type___",
    "<<NULL ATTRIBUTE>>": "#null.attribute___",
    "{...}": "{   }",
}
"""Each is as long as what the printer wrote."""
_starts_op = re.compile(
    r"""(?:%[\w$.:, %-]+=\ )?(?:"[\w$]+\.[\w$.]+"\(|[a-z_][a-z\d_]*(?:\.[A-Za-z_][\w$]*)+(?![\w$.]*[:/])
    (?:[ ]|\((?!$)|$)|module\ [{@a]|func\ [@p])""",
    re.X,
).match
_is_alias = re.compile(r"[#!][\w$-]+ = ").match
_LONGEST_PLACE = 1000
_PLACE = r'(?:\[unknown\]|\#loc\d*|[^\s,()\[\]"]+:\d+:\d+(?:\ to\ \d*:\d+)?|"(?:[^"\\]|\\.)*")'
_PRETTY = rf"(?:<[^<>]*>)?\[*{_PLACE}(?:(?:\(|,\ |\])*\[*{_PLACE}(?:\)(?=[,\]]|\)|$))*)*?\]*"
_trailing = re.compile(rf"(?<=\S)\ {_PRETTY}\)*$|^\ at\ .*", re.X)
_of_argument = re.compile(
    rf"(?<=[^\s,=(\[])\ (?:<[^<>]*>)?(?:\[{_PLACE}(?:,\ {_PLACE})+\]|{_PLACE}(?:\({_PLACE}\))?)(?=[,)]|\ =|$)", re.X
)
_is_other_output = re.compile(r"===-|Pass Manager with|[\w.]+\($|\)$|[A-Z][a-z]+ |'").match
_is_report = re.compile(r"(?:^|: )(?:error|warning|note|remark): ").search


class DumpText:
    """A compiler prints aliases, one op, more aliases and resources, each from the margin. Then comes other output."""

    def __init__(self, raw: list[str], prefix: str = "") -> None:
        self.raw = raw
        self.lines = lines = without_prefix(raw, prefix)
        """As many as in the log. Those of `op` are cleaned."""
        self._at_margin = [number for number, line in enumerate(lines) if line[:1] not in " \t"]
        self.is_cut_off = self.is_pretty = False
        """The second if its locations are printed in the form that no parser reads."""
        self.op = self._find_op(0)
        self._clean()

    @cached_property
    def alias_lines(self) -> list[str]:
        return [self.lines[number] for number in self._around_op() if self.lines[number][:1] in "#!"]

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases(self.alias_lines)

    @property
    def following_ir(self) -> int | None:
        """Where another text starts, such as the compiler's output."""
        op = self._find_op(self.op.stop) if self.op else None
        if not op or any(map(_is_report, self.lines[self.op.stop : op.start])):
            return None
        first = op.start
        while _is_alias(self.lines[first - 1]):
            first -= 1
        return first if first > self.op.stop else op.start

    def ir(self) -> list[str]:
        """Each line with its IR in the same columns as in the log, and nothing else."""
        lines = [""] * len(self.lines)
        for number in (*self.op, *self._around_op()):
            lines[number] = self.lines[number].rjust(len(self.raw[number]))
        return lines

    def alone(self) -> list[str]:
        """Its banner and its IR, as a file of their own."""
        return [self.lines[number].rstrip() for number in sorted({0, *self.op, *self._around_op()})]

    def all_ir(self) -> list[str]:
        """The same for a text that a person may have written more into: all but the compiler's other output."""
        lines, is_output = list[str](), False
        for raw, line in zip(self.raw, self.lines):
            if line[:1] not in " \t":
                is_report = _is_report(line[: code_end(line)].partition('"')[0])
                is_after_report = is_output and lines and self.lines[len(lines) - 1].rstrip().endswith("operation:")
                is_output = bool(
                    is_report or is_after_report or _is_other_output(line) or (is_output and line[0] in "^}")
                )
            lines.append("" if is_output or banner_of(raw) else line.rjust(len(raw)))
        return lines

    def _find_op(self, start: int) -> range:
        lines = self.lines
        numbers = iter(self._at_margin if not start else [each for each in self._at_margin if each >= start])
        first = next((number for number in numbers if _starts_op(lines[number])), None)
        if first is None:
            self.is_cut_off |= not start
            return range(0)
        if not _opens(lines[first]):
            return range(first, first + 1)
        last = next((number for number in numbers if lines[number][0] == "}" and not _opens(lines[number])), None)
        self.is_cut_off |= last is None and not start
        return range(first, len(lines) if last is None else last + 1)

    def _around_op(self) -> Iterator[int]:
        """The lines of its aliases and resources."""
        lines, op = self.lines, self.op
        yield from (number for number in range(op.start) if _is_alias(lines[number]))
        is_in_resources = False
        for number in range(op.stop, len(lines)) if op else ():
            line = lines[number]
            is_in_resources |= line.startswith("{-#")
            if is_in_resources or (_is_alias(line) and lines[number - 1].strip()):
                yield number
            elif line.strip() and not line.startswith(" at "):
                return
            is_in_resources &= not line.startswith("#-}")

    def _clean(self) -> None:
        op, lines = self.op, self.lines
        if not op:
            return
        strays = [n for n in self._at_margin if op.start < n < op.stop and not _may_be_in_op(lines[n])]
        last = lines[op[-1]]
        self.is_pretty = is_pretty = "loc(" not in last and bool(
            _trailing.search(last[: code_end(last)].rstrip()[-_LONGEST_PLACE:])
        )
        if strays or is_pretty or "{...}" in last:
            lines = self.lines = [*lines]
        for number in strays:
            lines[number] = ""
        if is_pretty:
            lines[:] = map(_without_pretty_locations, lines)
        if "{...}" in last:
            lines[op[-1]] = readable(lines[op[-1]])


def readable(line: str) -> str:
    """With a stand-in for each thing that the printer could not, or did not, print."""
    if "<<" in line or "{...}" in line:
        code = line[: code_end(line)]
        for printed, stand_in in _STAND_INS.items():
            code = code.replace(printed, stand_in)
        return code + line[len(code) :]
    return line


def _opens(line: str) -> bool:
    return line[: code_end(line)].rstrip().endswith("{")


def _may_be_in_op(line: str) -> bool:
    """Another thread may print in the middle of a dump. A user may type an op at the margin."""
    return line[0] in "^}%" or line.startswith("return") or bool(_starts_op(line))


def _without_pretty_locations(line: str) -> str:
    if line.startswith("#loc"):
        return " " * len(line)

    def blank(found: re.Match[str]) -> str:
        return " " * len(found[0])

    end = len(line[: code_end(line)].rstrip())
    code = _trailing.sub(blank, line[:end]) if not line[:end].endswith(("{", ":")) else line[:end]
    return (_of_argument.sub(blank, code) if re.search(r"%[\w$.-]+(?:: | \S+ = )", code) else code) + line[end:]
