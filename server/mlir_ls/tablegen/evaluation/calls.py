"""Builds expressions from functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any

from ..syntax.source import Token
from .values import Expression, Fault, Frame, Value


def deferred(expression: Expression) -> Callable[[Frame], Value]:
    return expression if callable(expression) else lambda _: expression


def call(function: Callable[..., Value], operands: list[Expression], token: Token | None) -> Expression:
    """Computed now if it can be. A fault waits until the value is needed, which it may never be."""
    if not any(map(callable, operands)):
        try:
            return function(*operands)
        except Fault:
            pass
    getters = list(map(deferred, operands))

    def run(frame: Frame) -> Value:
        try:
            return function(*[getter(frame) for getter in getters])
        except Fault as fault:
            fault.token = fault.token or token
            raise

    return run


def call_form(form: Callable[..., Value], operands: list[Any], token: Token) -> Expression:
    """The form gets the frame, and its operands as they are."""
    return call(lambda frame: form(frame, *operands), [lambda frame: frame], token)


@cache
def takes(function: Callable[..., Value], count: int) -> bool:
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    return True
