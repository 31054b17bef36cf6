"""Questions that many dialects ask of an op and of those around it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from ...api import ArrayAttr, Op, Value, expect

T = TypeVar("T")


def has_parent(op: Op, *names: str) -> bool:
    parent = op.parent
    return parent is not None and parent.is_a(*names)


def is_defined_by(value: Value, *names: str) -> bool:
    source = value.defining_op
    return source is not None and source.is_a(*names)


def elements_of(op: Op, name: str, kind: Callable[..., T]) -> list[T]:
    """Those of an array attribute, which are all of one class."""
    return [expect(element, kind) for element in op.attribute(name, ArrayAttr).elements]


def optional_elements_of(op: Op, name: str, kind: Callable[..., T]) -> list[T]:
    return elements_of(op, name, kind) if op.has(name) else []


def reached_from(start: T, edges: Mapping[T, Sequence[T]]) -> list[T]:
    """All that one edge or more lead to, depth first."""
    reached: dict[T, None] = {}
    pending = [*reversed(edges.get(start, ()))]
    while pending:
        if (node := pending.pop()) not in reached:
            reached[node] = None
            pending += reversed(edges.get(node, ()))
    return list(reached)
