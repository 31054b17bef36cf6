"""What hover says of a loop, and of an access to memory, as paragraphs of Markdown."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ...analysis.affine.applications import is_loop
from ...analysis.affine.intervals import Interval
from ...analysis.affine.questions import Extent
from ...analysis.affine.scope import Scopes
from ...analysis.memory.buffers import Origin
from ...analysis.memory.dependences import Dependence
from ...analysis.memory.loops import Loop
from ...analysis.memory.related import dependences_of
from ...analysis.memory.verdicts import Verdict, verdict_on
from ...documents.document import Document
from ...ir.base import Undecided, joined
from ...sema import Node, OpNode, Semantics
from .markdown import code
from .sizes import bytes_of, in_bytes

_MOST_LISTED = 8


def explain_memory(document: Document, sema: Semantics, op: OpNode) -> Iterator[str]:
    explainer = _Explainer(document, sema)
    with suppress(Undecided):
        yield from explainer.loop(Loop(op, Scopes())) if is_loop(op) and op.bodies else explainer.access(op)


class _Explainer:
    def __init__(self, document: Document, sema: Semantics) -> None:
        self._uri = document.path and document.path.absolute().as_uri()
        self._sema = sema

    def loop(self, loop: Loop) -> Iterator[str]:
        verdict = verdict_on(loop)
        yield " ".join(filter(None, [_trips(loop), self._verdict(loop, verdict)]))
        with suppress(Undecided):
            if (depth := sum(len(each.counters) for each in loop.band)) > 1:
                yield self._reordering(depth, loop.against_reordering())
        sizes = [
            f"{in_bytes(size)} of {code(_name(touch.origin))}"
            for touch, count in islice(loop.footprints(), _MOST_LISTED)
            if (size := bytes_of(touch.element, count)) is not None
        ]
        if sizes:
            is_nested = len(loop.scope.loops) > len(loop.counters)
            yield f"{'Its first run touches' if is_nested else 'It touches'} {joined(sizes)}."
        if verdict.kind != "unknown" and not loop.runs_once_at_most and (apart := loop.taken_apart):
            yield f"This takes {joined(code(_name(each)) for each in apart[:_MOST_LISTED])} not to alias."

    def _verdict(self, loop: Loop, verdict: Verdict) -> str:
        if verdict.kind == "parallel":
            return "It is **parallel**."
        if verdict.kind == "unknown":
            if verdict.obstacle is loop.op:
                return "Its step is not a known constant, so its dependences are unknown."
            cause = f"{self._link(verdict.obstacle)} is in the way" if verdict.obstacle else "it is too much work"
            return f"Its dependences are unknown: {cause}."
        if carried := verdict.carried:
            if carried.combiner is None:
                return f"It is **sequential**: each iteration hands {code(carried.name)} to the next."
            reduction = f"a reduction of {code(carried.name)} by {self._link(carried.combiner)}"
            return f"It is **sequential**: it carries {reduction}."
        assert verdict.dependence
        reduction = f"a reduction by {self._link(verdict.combiner)}, a " if verdict.combiner else "a "
        return f"It is **sequential**: it carries {reduction}{self._dependence(verdict.dependence)}."

    def _reordering(self, depth: int, against: Dependence | None) -> str:
        if against is None:
            return f"The {depth} loops of this nest may be interchanged and tiled."
        verb = "be interchanged or tiled" if depth == 2 else "be tiled, nor interchanged at will"
        return f"The {depth} loops of this nest may not {verb}, because of the {_distance(against.distance[:depth])}."

    def _dependence(self, dependence: Dependence) -> str:
        source, target = dependence.source, dependence.target
        accesses = f"from {self._link(source.op)} to {self._link(target.op)}"
        return f"{dependence.kind} of {code(_name(source.origin))} {accesses}, with {_distance(dependence.distance)}"

    def access(self, op: OpNode) -> Iterator[str]:
        found = [*dependences_of(self._sema, op)]
        for title, own, other in (("It depends on", 1, 0), ("These depend on it", 0, 1)):
            lines = [
                f"- {self._link(touches[other].op)}: {'perhaps ' * bool(each.obstacle)}{each.kind}"
                + f", with {_distance(each.distance)}" * bool(each.distance)
                for each in found
                if (touches := (each.source, each.target))[own].op is op
            ]
            more = [f"- and {len(lines) - _MOST_LISTED} more"] * (len(lines) > _MOST_LISTED)
            yield from ["\n".join([f"{title}:", *lines[:_MOST_LISTED], *more])] * bool(lines)

    def _link(self, node: Node) -> str:
        line, column = self._sema.position_of(node)
        name = node.template.name if isinstance(node, OpNode) else node.names[0]
        text = f"{code(name) if name else 'the text'} on line {line + 1}"
        return f"[{text}](<{self._uri}#L{line + 1},{column + 1}>)" if self._uri else text


def _name(origin: Origin) -> str:
    return f"@{origin.symbol}" if origin.symbol else str(origin.value)


def _trips(loop: Loop) -> str:
    if None in loop.trips:
        return "It is never reached."
    counts = [_count(each) for each in loop.trips if each]
    return f"Trip count: {' by '.join(counts)}." if counts else ""


def _count(trips: Extent) -> str:
    low, high = trips.interval
    if math.isinf(high):
        return f"at least {low}" if low > 0 else "unknown"
    return str(low) if low == high else f"{low} to {high}" if trips.is_exact else f"at most {high}"


def _distance(distance: tuple[Interval, ...]) -> str:
    """Where it varies, the directions: `<` for a later iteration, `>` for an earlier one, and `*` for either."""
    if all(low == high for low, high in distance):
        numbers = joined(int(each.low) for each in distance)
        return f"distance ({numbers})" if len(distance) > 1 else f"distance {numbers}"
    signs = ("<" * (high > 0) + ">" * (low < 0) + "=" * (low <= 0 <= high) for low, high in distance)
    return f"direction {code('(' + joined('*' if each.startswith('<>') else each for each in signs) + ')')}"
