"""Rules that several ops have for what their regions hold and yield."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from ...api import Op, Problem, Problems, Type, Undecided


def nested_ops(op: Op) -> Iterator[Op]:
    """As `op.walk()`, but passing over what cannot be looked into, such as the regions of a project's own ops."""
    with suppress(Undecided):
        for region in op.regions:
            for child in region.ops:
                yield child
                yield from nested_ops(child)


def verify_children(op: Op, children: Iterable[Op], interface: str, noun: str = "expected children ops") -> Problems:
    for child in children:
        with suppress(Undecided):
            if not child.has_trait(interface):
                yield op.error(f"{noun} to implement {interface}", note=(child, "op without interface"))


def verify_yield(terminator: Op, results: Sequence[Type], report: Callable[[str], Problem]) -> Problems:
    if len(terminator.operand_types) != len(results):
        yield report("expected terminator to have as many operands as the parent op has results")
    for position, (found, wanted) in enumerate(zip(terminator.operand_types, results)):
        if found != wanted:
            message = f"the type of the terminator operand #{position} must match the type of the corresponding"
            yield report(f"{message} parent op result ('{found}' vs '{wanted}')")
