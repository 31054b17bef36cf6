"""Our own requests that take long. Each is a job, which the client may cancel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from ...base.scheduler import Priority, Scheduler
from ...documents.document import Document
from ...toolchain.programs import ProgramError
from ..conversion import MlirFile
from ..transport.connection import Connection
from ..transport.protocol import RequestFailed
from .files import Files


class Requests:
    def __init__(self, connection: Connection, scheduler: Scheduler, files: Files) -> None:
        self._connection = connection
        self._scheduler = scheduler
        self._files = files

    def serve(self, method: str, handler: Callable[..., object], **types: type) -> None:
        """The handler takes `uri`, and those of the other parameters that are given."""

        async def answer(params: Any) -> object:
            fields: dict[str, object] = getattr(params, "_asdict", dict)()  # pygls makes a named tuple of an object.
            given = {name: fields.get(name) for name in ("uri", *types)}
            for name, kind in {"uri": str, **types}.items():
                if not isinstance(given[name], kind) and (given[name] is not None or name == "uri"):
                    raise JsonRpcInvalidParams(f"expected a '{name}'")
            work = partial(handler, **{name: value for name, value in given.items() if value is not None})
            try:
                return await self._scheduler.answer(work, Priority.SCREEN)
            except ProgramError as error:
                raise RequestFailed(str(error)) from None
            except OSError as error:
                raise RequestFailed(f"cannot use {error.filename}: {error.strerror}") from None

        self._connection.feature(method)(answer)

    def open_file(self, uri: str) -> MlirFile | None:
        """For a job."""
        self._files.wait_until_read(uri)
        file = self._files.open.get(uri)
        return file if file and isinstance(file.document, Document) and file.document.is_mlir else None

    def required_file(self, uri: str) -> MlirFile:
        if file := self.open_file(uri):
            return file
        raise RequestFailed("open an MLIR file first")
