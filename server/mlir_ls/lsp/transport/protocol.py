"""Where pygls's protocol falls short of the specification, or of the speed that we need."""

from __future__ import annotations

import logging
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest, JsonRpcRequestCancelled
from pygls.protocol import LanguageServerProtocol

_logger = logging.getLogger(__name__)
_SYNCHRONISATION = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class RequestFailed(JsonRpcException):
    """A refusal, with the reason for the user."""

    CODE = types.LSPErrorCodes.RequestFailed.value


# A refusal is an answer, which pygls would log as a crash.
logging.getLogger("pygls.protocol.json_rpc").addFilter(
    lambda record: not (record.exc_info and record.exc_info[0] is RequestFailed)
)


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        self.need_not_wait: Callable[[Any], bool] = lambda _: False
        """Of a request about a document that is held. If it says so, the request is handled at once."""
        self._held: dict[str, list[Any]] = {}
        super().__init__(*arguments)

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def hold(self, uri: str) -> None:
        """The messages about this document wait until it is released, or closed."""
        self._held.setdefault(uri, [])

    def offer_early(self, uri: str) -> None:
        """Answers those of its requests that need not wait. None does so behind an edit."""
        for data in [*takewhile(lambda each: "id" in each, self._held.get(uri, ()))]:
            self._offer(uri, data)

    def _offer(self, uri: str, request: Any) -> None:
        if self.need_not_wait(request):
            self._held[uri].remove(request)
            self._handle(request)

    def release(self, uri: str) -> None:
        for data in self._held.pop(uri, ()):
            self.receive(data)

    def receive(self, data: Any) -> None:
        match data if self._held else None:
            case {"method": types.TEXT_DOCUMENT_DID_CLOSE, "params": {"textDocument": {"uri": str(uri)}}}:
                self._close(uri, data)
            case {"params": {"textDocument": {"uri": str(uri)}} | {"item": {"uri": str(uri)}} | {"uri": str(uri)}} if (
                uri in self._held
            ):
                self._held[uri].append(data)
                if all("id" in each for each in self._held[uri]):
                    self._offer(uri, data)
            case {"method": types.SHUTDOWN | types.EXIT}:  # What was asked before them is answered first.
                next(iter(self._held.values())).append(data)
            case {"method": types.CANCEL_REQUEST, "params": {"id": int() | str() as request}} if self._drop(request):
                self._refuse(request, JsonRpcRequestCancelled())
            case _:
                self._handle(data)

    def send_notification(self, method: str, parameters: object) -> None:
        """With parameters that are JSON already."""
        self._send_data({"jsonrpc": "2.0", "method": method, "params": parameters})

    def _close(self, uri: str, closing: Any) -> None:
        """Nobody wants the answers about a closed file."""
        waiting = self._held.pop(uri, [])
        self._handle(closing)
        for data in waiting:
            if data.get("method") in (types.SHUTDOWN, types.EXIT):
                self.receive(data)
            elif "id" in data:
                self._refuse(data["id"], JsonRpcRequestCancelled())

    def _drop(self, request: int | str) -> bool:
        """Whether it was waiting."""
        for waiting in self._held.values():
            for data in waiting:
                if data.get("id") == request:
                    waiting.remove(data)
                    return True
        return False

    def _handle(self, data: Any) -> None:
        """Every request is answered, also one that cannot be served."""
        is_request = isinstance(data, dict) and "id" in data and "method" in data
        if is_request and self._shutdown:
            self._refuse(data["id"], JsonRpcInvalidRequest("the server is shutting down"))
            return
        try:
            self.handle_message(self.structure_message(data))
        except (JsonRpcException, AttributeError, TypeError):
            _logger.error("could not read a message: %.200r", data)
            if is_request:
                self._refuse(data["id"], JsonRpcInvalidParams())

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self._send_response(request, error=error.to_response_error())

    def _register_builtin_features(self) -> None:
        """pygls's own copy of each text is slow to edit and splits lines otherwise than LSP, so it keeps none."""
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _SYNCHRONISATION:
            del self.fm.builtin_features[method]

    def _send_response(self, msg_id: int | str, result: Any = None, error: types.ResponseError | None = None) -> None:
        """Replies that are JSON already skip pygls's converter, which would copy them item by item."""
        if isinstance(result, dict | list):
            self._result_types.pop(msg_id, None)
            self._send_data({"jsonrpc": "2.0", "id": msg_id, "result": result})
        else:
            super()._send_response(msg_id, result, error)
