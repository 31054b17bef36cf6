"""Requests about one document. A handler is only marked here; the server collects the marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from ..documents.document import Document
from .conversion import OpenFile, local_path

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Later(NamedTuple):
    """A handler's answer that takes a search of the project, and so is worked out by a job."""

    work: Callable[[Editor], object]


class Editor(NamedTuple):
    """What such work may ask of the rest of the server."""

    files: Sequence[OpenFile[Any]]
    warn: Callable[[str], None]

    @property
    def texts(self) -> dict[Path, list[str]]:
        return {path.resolve(): each.document.lines for each in self.files if (path := local_path(each.uri))}

    def uri_of(self, path: Path) -> str:
        """An open file may have been reached through a link."""
        uris = (each.uri for each in self.files if (own := local_path(each.uri)) and own.resolve() == path)
        return next(uris, path.as_uri())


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
