"""Formatting. It changes white space within lines and never adds or removes one, so `@+1` keeps its meaning."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter

from ...documents.document import Document
from ...documents.fragment import Fragment
from ...syntax.recovery.braces import Braces
from ...syntax.tokens import BARE_RESULTS, opening
from ...syntax.tree.nodes import AliasNode, BlockNode, Node, OpNode, RegionNode
from ...syntax.tree.templates import Template
from ..edits import Edit
from ..lit.filecheck import Checks
from .spacing import Spacer

STEP = 2
_BLANKS = " \t"
_BOM = "\ufeff"
_line = attrgetter("line")


def formatting_edits(document: Document, lines: range | None = None) -> list[Edit]:
    """One for each of these lines that changes; by default, of all."""
    edits: list[Edit] = []
    if document.is_log or Checks(document).depend_on_columns():  # The parser does not see all of a log's text.
        return edits
    lines = range(len(document.lines)) if lines is None else lines
    for fragment, shared in (each for each in document.fragments_on(lines) if each[0].is_checked):
        wanted = range(*map(fragment.map.inner_line, (shared.start, shared.stop)))
        for own_line, text in _Formatter(fragment, wanted).changed.items():
            line = fragment.map.outer_line(own_line)
            edits.append(Edit.in_line(line, 0, len(document.lines[line]), text))
    return edits


@dataclass(slots=True)
class _Statement:
    """Lines that are laid out together: a node's up to a region, from the end of one, or shared by several nodes."""

    first: int
    last: int
    indent: int
    comment_indent: int
    nodes: list[Node]


class _Formatter:
    def __init__(self, fragment: Fragment, wanted: range) -> None:
        self._sema = fragment.sema
        self._lines = fragment.lines
        self._wanted = wanted
        # Where braces do not balance, only the indentation says what is inside what.
        is_broken = any(node.template.error for node in fragment.problems)
        self._keeps_indentation = is_broken and bool(Braces(self._lines).faults)
        self._statements: list[_Statement] = []
        self._tidy_templates: set[Template] = set()
        self._spacer = Spacer()
        self.changed: dict[int, str] = {}

        self._gather(fragment.sema.root, 0)
        done = wanted.start
        follows_fault = False
        for statement in self._statements:
            if done < statement.first:
                self._comments(range(done, statement.first), statement.comment_indent, self._lines[statement.first])
            # Only its indentation tells `%a = name` from the rest of a broken op.
            if not (follows_fault and opening(self._lines[statement.first]) == BARE_RESULTS):
                self._lay_out(statement)
            follows_fault = statement.nodes[-1].template.error is not None
            done = statement.last + 1
        self._comments(range(done, wanted.stop), 0, "")

    def _gather(self, region: RegionNode, indent: int) -> None:
        """The statements on the wanted lines, and their neighbours, which place the comments between."""
        items = region.items
        start = max(bisect_left(items, self._wanted.start, key=_line) - 1, 0)
        while start and items[start - 1].line_of(items[start - 1].template.end) >= items[start].line:
            start -= 1
        stop = bisect_right(items, self._wanted.stop - 1, key=_line) + 1
        for node in items[start:stop]:
            own_indent = indent - STEP if type(node) is BlockNode else indent
            if node.bodies and not node.template.error:
                self._gather_around_regions(node, own_indent)
            else:
                self._add(node, node.line, node.line_of(node.template.end), own_indent, own_indent)

    def _gather_around_regions(self, node: Node, indent: int) -> None:
        runs = [range(*map(self._sema.map.inner_line, (run.start, run.stop))) for run in self._sema.own_lines(node)]
        head = self._add(node, runs[0][0], runs[0][-1], indent, indent)
        for body, run in zip(node.bodies, runs[1:]):
            # A `}` may stand under a later line of the op, the one that holds its `{`.
            first, opener, closer = (_width(self._lines[line]) for line in (head.first, head.last, run[0]))
            is_under_opener = opener == closer and not self._lines[run[0]][: body.column].strip()
            indent = head.indent + (max(opener - first, 0) if is_under_opener else 0)
            self._gather(body, indent + STEP)
            head = self._add(node, run[0], run[-1], indent, indent + STEP)

    def _add(self, node: Node, first: int, last: int, indent: int, comment_indent: int) -> _Statement:
        statements, last = self._statements, min(max(first, last), len(self._lines) - 1)
        if statements and first <= statements[-1].last:
            statements[-1].last = max(last, statements[-1].last)
            statements[-1].nodes.append(node)
        else:
            statements.append(_Statement(first, last, indent, comment_indent, [node]))
        return statements[-1]

    def _comments(self, lines: range, indent: int, following: str) -> None:
        """Those at the margin above indented code stay there, as FileCheck's often do."""
        for line in range(max(lines.start, self._wanted.start), min(lines.stop, self._wanted.stop)):
            text = self._lines[line]
            code = text.lstrip(_BLANKS)
            if not self._spacer.is_in_body and (not code or code.startswith("//")):
                self._put(line, 0 if code == text and _width(following) else indent, code)

    def _lay_out(self, statement: _Statement) -> None:
        nodes, first = statement.nodes, statement.first
        template, text = nodes[0].template, self._lines[first]
        is_plain = len(nodes) == 1 and not nodes[0].bodies and not self._spacer.is_in_body and "//" not in text
        if is_plain and template in self._tidy_templates:
            self._put(first, statement.indent, text.strip(_BLANKS))
        elif all(isinstance(node, OpNode | BlockNode | AliasNode) and not node.template.error for node in nodes):
            is_tidy = self._respace(statement)
            if is_tidy and is_plain and template.rows and not self._spacer.is_in_body:
                self._tidy_templates.add(template)

    def _respace(self, statement: _Statement) -> bool:
        """Whether its gaps were right already."""
        nodes, is_tidy = statement.nodes, True
        is_label = any(isinstance(node, BlockNode) for node in nodes)
        is_understood = not any(isinstance(node, OpNode) and node.template.is_tolerant for node in nodes)
        if not self._spacer.is_in_body:  # An op of unknown syntax can seem to end inside a dialect's `<...>`.
            self._spacer = Spacer()
        spacer, first_width = self._spacer, _width(self._lines[statement.first])
        for line in range(statement.first, statement.last + 1):
            text = self._lines[line]
            code = text.removeprefix(_BOM).lstrip(_BLANKS)
            starts_in_body, depth = spacer.is_in_body, spacer.depth_at(code)
            tokens, end = spacer.respaced(code, is_label)
            if not is_understood or (is_label and len(nodes) > 1):
                tokens = code[:end]
            is_tidy &= tokens == code[:end]
            comment = code[end:] if "//" in code[end:] else ""
            # A continuation keeps its distance from the first line, which may align it with something there.
            offset = _width(text) - first_width
            is_marginal_comment = not end and code == text and first_width > 0
            indent = 0 if is_marginal_comment else statement.indent + (offset if offset > 0 else depth * STEP)
            self._put(line, None if starts_in_body else indent, tokens + comment)
        return is_tidy

    def _put(self, line: int, indent: int | None, code: str) -> None:
        old = self._lines[line]
        if indent is None or (self._keeps_indentation and code):
            new = old[: len(old) - len(old.removeprefix(_BOM).lstrip(_BLANKS))] + code
        else:
            new = _BOM * old.startswith(_BOM) + " " * (indent if code else 0) + code
        if new != old and line in self._wanted:
            self.changed[line] = new


def margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(_BLANKS))]


def _width(line: str) -> int:
    """Of its indentation."""
    return len(margin(line).expandtabs(STEP))
