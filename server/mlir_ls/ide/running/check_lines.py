"""From a compiler's output to FileCheck patterns that match it, and fail if any operand changes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ...analysis.matching.counterparts import Counterparts, Likeness
from ...analysis.matching.difference import Difference
from ...analysis.matching.scopes import Referent
from ...sema.lexical import code_end
from ...sema.statements import Aliases, Statement, function_header, pieces_of, statement

_SPECIAL = re.compile(r"\[(?=\[)|\{(?=\{|\[\[)|(?<=[A-Z]{3}):|(?<=expected)-|(?<=// ---)-")
"""What FileCheck, lit or the compiler would take for its own."""
_LONGEST_HEADER = 80


class Check(NamedTuple):
    suffix: str
    """Such as `-NEXT`."""
    pattern: str


class Block(NamedTuple):
    """The checks from one function's header to the next."""

    symbol: str
    checks: list[Check]
    aliases: set[str]


class Output:
    """One section of it."""

    def __init__(self, lines: list[str], source: Sequence[Statement]) -> None:
        self._lines = lines
        self._aliases = Aliases(lines)
        codes = ((number, line[: code_end(line)].strip()) for number, line in enumerate(lines))
        found = [
            statement(number, code, Aliases(()))
            for number, code in codes
            if code and code.split()[0] not in self._aliases.texts
        ]
        is_wrapped = len(found) > 2 and found[0].code == "module {" and found[-1].code == "}"
        self._statements = found[1:-1] if is_wrapped else found
        difference = Difference(source, [statement(each.line, each.code, self._aliases) for each in self._statements])
        self._listing, self._counterparts = difference.new, Counterparts(difference)
        self._variables: dict[Referent, str] = {}
        self._taken: set[str] = set()

    def blocks(self) -> list[Block]:
        blocks, depth = [Block("", [], set())], None
        for index, each in enumerate(self._statements):
            if (
                depth is not None
                and self._listing.depths[index] <= depth
                and not each.form.closes
                and each.code[0] != "^"
            ):
                depth = None
            if depth is None and (header := function_header(each.code)):
                depth = self._listing.depths[index]
                self._taken = {name for name in self._taken if name[0] == "$"}
                blocks.append(Block(header["symbol"], [], set()))
                blocks[-1].checks.extend(self._header(index, header.end(), blocks[-1]))
                continue
            follows = index and self._statements[index - 1].line == each.line - 1
            pattern = self._pattern(index, pieces_of(each.code), blocks[-1], is_global=depth is None)
            blocks[-1].checks.append(Check("-NEXT" if follows else "", self._indented(index, pattern)))
        return blocks

    def alias_checks(self, used: set[str]) -> list[Check]:
        """With those that these are made of."""
        needed = set(used)
        for name, text in reversed(self._aliases.texts.items()):
            needed.update(each for each in pieces_of(text)[1::2] if name in needed and each in self._aliases.texts)
        return [
            Check(
                "-DAG", f"{name[0]}[[{_alias_variable(name)}:[^ ]+]] = {self._literal(pieces_of(text), set())}{{{{$}}}}"
            )
            for name, text in self._aliases.texts.items()
            if name in needed
        ]

    def _header(self, index: int, end: int, block: Block) -> Iterator[Check]:
        """A label may have no variable."""
        code = self._statements[index].code
        yield Check("-LABEL", _escaped(code[:end]) + "{{$}}" * (end == len(code)))
        rest = self._pattern(index, pieces_of(code[end:]), block, is_global=False)
        for piece in re.split(r"(?<=,) (?=%\[\[)", rest) if len(rest) > _LONGEST_HEADER else [rest]:
            yield from [Check("-SAME", f"    {piece.strip()}")] * bool(piece.strip())

    def _indented(self, index: int, pattern: str) -> str:
        depth = self._listing.depths[index] - (self._statements[index].code[0] == "^")
        return "  " * max(depth, 0) + pattern

    def _pattern(self, index: int, pieces: list[str], block: Block, is_global: bool) -> str:
        referents = self._listing.referents[index]
        new = {
            each for each, name in zip(referents, self._statements[index].names) if name[0] == "%"
        } - self._variables.keys()
        places = (at for at in range(1, len(pieces), 2) if pieces[at][0] in "%^")
        done = {}
        for position, (at, referent) in enumerate(zip(places, referents)):
            if pieces[at][0] == "^":
                continue
            if referent in self._variables:
                done[at] = f"%[[{self._variables[referent]}]]"
            else:
                name = self._variables[referent] = self._fresh("$" * is_global + self._stem(index, position))
                done[at] = f"%[[{name}:{'.*' if len(new) == 1 and position == 0 and not pieces[0] else '[^ ,:)]+'}]]"
        # `%1` at the end of a line would also match `%10`.
        ends_in_name = len(pieces) > 1 and not pieces[-1] and pieces[-2][0] != '"'
        return self._literal(pieces, block.aliases, done) + "{{ *$}}" * ends_in_name

    def _literal(self, pieces: list[str], used: set[str], done: dict[int, str] | None = None) -> str:
        texts = []
        for at, piece in enumerate(pieces):
            if at % 2 and piece in self._aliases.texts:
                used.add(piece)
                texts.append(f"{piece[0]}[[{_alias_variable(piece)}]]")
            else:
                texts.append((done or {}).get(at) or _escaped(piece))
        return "".join(texts)

    def _stem(self, index: int, position: int) -> str:
        """The source's name for the value, if it has one that says anything; or else the printer's, or its op's."""
        own, found = self._statements[index], self._counterparts.of(1, index)
        is_same = found and found.likeness in (Likeness.SAME, Likeness.PROBABLY_SAME)
        source = self._counterparts.statements[0][found.index] if found and is_same else None
        is_alike = source and (source.form.result_count > position or len(source.names) == len(own.names))
        names = [*(source.names[position : position + 1] if source and is_alike else ()), own.names[position]]
        name = next((each[1:] for each in names if not each[1].isdigit()), own.form.op.rpartition(".")[2] or "value")
        return re.sub(r"\W", "_", name, flags=re.A).upper()

    def _fresh(self, stem: str) -> str:
        name = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}_{n}") not in self._taken)
        self._taken.add(name)
        return name


def comments(groups: list[tuple[str, list[Check]]], margin: str, shared: str | None, prefix_count: int) -> list[str]:
    """FileCheck wants each prefix used, so one that all calls share gets the label that they all have."""
    lines = [(prefix, check) for prefix, checks in groups for check in checks]
    labels = [check for _, check in lines if check.suffix == "-LABEL"]
    if shared and len(labels) == prefix_count and len({*labels}) == 1:
        cuts = [checks.index(labels[0]) if labels[0] in checks else len(checks) for _, checks in groups]
        above = [(prefix, check) for (prefix, checks), cut in zip(groups, cuts) for check in checks[:cut]]
        below = [(prefix, check) for (prefix, checks), cut in zip(groups, cuts) for check in checks[cut + 1 :]]
        lines = [*above, (shared, labels[0]), *below]
    return [
        f"{margin}// {f'{prefix}{suffix}:':<{len(prefix) + len('-LABEL:')}} {pattern}"
        for prefix, (suffix, pattern) in lines
    ]


def _alias_variable(name: str) -> str:
    return "$" + "TYPE_" * (name[0] == "!") + re.sub(r"\W", "_", name[1:], flags=re.A).upper()


def _escaped(text: str) -> str:
    """A variable follows a sigil, so only brackets in the text itself can pair up."""
    return _SPECIAL.sub(lambda found: "{{" + "\\" * (found[0] in "[{") + found[0] + "}}", text)
