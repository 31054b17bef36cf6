"""Evaluates what reading leaves for later: every field, `assert` and `dump` of some records."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .reader import Reading
from .source import Problem
from .statements import ENDLESS
from .values import Fault, Record, Runaway, Unknown, Value, parts_of


def field_problems(reading: Reading, path: Path) -> list[Problem]:
    """Of the records that one file makes. A fault in another file's class is put on the record."""
    problems: list[Problem] = []
    seen: set[Record] = set()
    for record in (each for _, names in reading.parts for each in names.made):
        if record.token.source.path != path or record in seen:
            continue
        record.names.budget.refill()
        for fault in _faults(record, seen):
            is_excused = reading.has_gaps and not isinstance(fault, Runaway)
            if not (isinstance(fault, Unknown) or is_excused):
                token = fault.token if fault.token and fault.token.source.path == path else record.token
                problems.append(Problem(token.place, fault.message))
    return list(dict.fromkeys(problems))


def _faults(first: Record, seen: set[Record]) -> Iterator[Fault]:
    """Of a record and of the anonymous records that its fields hold."""
    pending = [first]
    seen.add(first)
    while pending:
        record = pending.pop()
        steps = [partial(record.__getitem__, name) for name in record.layout.fields]
        steps += [partial(run, record.frame(owner)) for owner, run in record.layout.effects]
        for step in steps:
            try:
                found = {each for each in _anonymous_records(step()) if each not in seen}
            except (Runaway, RecursionError) as error:
                yield error if isinstance(error, Runaway) else Runaway(ENDLESS)
                return
            except Fault as fault:
                yield fault
            else:
                seen |= found
                pending += found


def _anonymous_records(value: Value) -> Iterator[Record]:
    pending, seen = [value], set()
    while pending:
        if id(part := pending.pop()) not in seen:
            seen.add(id(part))
            pending += parts_of(part)
            if type(part) is Record and part.is_anonymous:
                yield part
