"""The accesses on which one depends, and those that depend on it, anywhere in its function."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...ir.base import Undecided
from ...sema import OpNode, Semantics
from ..affine.scope import Scopes
from .buffers import users_of
from .dependences import Dependence, Pair
from .touches import touches_of

_MOST_ACCESSES = 60


def dependences_of(sema: Semantics, op: OpNode) -> Iterator[Dependence]:
    """With the nearest accesses to its buffer. For each that it meets, that of the innermost loop to carry one."""
    scopes = Scopes()
    for own in touches_of(op, scopes):
        with suppress(Undecided):
            root = own.origin.value
            users = sorted({each for each, _ in users_of(sema, root)[0]}, key=lambda each: abs(each.line - op.line))
            others = [each for user in users[:_MOST_ACCESSES] for each in touches_of(user, scopes)]
            for other in sorted(others, key=lambda each: each.op.position):
                if other.origin.key != own.origin.key or not (own.is_write or other.is_write):
                    continue
                for source, target in [(other, own), (own, other)][: 1 if other.op is op else 2]:
                    pair = Pair(source, target, root.definer.block.region, is_one_run=True)
                    yield from [*filter(None, pair.dependences())][-1:]
