"""What each kind of hook may return. A plug-in's wrong answer raises here, not later in code that trusts it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import chain, islice
from typing import Any, TypeVar

from ..ir.base import Attribute, Type
from ..syntax.parsing.op_parser import OpParser
from ..syntax.tree.problems import Problem

T = TypeVar("T")


def anything(answer: T, *_: object) -> T:
    return answer


def parts(_answer: object, op: OpParser, *_: object) -> None:
    """A hook that reads an op answers with what it leaves in the parser."""
    uses = (use for group in op.operand_groups.values() for use in group)
    for type in chain(*op.group_types.values(), (use.type for use in uses)):
        _require(type, Type)
    for attribute in op.attributes.values():
        _require(attribute, Attribute)


def text(answer: object, *_: object) -> str:
    return _require(answer, str)


def problems(answer: Iterable[object] | None, *_: object) -> list[Problem]:
    return _first(answer, Problem)


def messages(answer: Iterable[object] | None, *_: object) -> list[str]:
    return _first([answer] if isinstance(answer, str) else answer, str)


def parameter(answer: Hashable, *_: object) -> Hashable:
    hash(answer)  # Types and attributes are interned by their parameters.
    return answer


def parameters(answer: object, *_: object) -> dict[str, Any]:
    return {name: parameter(value) for name, value in _require(answer, dict).items()}


def _first(answer: Iterable[object] | None, kind: type[T]) -> list[T]:
    """A generator's code runs here. Only its first item is ever shown, and the rest may rely on there being none."""
    return [_require(item, kind) for item in islice(answer or (), 1)]


def _require(answer: object, kind: type[T]) -> T:
    if not isinstance(answer, kind):
        raise TypeError(f"expected an instance of {kind.__name__}, but it gave {answer!r}")
    return answer
