"""What each kind of hook may return. A plug-in's wrong answer raises here, not later in code that trusts it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any, TypeVar

from ..syntax.problems import Problem

T = TypeVar("T")


def anything(answer: T) -> T:
    return answer


def text(answer: object) -> str:
    return _require(answer, str)


def problems(answer: Iterable[object] | None) -> list[Problem]:
    return _first(answer, Problem)


def messages(answer: Iterable[object] | None) -> list[str]:
    return _first([answer] if isinstance(answer, str) else answer, str)


def parameter(answer: Hashable) -> Hashable:
    hash(answer)  # Types and attributes are interned by their parameters.
    return answer


def parameters(answer: object) -> dict[str, Any]:
    return {name: parameter(value) for name, value in _require(answer, dict).items()}


def _first(answer: Iterable[object] | None, kind: type[T]) -> list[T]:
    """A generator's code runs here. Only its first item is ever shown, and the rest may rely on there being none."""
    return [_require(item, kind) for item in islice(answer or (), 1)]


def _require(answer: object, kind: type[T]) -> T:
    if not isinstance(answer, kind):
        raise TypeError(f"expected a {kind.__name__}, but it gave {answer!r}")
    return answer
