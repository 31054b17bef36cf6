"""Proposes `[formats]` and `[directives]` for the settings, by trying common ones against the project's tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...documents.document import Document
from ...ods.context import Context
from ...ods.model.formats import Directive
from ...project.given_syntax import LITERAL, GivenSyntax, directives_in
from ...project.plug_ins import ExtensionLoader
from ...project.project import Project
from ...project.settings import Syntax
from ...sema import OpNode
from .uses import texts_of

_OPERANDS, _RESULTS = "type(operands)", "type(results)"
_COMMON_FORMATS = [
    (
        f"operands attr-dict `:` {_OPERANDS} `->` {_RESULTS}",
        f"operands attr-dict `:` {_OPERANDS}",
        f"attr-dict `:` {_RESULTS}",
        "attr-dict",
    ),
    ("operands attr-dict `:` functional-type(operands, results)",),
    ("`(` operands `)` attr-dict `:` functional-type(operands, results)",),
    (f"operands attr-dict `:` {_OPERANDS} `to` {_RESULTS}",),
    (f"operands `:` {_OPERANDS} `->` {_RESULTS} attr-dict",),
]
_FEWEST_USES = 50
"""Fewer say little of how a type may be spelt."""
_FEWEST_OPS = 2
"""An entry for a class of one op would only be a longer way to name it."""


class Suggestion(NamedTuple):
    table: str
    syntax: Syntax
    ops: int
    uses: int


class _Trial(NamedTuple):
    read: Counter[str]
    """By op, the uses that were read in full."""
    failed: set[str]
    faults: set[tuple[int, int]]
    """By the number of the text, and the line."""


def suggestions(project: Project) -> list[Suggestion]:
    return _Suggester(project).all()


class _Suggester:
    def __init__(self, project: Project) -> None:
        self._entries, self._families = project.definitions.entries, project.definitions.families
        context = project.context
        self._ops = {
            key: entry
            for key, entry in self._given().definitions()
            if key[0] not in "!#" and (op := context.op(key)) and not op.parser
        }
        self._hooked = context.hooks.directives
        self._texts = [text for _, text in texts_of(project, {})]

    def all(self) -> list[Suggestion]:
        formats = [*self._formats()]
        return [*formats, *self._literal_types([each.syntax for each in formats]), *self._directives()]

    def _given(self, formats: Sequence[Syntax] = (), directives: Sequence[Syntax] = ()) -> GivenSyntax:
        given = GivenSyntax(self._entries.project, self._families)
        given.add_formats(formats)
        given.add_directives(directives)
        return given

    def _formats(self) -> Iterator[Suggestion]:
        left = {key for key, entry in self._ops.items() if entry.get("hand_written")}
        before = self._try(self._given(), left)
        for formats in _COMMON_FORMATS:
            given = self._given([Syntax(f"{name}.*", formats, 0) for name in self._entries.project])
            fitting = {key for key, entry in given.definitions() if entry.get("is_given") and key in self._ops}
            fitting -= {key for key in fitting if self._ops[key].get("is_given")}
            if not fitting & left:
                continue
            trial = self._try(given, fitting, before)
            for selector, ops in self._groups(fitting):
                uses = sum(trial.read[op] for op in ops)
                if uses and ops <= left and ops.isdisjoint(trial.failed):
                    left -= ops
                    yield Suggestion("formats", Syntax(selector, formats, 0), len(ops), uses)

    def _literal_types(self, formats: list[Syntax]) -> Iterator[Suggestion]:
        """The hand-written types that the tests never spell in two ways, between a value's definition and its use."""
        uses = {
            key: sum(text.count(f"{key}<") for text in self._texts)
            for key, entry in self._given().definitions()
            if key[0] == "!" and entry.get("hand_written") and not entry.get("is_literal")
        }
        wanted = [Syntax(key, (LITERAL,), 0) for key, count in uses.items() if count >= _FEWEST_USES]
        if wanted:
            ops = {*self._ops}
            before, after = (self._try(self._given(formats + more), ops) for more in ([], wanted))
            lines = [self._texts[number].split("\n")[line] for number, line in after.faults - before.faults]
            # If it is not plain which type a new fault is about, none is proposed.
            if all(any(f"{each.key}<" in line for each in wanted) for line in lines):
                kept = (each for each in wanted if not any(f"{each.key}<" in line for line in lines))
                yield from (Suggestion("formats", each, 0, uses[each.key]) for each in kept)

    def _groups(self, ops: set[str]) -> list[tuple[str, set[str]]]:
        """Those that call one helper come first, then the classes of the project's own, and then each op alone."""
        groups: dict[str, set[str]] = {}
        for op in sorted(ops):
            for family in self._families.get(op, ()):
                groups.setdefault(family, set()).add(op)
        shared = [(name, own) for name, own in groups.items() if len(own) >= _FEWEST_OPS and name != "Op"]
        return sorted(shared, key=lambda each: (each[0][-1] != ")", -len(each[1]))) + [(op, {op}) for op in sorted(ops)]

    def _directives(self) -> Iterator[Suggestion]:
        users: dict[Syntax, set[str]] = {}
        for key, entry in self._ops.items():
            dialect = key.partition(".")[0]
            for custom in directives_in(entry):
                is_known = custom.name in entry.get("directives", ()) or any(
                    (owner, custom.name) in self._hooked for owner in (dialect, "builtin")
                )
                if len(custom.arguments) == 1 and not is_known:
                    kind = "type" if isinstance(custom.arguments[0], Directive) else "attribute"
                    users.setdefault(Syntax(f"{dialect}.{custom.name}", (kind,), 0), set()).add(key)
        ops = set().union(*users.values())
        trial = self._try(self._given(directives=[*users]), ops, self._try(self._given(), ops)) if users else None
        names = Counter(each.key for each in users)
        for syntax, own in users.items() if trial else ():
            if trial and names[syntax.key] == 1 and own.isdisjoint(trial.failed) and any(map(trial.read.get, own)):
                yield Suggestion("directives", syntax, len(own), sum(trial.read[op] for op in own))

    def _try(self, given: GivenSyntax, ops: set[str], before: _Trial | None = None) -> _Trial:
        """A new fault counts against the op on whose line it is, and against those that it points to."""
        context = Context(ExtensionLoader(), False, replace(self._entries, project=given.entries))
        trial = _Trial(Counter(), set(), set())
        for number, text in enumerate(self._texts):
            if not any(op.partition(".")[2] in text for op in ops):
                continue
            for fragment in Document(text, context).checked_fragments:
                if next(fragment.expectation_lines(), None) is not None:  # It may be wrong on purpose.
                    continue
                sema = fragment.sema
                names = {
                    line: node.template
                    for node in sema.root.walk()
                    if isinstance(node, OpNode) and node.template.name in ops and not node.template.is_generic
                    for run in sema.own_lines(node)
                    for line in run
                }
                trial.read.update(each.name for each in names.values() if not each.is_tolerant)
                for problem in (each for own in fragment.problems.values() for each in own):
                    lines = [
                        sema.range_of(each).start.line for each in (problem.place, *(n.place for n in problem.notes))
                    ]
                    trial.faults.add((number, lines[0]))
                    if before and (number, lines[0]) not in before.faults:
                        trial.failed.update(names[line].name for line in lines if line in names)
                        if lines[0] not in names and lines[0] - 1 in names:  # What it left unread may run on.
                            trial.failed.add(names[lines[0] - 1].name)
        context.close()
        return trial
