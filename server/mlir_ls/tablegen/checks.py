"""Evaluates what reading leaves for later: every field, `assert` and `dump` of some records."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .evaluation.statements import ENDLESS
from .evaluation.values import Dump, Fault, Record, Runaway, Unknown, Value, parts_of
from .reader import Reading
from .syntax.source import Problem


def field_problems(reading: Reading, path: Path) -> list[Problem]:
    """Of the records that one file makes. A fault in another file's class is put on the record.

    What they dump is added to the reading's notes.
    """
    problems: list[Problem] = []
    seen: set[Record] = set()
    elsewhere: set[Record] = set()
    for record, made_at in (each for _, names in reading.parts for each in names.made.items() if not each[0].is_sound):
        if made_at.source.path != path:
            elsewhere.add(record)
        if record in elsewhere or record in seen:
            continue
        record.names.budget.refill()
        for fault in _faults(record, seen):
            if isinstance(fault, Dump):
                reading.notes.add(Problem((fault.token or made_at).place, fault.message))
            elif isinstance(fault, Runaway) or not reading.has_gaps:
                token = fault.token if fault.token and fault.token.source.path == path else made_at
                problems.append(Problem(token.place, fault.message))
    return list(dict.fromkeys(problems))


def _faults(first: Record, seen: set[Record]) -> list[Fault]:
    """Of a record and of the anonymous records that its fields hold, but for those seen already."""
    faults: list[Fault] = []
    visited, held = [first], {first}
    seen.add(first)
    for record in visited:
        steps = [partial(record.__getitem__, name) for name in record.layout.fields]
        steps += [partial(run, record.frame(owner)) for owner, run in record.layout.effects]
        for step in steps:
            try:
                found = [each for each in _anonymous_records(step()) if not each.is_sound]
            except (Runaway, RecursionError) as error:
                first.names.table.is_spent = True
                return [*faults, error if isinstance(error, Runaway) else Runaway(ENDLESS)]
            except Unknown:
                pass
            except Fault as fault:
                faults.append(fault)
            else:
                for each in found:
                    held.add(each)
                    if each not in seen:
                        seen.add(each)
                        visited.append(each)
    # One that was seen already is at fault, and this record must say so if the other that holds it goes.
    if not faults and len(held) == len(visited):
        for record in held:
            record.is_sound = True
    return faults


def _anonymous_records(value: Value) -> Iterator[Record]:
    pending, seen = [value], set()
    while pending:
        if id(part := pending.pop()) not in seen:
            seen.add(id(part))
            pending += parts_of(part)
            if type(part) is Record and part.is_anonymous:
                yield part
