"""A buffer that is used after it is freed, or read before anything is written; a handle used after it is consumed."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.diagnostics import Code
from ...ir.affine import Constant
from ...sema import Node, OpNode, OpTemplate, RegionNode, Semantics, Template
from ...sema.entities import Entity, operand_name
from ...sema.interfaces import BUFFER_SOURCE
from ...sema.occurrences import uses
from ...sema.views import view
from ..affine.applications import is_loop
from ..affine.parts import accesses_of
from ..affine.questions import never_runs
from ..affine.scope import Scopes
from ..finding import Finding
from .buffers import (
    Value,
    effects_of,
    is_allocation,
    origin_of,
    regions_between,
    surely_follows,
    users_of,
    value_of,
    views_up_from,
)
from .loops import Loop

Verdict = tuple[list[Finding], tuple[object, ...]]


class Frees:
    def __init__(self, sema: Semantics, scopes: Scopes) -> None:
        self._sema = sema
        self._scopes = scopes

    def concerns(self, template: Template) -> bool:
        return isinstance(template, OpTemplate) and any(each.kind == "free" for each in accesses_of(template) or ())

    def examine(self, node: Node) -> Verdict:
        assert isinstance(node, OpNode)
        freed = next(value_of(node, node.template.operands[each.operand]) for each in accesses_of(node.template) or ())
        if freed is None:
            return [], node.names
        root, notes = origin_of(freed).value, ((node, "freed here"),)
        users, names = users_of(self._sema, root)
        found, scope = [], self._scopes.at(node)
        for op, position in users:
            kinds = {each.kind for each in effects_of(op) or () if each.operand == position}
            if kinds and surely_follows(op, node) and not never_runs(self._scopes.at(op).nest):
                name = operand_name(op, op.template.operands[position])
                what = "is freed a second time" if "free" in kinds else "is used after it is freed"
                found.append(Finding(Code.USE_AFTER_FREE, f"'{name}' {what}", op, notes))
        if self._repeats(node, root):
            found.append(Finding(Code.USE_AFTER_FREE, f"'{freed.name}' is freed again by the loop's next iteration"))
        return found, (*names, *scope.reads, node.block.region, *(each.definer for each in views_up_from(freed)))

    def _repeats(self, op: OpNode, root: Value) -> bool:
        region = op.block.region
        if root.definer.block.region is region or not is_loop(region.owner) or op.block is not region.first_block:
            return False
        trips = Loop(region.owner, self._scopes).trips
        return all(each and each.interval.low > 0 for each in trips) and any(
            each and each.interval.low > 1 for each in trips
        )


class FirstReads:
    def __init__(self, sema: Semantics, scopes: Scopes) -> None:
        self._sema = sema
        self._scopes = scopes

    def concerns(self, template: Template) -> bool:
        return isinstance(template, OpTemplate) and bool(template.defines and BUFFER_SOURCE.of(template.definition))

    def examine(self, node: Node) -> Verdict:
        if not is_allocation(node):
            return [], ()
        users, names = users_of(self._sema, Value(node, node.names[0]))
        kinds = [(op, _kind_of_use(op, position)) for op, position in users]
        writes = [op for op, kind in kinds if kind == "write"]
        read = next((op for op, kind in kinds if kind == "read"), None)
        if (
            read is None
            or (writes and not read.precedes(writes[0]))
            or any(kind == "free" and op.precedes(read) for op, kind in kinds)
        ):
            return [], (*names,)
        scope = self._scopes.at(read)
        reads = (*names, *scope.reads, node.block.region)
        if never_runs(scope.nest) or not all(self._comes_first(read, write, node.block.region) for write in writes):
            return [], reads
        message = f"this reads '{node.names[0]}', in which nothing has been written"
        return [Finding(Code.UNINITIALIZED, message, read, ((node, "allocated here"),))], reads

    def _comes_first(self, read: OpNode, write: OpNode, home: RegionNode) -> bool:
        """Whether the read, which is higher up in the text, runs for the first time before the write ever does."""
        around_read, around_write = ([*regions_between(op, home)] for op in (read, write))
        if any(region.labels[region.first_block is not region.entry :] for region in (home, *around_read)):
            return False
        if not {each.owner for each in around_read} & {each.owner for each in around_write}:
            return True
        # In a loop that they share, it must be reached on the first iteration.
        loops = [Loop(region.owner, self._scopes) for region in around_read if is_loop(region.owner)]
        is_steady = all(
            loop.counters
            and all(isinstance(bound, Constant) for each in loop.counters for bound in each.lower + each.upper)
            for loop in loops
            if loop.body not in around_write
        )
        return is_steady and len(loops) == len(around_read)


def _kind_of_use(op: OpNode, position: int) -> str | None:
    """An op that may pass the buffer on counts as a write. One that only takes its shape is nothing."""
    effects = effects_of(op)
    own = [each for each in effects or () if each.operand == position]
    if not own:
        return None if effects is not None and op.template.has_trait("ShapedDimOpInterface") else "write"
    is_maybe = own[0].kind == "read" and own[0].offsets is None  # A `linalg` op may take it only for its shape.
    return None if is_maybe else own[0].kind


class ConsumedHandles:
    def __init__(self, sema: Semantics) -> None:
        self._sema = sema

    def concerns(self, template: Template) -> bool:
        return (
            isinstance(template, OpTemplate) and bool(template.operands) and template.has_trait("TransformOpInterface")
        )

    def examine(self, node: Node) -> Verdict:
        from ...dialects.transform.consumption import consumed_operands  # Its dialect is loaded by now.

        assert isinstance(node, OpNode)
        op = view(node)
        consumed = consumed_operands(op)
        stale = (use for use, operand in zip(node.template.operands, op.operands) if operand in consumed)
        found = [each for use in stale if (value := value_of(node, use)) for each in self._later_uses(node, value)]
        return found, (*node.names, *op.reads.keys, *node.template.mentions)

    def _later_uses(self, consumer: OpNode, value: Value) -> Iterator[Finding]:
        for each in uses(self._sema, Entity(value.definer, value.name)):
            if each.use and each.use.number == value.number and surely_follows(each.node, consumer):
                message = f"the handle '{each.text}' is used after '{consumer.template.name}' has consumed it"
                yield Finding(Code.CONSUMED_HANDLE, message, each.node, ((consumer, "consumed here"),))
