"""Rewrites the ops of older releases as they are written today."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from functools import cache

from ....base.positions import Position, Range, split_lines
from ....documents.document import Document
from ....documents.fragment import Fragment
from ....ods.context import Context
from ....ods.releases import CURRENT
from ....ods.renames import bygone_name, fate_of
from ....sema import Node, OpNode, Semantics
from ....sema.lexical import find_names
from ....verify.other_releases import first_on_line
from ...edits import Edit, applied
from . import tosa as tosa
from .old_op import NoUpgrade, OldOp
from .rules import RULES

_MOST_ROUNDS = 5


def upgrade_of(sema: Semantics, op: Node, is_taken: Callable[[str], bool] | None = None) -> list[Edit]:
    """A guess, which has yet to be tried."""
    if not isinstance(op, OpNode) or not op.template.has_name:
        return []
    where = sema.name_of(op)
    name = _bygone_name(sema, op) or op.template.name
    fate, rule = fate_of(name), RULES.get(name) or RULES.get(name.partition(".")[0])
    if name == "gpu.module_end" and not op.block.region.owner.template.is_generic:
        return [Edit(sema.extent_of(op), "")]
    if not (fate.name if fate else rule):
        return []
    old = OldOp(sema, op, name, fate.name if fate and fate.name else name, is_taken or _names_in(sema))
    try:
        if rule:
            rule(old)
    except NoUpgrade:
        return []
    start = sema.position_of(op)
    head, indentation = sema.text_of(Range(start, where.start)), sema.line(start.line)[: start.column]
    above = "".join(f"{each}\n{indentation}" if not indentation.strip() else f"{each} " for each in old.above)
    lines = split_lines(old.old)
    end = Position(where.end.line + len(lines) - 1, len(lines[-1]) + where.end.column * (len(lines) == 1))
    text = above + head + (f'"{old.name}"' if old.is_generic else old.name) + old.new
    return [Edit(Range(start, end), text)] if text != sema.text_of(Range(start, end)) else []


def upgrades(document: Document) -> list[Edit]:
    """For every faulty op that then has no fault, in the order of the text."""
    context, edits = todays_context(document), []
    for each in document.checked_fragments:
        fragment = each if each.context is context else Fragment(each.span.start, [*each.lines], context, each.outside)
        edits += _sound(fragment, _guesses(fragment))
    return [Edit(where, text.replace("\n", document.newline)) for where, text in edits]


def todays_context(document: Document) -> Context:
    return document.context if document.context.release >= CURRENT else document.context.under(CURRENT)


def _guesses(fragment: Fragment) -> list[Edit]:
    sema, is_taken = fragment.sema, _names_in(fragment.sema)
    faulty = {first_on_line(sema, node) for node in fragment.problems}
    # What is in an op that we do not know draws no fault.
    faulty |= {each for op in faulty if _bygone_name(sema, op) for each in op.walk() if _bygone_name(sema, each)}
    guesses: list[Edit] = []
    for edit in sorted(edit for op in faulty for edit in upgrade_of(sema, op, is_taken)):
        if not guesses or guesses[-1].range.end <= edit.range.start:
            guesses.append(edit)
    return guesses


def _bygone_name(sema: Semantics, op: Node) -> str | None:
    return bygone_name(sema.text_of(sema.name_of(op)).strip('"')) if isinstance(op, OpNode) else None


def _sound(fragment: Fragment, edits: list[Edit]) -> list[Edit]:
    """All are tried at once, since an op may be right only when its neighbours are upgraded too."""
    inner = fragment.map.inner
    for _ in range(_MOST_ROUNDS):
        if not edits:
            break
        lines, spans = applied(fragment.lines, [Edit(Range(*map(inner, where)), text) for where, text in edits])
        copy = Fragment(0, lines, fragment.context, fragment.outside)
        faulty = sorted(copy.sema.line_of(node) for node in copy.problems)
        sound = [
            edit
            for edit, span in zip(edits, spans)
            if bisect_right(faulty, span.start - 1) == bisect_right(faulty, span.stop - 1)
        ]
        if len(sound) == len(edits):
            return edits
        edits = sound
    return []


def _names_in(sema: Semantics) -> Callable[[str], bool]:
    """Tells whether a name is taken, and takes it."""
    text = cache(lambda: {name[0] for line in sema.texts(sema.lines) for name in find_names(line)})

    def is_taken(name: str) -> bool:
        was_taken = name in text()
        text().add(name)
        return was_taken

    return is_taken
