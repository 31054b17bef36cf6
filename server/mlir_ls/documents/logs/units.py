"""The ops that passes run on, as they stand at some point of a log. A pass on a function changes only that one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...sema.lexical import name_of
from .dump_text import DumpText

_SYMBOL = r'@(?:[\w$.-]+|"(?:[^"\\]|\\.)*")'
_match_head = re.compile(
    rf' *(?:"(?P<generic>[\w$.]+)"\(\)|(?P<op>[\w$.]+)(?: (?:\w+|"\w+"))*(?: (?P<symbol>{_SYMBOL})(?!::))?)'
).match
_find_name = re.compile(r'\bsym_name = ("(?:[^"\\]|\\.)*")').search
_find_symbols = re.compile(rf'{_SYMBOL}|(?<=sym_name = )"[^"]*"').findall


class Piece(NamedTuple):
    """Some lines of a dump, counted from its banner."""

    dump: int
    lines: range


class Unit:
    def __init__(self, dump: int, text: DumpText, lines: range) -> None:
        self.dump = dump
        self.text = text
        self.lines = lines
        self.op, self.symbol = head_of(text.lines, lines)
        self.place = lines
        """The lines that it takes in its parent's text."""
        self.has_newer_parts = False
        self.parent: Unit | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.op, self.symbol

    @property
    def is_function(self) -> bool:
        return self.op.endswith(("func", "initializer"))

    @cached_property
    def children(self) -> list[Unit]:
        """Its ops that have a name or a region."""
        if self.is_function or len(self.lines) < 3:
            return []
        lines, inner = self.text.lines, self.lines[1:-1]
        margin = len(lines[self.lines.start]) - len(lines[self.lines.start].lstrip()) + 2
        outermost = [n for n in inner if lines[n][margin : margin + 1] not in " }/^" and not lines[n][:margin].strip()]
        children = []
        for start, stop in zip(outermost, [*outermost[1:], inner.stop]):
            if stop - start > 1 or "@" in lines[start] or "sym_name" in lines[start]:
                children.append(child := Unit(self.dump, self.text, range(start, stop)))
                child.parent = self
        return [child for child in children if child.op]

    @cached_property
    def mentions(self) -> set[str]:
        """The symbols that it names. They tell ops of one name apart."""
        lines = self.text.lines[self.lines.start : self.lines.stop]
        found = (each for line in lines if "@" in line or "sym_name" in line for each in _find_symbols(line))
        return {each.strip('@"') for each in found}

    def walk(self) -> Iterator[Unit]:
        yield self
        for child in self.children:
            yield from child.walk()

    def parts(self) -> Iterator[tuple[Unit, range]]:
        """Its text as it stands now: runs of lines, each with the unit whose dump has them."""
        done = self.lines.start
        for child in self.children if self.has_newer_parts else ():
            if child.dump != self.dump or child.has_newer_parts:
                yield from [(self, range(done, child.place.start))] * (done < child.place.start)
                yield from child.parts()
                done = child.place.stop
        yield self, range(done, self.lines.stop)

    def replace_child(self, old: Unit, new: Unit) -> None:
        self.children[self.children.index(old)] = new
        new.parent, new.place = self, old.place
        unit: Unit | None = self
        while unit:
            unit.has_newer_parts, unit = True, unit.parent


def head_of(lines: list[str], op: range) -> tuple[str, str]:
    """Its name, and its symbol or nothing."""
    found = _match_head(lines[op.start]) if op else None
    if found is None:
        return "", ""
    name, symbol = found["generic"] or found["op"], found["symbol"]
    if found["generic"] and (named := _find_name(lines[op.start]) or _find_name(lines[op[-1]])):
        symbol = named[1]
    return name if "." in name else f"builtin.{name}", name_of(symbol) if symbol else ""
