"""The attributes that the dialect lets any op carry."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...api import UNIT, Op, Problems, StringAttr, SymbolRefAttr, Undecided, attribute_invariant
from ..shared.ops import reached_from
from .bodies import nested_ops
from .consumption import CONSUMED, READONLY

LIBRARY, _TAG = "transform.with_named_sequence", "transform.target_tag"
_FLAGS = (CONSUMED, READONLY, "transform.silence_tracking_failures")


@attribute_invariant("transform.*")
def is_a_tag_or_a_flag(op: Op) -> Problems:
    for name, value in op.attributes.items():
        if name == _TAG and not isinstance(value, StringAttr):
            yield op.plain_error(f'"{name}" attribute must be a string')
        if name in _FLAGS and value is not UNIT:
            yield op.plain_error(f'"{name}" must be a unit attribute')
        if name.startswith("transform.") and name not in (LIBRARY, _TAG, *_FLAGS):
            yield op.plain_error(f'unknown attribute: "{name}"')


@attribute_invariant(LIBRARY)
def has_no_recursion(op: Op) -> Problems:
    if not op.has_trait("SymbolTable"):
        yield op.plain_error(f'"{LIBRARY}" attribute can only be attached to operations with symbol tables')
    includes = {each: list(_included(each)) for each in op.region().ops if each.is_a("transform.named_sequence")}
    for sequence in includes:
        reached = reached_from(sequence, includes)
        cycle = [each for each in reached if sequence in reached_from(each, includes)] if sequence in reached else []
        if cycle:
            # The compiler names the member that its search reaches last.
            last = next((each for each in reversed(cycle) if each != sequence), sequence)
            yield last.plain_error("recursion not allowed in named sequences")


def _included(sequence: Op) -> Iterator[Op]:
    for op in nested_ops(sequence):
        with suppress(Undecided):
            if op.is_a("transform.include") and (callee := op.lookup(op.attribute("target", SymbolRefAttr))):
                yield callee
