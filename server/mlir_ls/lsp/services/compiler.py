"""The user's own compiler: its run on each save, and the two bytecode requests."""

from __future__ import annotations

import base64
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.uris import to_fs_path

from ...base.diagnostics import Diagnostic
from ...base.scheduler import Priority, Scheduler, Slots
from ...base.size import within_limit
from ...documents.document import Document
from ...ide.diagnostics.encoding import bytecode_error, is_bytecode
from ...toolchain.compiler import Compiler
from ...toolchain.programs import ProgramError
from ..conversion import Json, MlirFile
from ..transport.connection import Connection
from ..transport.protocol import RequestFailed
from .editor_settings import EditorSettings
from .files import Files
from .publishing import Publisher

if TYPE_CHECKING:
    from ...ide.diagnostics.compiler_errors import CompilerReport

_SET_COMPILER = "set mlir-ls.compiler to your mlir-opt to convert it"
_NO_COMPILER = "MLIR bytecode is converted by your own compiler: set mlir-ls.compiler to the path of your mlir-opt"
_MOST_AT_ONCE = 2
"""Saving all files must not take the whole machine."""


class _Result(NamedTuple):
    version: int
    errors: list[CompilerReport]


class CompilerRuns:
    def __init__(
        self, connection: Connection, scheduler: Scheduler, settings: EditorSettings, files: Files, publisher: Publisher
    ) -> None:
        self.compiler: Compiler | None = None
        self._connection = connection
        self._scheduler = scheduler
        self._files = files
        self._publisher = publisher
        self._slots = Slots(_MOST_AT_ONCE)
        self._results: WeakKeyDictionary[MlirFile, _Result] = WeakKeyDictionary()
        self._last_complaint = ""
        settings.on_changed.append(self._configure)
        publisher.amenders.append(self._amend)
        connection.listen(types.TEXT_DOCUMENT_DID_SAVE, self._did_save)
        connection.feature("mlir/convertFromBytecode")(self._request(self._from_bytecode))
        connection.feature("mlir/convertToBytecode")(self._request(self._to_bytecode))

    def _configure(self, settings: Json) -> None:
        before = self.compiler
        try:
            self.compiler = Compiler.from_settings(settings)
        except ProgramError as error:
            self.compiler = None
            self._complain(error)
        if self.compiler != before:
            self._results.clear()
            for file in self._files.open.values():
                self._scheduler.cancel(file.uri, "compile")
                self._publisher.publish_soon(file)

    def _did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        file = self._text_file(params.text_document.uri)
        if self.compiler and file and len(file.document.checked_fragments) == len(file.document.fragments):
            self._scheduler.start(
                partial(self._check, self.compiler, file, file.version), Priority.SCREEN, file.uri, "compile"
            )

    def _amend(self, file: MlirFile, ours: list[Diagnostic]) -> list[Diagnostic]:
        """The compiler's errors last until the next edit, which may have put them right."""
        if is_bytecode(file.document.lines[0]):
            return [bytecode_error("convert it with your compiler" if self.compiler else _SET_COMPILER)]
        result = self._results.get(file)
        if result is None or result.version != file.version:
            return ours
        from ...ide.diagnostics.compiler_errors import merged

        return merged(ours, result.errors)

    def _check(self, compiler: Compiler, file: MlirFile, version: int) -> None:
        from ...ide.diagnostics.compiler_errors import compiler_input, read_errors

        try:
            with self._slots.taking():
                log = compiler.check(compiler_input(file.document)) if file.version == version else ""
            self._last_complaint = ""
        except ProgramError as error:
            log = ""
            self._complain(error)
        self.show(file, version, partial(read_errors, log))

    def show(self, file: MlirFile, version: int, read: Callable[[Document], list[CompilerReport]]) -> None:
        """For a job: what some program has said of that version of the file."""
        self._files.wait_until_read(file.uri)
        if file.version == version:
            self._results[file] = _Result(version, read(file.document))
            self._publisher.publish_soon(file)

    def _from_bytecode(self, compiler: Compiler, uri: str) -> str:
        return compiler.to_text(_read(uri))

    def _to_bytecode(self, compiler: Compiler, uri: str) -> str:
        file = self._text_file(uri)
        return base64.b64encode(compiler.to_bytecode("\n".join(file.document.lines) if file else _read(uri))).decode()

    def _request(self, convert: Callable[[Compiler, str], str]) -> Callable[[Any], Awaitable[Json]]:
        async def answer(params: Any) -> Json:
            if not isinstance(uri := getattr(params, "uri", None), str):
                raise JsonRpcInvalidParams("expected a 'uri'")
            if self.compiler is None:
                raise RequestFailed(_NO_COMPILER)
            try:
                return {"output": await self._scheduler.answer(partial(convert, self.compiler, uri))}
            except ProgramError as error:
                raise RequestFailed(str(error)) from None

        return answer

    def _text_file(self, uri: str) -> MlirFile | None:
        file = self._files.open.get(uri)
        is_ir = file and isinstance(file.document, Document) and file.document.is_mlir
        return file if file and is_ir and not is_bytecode(file.document.lines[0]) else None

    def _complain(self, error: ProgramError) -> None:
        """Once, however many saves meet the same fault."""
        if str(error) != self._last_complaint:
            self._last_complaint = str(error)
            self._connection.warn(str(error))


def _read(uri: str) -> bytes:
    # LLVM's extension shows bytecode under a scheme of its own, with the file's path.
    path = to_fs_path(f"file:{uri.partition(':')[2]}") or uri
    try:
        return within_limit(path).read_bytes()
    except OSError as error:
        raise ProgramError(f"cannot read {path}: {error.strerror}") from None
