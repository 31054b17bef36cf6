"""The table of requests about one document. Each module in `handlers` adds its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from ..workspace.document import Document

Handler = TypeVar("Handler", bound=Callable[..., Any])

handlers: dict[str, dict[type, Callable[..., Any]]] = defaultdict(dict)
"""By method, and then by the class of document."""
options: dict[str, object] = {}


def handles(method: str, method_options: object = None, kind: type = Document) -> Callable[[Handler], Handler]:
    """`(file: OpenFile, params)` answers this request for documents of a kind. For any other, the answer is null.

    Of several handlers for one request, the first that finds something answers.
    """

    def register(handler: Handler) -> Handler:
        earlier = handlers[method].get(kind)
        handlers[method][kind] = (lambda *request: earlier(*request) or handler(*request)) if earlier else handler
        if method_options is not None:
            options[method] = method_options
        return handler

    return register
