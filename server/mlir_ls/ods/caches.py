"""A context's caches. Their keys or results lead to definitions, so they are emptied when those change."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
T = TypeVar("T")


class Caches(dict[Callable[..., Any], Callable[..., Any]]):
    """For each function, the same with its latest results kept."""

    def __missing__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        cached = self[function] = lru_cache(maxsize=4096)(function)
        return cached


def per_context(function: Function) -> Function:
    """Keeps its results in the `caches` of its first argument: a context, or a part of one.

    A definition must keep a type or an attribute in no other way: the pool of those would never let either go.
    """

    @wraps(function)
    def cached(owner: Any, *arguments: object) -> Any:
        return owner.caches[function](owner, *arguments)

    return cast(Function, cached)
