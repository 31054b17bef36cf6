"""Guesses for an op's name: one that was renamed or is misspelt, or that lacks its dialect or names the wrong one."""

from __future__ import annotations

from collections.abc import Iterator

from ....base.spelling import is_plain_typo, lookalikes
from ....documents.document import Document
from ....ods.context import Context
from ....ods.releases import CURRENT
from ....ods.renames import fate_of, todays_name
from ....sema import OpNode
from ....verify.other_releases import first_on_line
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ..upgrades import upgrade_of

_NEARBY_LINES = 400


def op_names(document: Document, error: Report) -> Iterator[Action]:
    op = error.problems[0].place.node
    if not isinstance(op, OpNode) or not op.template.error or not op.template.name:
        return
    sema = document.semantics_at(error.range.start.line)
    where = sema.name_of(op)
    nearby = document.lines[max(where.start.line - _NEARBY_LINES, 0) : where.start.line + _NEARBY_LINES]
    is_bare = "." not in sema.text_of(where)
    for name, is_sure in _names(document.context, op.template.name, is_bare, "\n".join(nearby)):
        edit = Edit(where, f'"{name}"' if op.template.is_generic else name)
        yield Action(f"Change to '{name}'", [edit], is_preferred=is_sure)


def upgraded(document: Document, error: Report) -> Iterator[Action]:
    if bygone := error.problems[0].complaint.bygone:
        sema = document.semantics_at(error.range.start.line)
        if edits := upgrade_of(sema, first_on_line(sema, error.problems[0].place.node)):
            today = todays_name(bygone.op)
            edits = [Edit(where, text.replace("\n", document.newline)) for where, text in edits]
            yield Action(
                f"Change to '{today}'" if today else f"Write as in MLIR {CURRENT}",
                edits,
                is_preferred=True,
                is_upgrade=True,
            )


def _names(context: Context, name: str, is_bare: bool, nearby: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it surely keeps the meaning. Another dialect's op of the same name need not."""
    prefix, _, mnemonic = name.partition(".")
    if context.op(name):
        if not is_bare:  # In a function, `constant` is `func.constant`, and goes wrong only further on.
            return
    elif fate_of(name):
        return
    elif dialect := context.dialect(prefix):
        for near in lookalikes(mnemonic, dialect.mnemonics):
            yield near if is_bare else f"{prefix}.{near}", is_plain_typo(mnemonic, near)
    dialects = [each for each in context.dialect_names if context.op(f"{each}.{mnemonic or name}")]
    for each in sorted(dialects, key=lambda each: each not in nearby):
        yield f"{each}.{mnemonic or name}", is_bare
