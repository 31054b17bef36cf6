"""Guesses for a missing terminator: the ops that may end the block, given the nearest values of fitting types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ....base.diagnostics import Code
from ....documents.document import Document
from ....ir.base import Type
from ....ir.types import ShapedType
from ....ods.model.definitions import OpDefinition
from ....sema import BlockNode, Node, Problem, Semantics
from ....sema.signatures import signature_of
from ...diagnostics.reports import Report
from ...edits import Action, Edit
from ...lit.expectations import unterminated_block
from ..formatting import STEP, margin
from .insertion import line_above
from .types import spelling

_REACH = 2000


def terminators(document: Document, error: Report) -> Iterator[Action]:
    sema, problem = document.semantics_at(error.range.start.line), error.problems[0]
    reported = unterminated_block(problem)
    for block in [reported] if reported else _unfinished_blocks(problem):
        if block.region.limit is None and (owner := block.region.owner.template.definition):
            for text in _texts(sema, block, owner):
                yield Action(f"Add '{text}'", _appending(document, sema, block, text), is_preferred=True)


def _unfinished_blocks(problem: Problem) -> list[BlockNode]:
    """Many ops miss a terminator in words of their own, and one that is only implied gives no values."""
    op = problem.place.node
    if problem.code not in (Code.CONSTRAINT, Code.INVARIANT):
        return [body.entry for body in op.bodies if not body.items]
    blocks = [(body.entry, *body.labels)[-1] for body in op.bodies] + [op.block] * (op is op.block.last)
    return [
        block
        for block in blocks
        if block.region.depth and (block.last is None or block.last.template.is_terminator is False)
    ]


def _texts(sema: Semantics, block: BlockNode, owner: OpDefinition) -> Iterator[str]:
    for definition in _candidates(owner):
        for types in _type_lists(block) if definition.operands else [()]:
            if (names := _values(block, types)) is not None:
                yield from _forms(definition, block, names, [spelling(sema, _end(block), each) for each in types])


def _candidates(owner: OpDefinition) -> list[OpDefinition]:
    """Those that are made for the op, or that return, if there are any."""
    dialect = owner.dialect
    names = [owner.terminator] if owner.terminator else [f"{dialect.name}.{each}" for each in sorted(dialect.mnemonics)]
    found = [each for each in map(dialect.context.op, names) if each and "IsTerminator" in each.traits]
    fitting = [each for each in found if not each.successors and (not each.parents or owner.name in each.parents)]
    return [each for each in fitting if each.parents or "ReturnLike" in each.traits] or fitting


def _type_lists(block: BlockNode) -> list[Sequence[Type]]:
    """What it is likely to give: its op's results, their elements, values like its arguments, or nothing."""
    owner = block.region.owner
    if owner.template.symbol and (signature := signature_of(owner)):
        return [signature.results, ()]
    results = owner.template.result_types
    filled = results or [use.type for use in owner.template.operands[-1:]]
    elements = [each.element_type for each in filled if isinstance(each, ShapedType)]
    arguments = [each.type for each in block.template.arguments]
    return [results, elements, arguments[:1], arguments, ()]


def _values(block: BlockNode, types: Sequence[Type]) -> list[str] | None:
    """The nearest of each type; another one for a type that comes again, where there is one."""
    available = [(name, str(type)) for name, type in islice(_visible(block), _REACH)] if types else []
    names: list[str] = []
    for type in map(str, reversed(types)):
        fitting = [name for name, each in available if each == type]
        if not fitting:
            return None
        names.insert(0, next((name for name in fitting if name not in names), fitting[0]))
    return names


def _visible(block: BlockNode) -> Iterator[tuple[str, Type]]:
    """Values that dominate the block's end, nearest first: its own, and those of the entry blocks around it."""
    inner: Node | None = None
    while True:
        region = block.region
        above = [node for node in block.items if inner is None or node.precedes(inner)]
        first = region.first_block
        entry = first.items if first and first is not block else []
        for node in [*above[::-1], *entry[::-1], region.entry]:
            for name, types in reversed(list(zip(node.names, node.template.defines))):
                yield from [(f"{name}#{n}" if len(types) > 1 else name, type) for n, type in enumerate(types)][::-1]
        if region.form.is_isolated:
            return
        inner = region.owner
        block = inner.block


def _forms(definition: OpDefinition, block: BlockNode, names: list[str], types: list[str]) -> Iterator[str]:
    operands, listed = ", ".join(names), ", ".join(types)
    if definition.format_text is None and not definition.is_hand_written:
        yield f'"{definition.name}"({operands}) : ({listed}) -> ()'
        return
    name = definition.name.removeprefix(f"{block.region.dialect}.")
    yield f"{name} {operands} : {listed}" if names else name
    if names:
        yield f"{name}({operands} : {listed})"


def _end(block: BlockNode) -> Node:
    return block.last or (block.region.owner if block.is_entry else block)


def _appending(document: Document, sema: Semantics, block: BlockNode, text: str) -> list[Edit]:
    region, lines = block.region, document.lines
    following = next((each for each in region.labels if block.is_entry or block.precedes(each)), region)
    line, column = sema.position_of(following)
    if lines[line][:column].strip():
        gap = "" if lines[line][column - 1].isspace() else " "
        return [Edit.in_line(line, column, column, f"{gap}{text} ")]
    last = block.last and sema.position_of(block.last)
    is_own_line = last is not None and not lines[last.line][: last.column].strip()
    indent = margin(lines[last.line]) if last and is_own_line else margin(lines[line]) + " " * STEP
    return line_above(document, line, indent + text)
