"""Checks on blocks: terminators and successors."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from ..base.diagnostics import Code
from ..sema.places import definition_place
from ..syntax.tree.complaints import MissingTerminator
from ..syntax.tree.nodes import BlockNode, OpNode
from ..syntax.tree.problems import Note, Place, Problem


def check_position(op: OpNode) -> Iterator[Problem]:
    """For a terminator, or an op with successors."""
    template, region, last = op.template, op.block.region, op.block.last
    if not template.is_tolerant:
        for slot, span in template.successors:
            target = region.names.get(op.names[slot])
            if target is None:
                yield Problem(
                    Code.UNDEFINED, "reference to an undefined block", Place(op, span), misspelt=op.names[slot]
                )
            elif target is region.labels[0] and target is region.first_block:
                message = f"'{region.owner.template.name}' op entry block of region may not have predecessors"
                notes = (Note(Place(op, span), "branched to here"),)
                yield Problem(Code.SUCCESSOR, message, Place(region.owner, region.owner.template.name_span), notes)
    if last is op or template.error or _precedes_debris(op):
        return
    here = Place(op, template.name_span)
    if template.successors and not template.is_tolerant:
        yield Problem(Code.TERMINATOR, "operation with block successors must terminate its parent block", here)
    elif template.is_terminator:
        yield Problem(Code.TERMINATOR, f"'{template.name}' op must be the last operation in the parent block", here)


def _precedes_debris(op: OpNode) -> bool:
    """Whether what follows it is not even the start of an op, and so has an error of its own."""
    items = op.block.region.items
    index = bisect_right(items, op.position, key=attrgetter("position"))
    return any(isinstance(item, OpNode) and not item.template.name for item in items[index : index + 1])


def check_label(block: BlockNode) -> Iterator[Problem]:
    region = block.region
    if (
        block is region.labels[0]
        and region.entry.names
        and not region.entry.last
        and not region.entry.template.is_guess
    ):
        message = "invalid block name in region with named arguments"
        yield Problem(Code.SYNTAX, message, definition_place(block, block.label))
    if not (block.last and block.last.template.is_terminator) and block is not region.first_block:
        yield from check_terminator(block)


def check_terminator(block: BlockNode) -> Iterator[Problem]:
    region, last = block.region, block.last
    if (last and (last.template.is_terminator is not False or last.template.error)) or _may_lack_terminator(block):
        return
    if last is None and block.is_entry and region.labels:
        return  # The label below is reported.
    if last is None:
        yield Problem(
            Code.TERMINATOR,
            MissingTerminator(is_empty=True),
            Place(region.owner, region.owner.template.name_span),
        )
    else:
        yield Problem(
            Code.TERMINATOR,
            MissingTerminator(is_empty=False, advice=f", has '{last.template.name}' last"),
            Place(last, last.template.name_span),
        )


def _may_lack_terminator(block: BlockNode) -> bool:
    region = block.region
    owner = region.owner.template
    if owner.definition is None or region.form.may_shadow or region.limit is not None:
        return True
    is_last = block is (region.labels[-1] if region.labels else region.entry)
    if is_last and (region.form.terminator or (owner.is_tolerant and block is region.first_block)):
        return True
    return "NoTerminator" in owner.definition.traits and is_last and block is region.first_block
