"""Requests about one document. A handler is only marked here; the server collects the marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from ..documents.document import Document

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Route(NamedTuple):
    method: str
    options: object
    kind: type
    handler: Callable[..., Any]


def handles(method: str, options: object = None, kind: type = Document) -> Callable[[Handler], Handler]:
    """`(file: OpenFile, params)` answers this request for documents of a kind. For any other, the answer is null.

    Of several handlers for one request, the first that finds something answers.
    """

    def mark(handler: Handler) -> Handler:
        vars(handler).setdefault("routes", []).append(Route(method, options, kind, handler))
        return handler

    return mark


def routes_in(module: ModuleType) -> Iterator[Route]:
    for member in vars(module).values():
        yield from getattr(member, "routes", ())
