"""What `mlir-tblgen` would reject in a file's definitions, on the tokens at fault."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Range
from ...base.spelling import did_you_mean
from ...documents.tablegen import TableGenDocument
from ...ods.checks import mistake_in
from ...ods.checks.mistakes import Mistake
from ...ods.releases import CURRENT
from ...tablegen.evaluation import values
from ...tablegen.reader import Reading
from ...tablegen.syntax.parser import leaves
from .definitions import Definition, definitions_of, key_of, mnemonic_of
from .examples import faults_in_examples

_verdicts: WeakKeyDictionary[values.Record, tuple[Mistake | None, str | None]] = WeakKeyDictionary()
"""With its name in IR. A record outlives every edit that does not change it."""


@dataclass(frozen=True)
class Rejection(Diagnostic):
    mistake: Mistake | None = field(default=None, compare=False, repr=False)
    definition: Definition | None = field(default=None, compare=False, repr=False)


def rejections(document: TableGenDocument, reading: Reading) -> Iterator[Diagnostic]:
    firsts: dict[str, Definition] = {}
    for definition in definitions_of(reading):
        record = definition.record
        if not (record.is_a("Op") or record.is_a("AttrOrTypeDef")):
            continue
        is_own = definition.own.token.source.path == document.path
        if is_own and definition.own not in _verdicts:
            _verdicts[definition.own] = mistake_in(record), key_of(record)
        mistake, key = _verdicts[definition.own] if is_own else (None, key_of(record))
        if mistake:
            yield _rejection(document, definition, mistake)
        elif is_own and key and document.project.is_loaded:
            yield from faults_in_examples(definition, key.lstrip("!#").partition(".")[0], document.project.context)
        if key and (first := firsts.setdefault(key, definition)) is not definition and is_own:
            where = definition.string_of(mnemonic_of(record)) or definition.own.token.place.range
            message = f"'{key}' is already the name of {first.record.name}"
            place = first.own.token.place
            related = ((place.range, "first defined here"),) if place.path == document.path else ()
            yield Diagnostic(where, "error" if record.is_a("Op") else "warning", Code.TABLEGEN, message, related)


def _rejection(document: TableGenDocument, definition: Definition, mistake: Mistake) -> Diagnostic:
    where, release = _range_of(definition, mistake), document.project.discovery.release.release
    if mistake.may_be_newer and (release is None or release > CURRENT):
        message = f"{mistake.message} (this assumes MLIR {CURRENT}, and a newer release may accept it)"
        return Diagnostic(where, "warning", Code.NEWER_MLIR, message)
    message = mistake.message + did_you_mean(mistake.meant)
    return Rejection(where, "error", Code.TABLEGEN, message, mistake=mistake, definition=definition)


def _range_of(definition: Definition, mistake: Mistake) -> Range:
    if mistake.at and (found := definition.range_in(mistake.field, mistake.at)):
        return found
    binding = definition.binding(mistake.field)
    tokens = leaves([binding]) if binding else definition.tokens
    words = [f"${mistake.part}"] * bool(mistake.part) + [mistake.field]
    named = (token for word in words for token in reversed(tokens) if token.text == word)
    return next(named, definition.own.token).place.range
