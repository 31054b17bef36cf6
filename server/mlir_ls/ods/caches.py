"""Caches whose keys lead to definitions. They must not keep the old registry after an edit of a `.td` file."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def remembered(function: Function) -> Function:
    """Its latest results are kept until the definitions change.

    A definition must keep a type or an attribute in no other way: the pool of those would never let either go.
    """
    cached = lru_cache(maxsize=4096)(function)
    _clearers.append(cached.cache_clear)
    return cast(Function, cached)


def forget_all() -> None:
    for clear in _clearers:
        clear()
