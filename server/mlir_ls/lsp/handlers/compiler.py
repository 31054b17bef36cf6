"""The user's own compiler: its settings, its run on each save, and the two bytecode requests."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.uris import to_fs_path

from ...ide.diagnostics import Diagnostic
from ...ide.encoding import bytecode_error, is_bytecode
from ...text.size import within_limit
from ...workspace.compiler import Compiler, CompilerError
from ...workspace.document import Document
from ..conversion import Json, MlirFile, RequestFailed, warning

if TYPE_CHECKING:
    from ..server import Server

_SECTION = "mlir-ls"
_SET_COMPILER = "set mlir-ls.compiler to your mlir-opt to convert it"
_NO_COMPILER = "MLIR bytecode is converted by your own compiler: set mlir-ls.compiler to the path of your mlir-opt"


def register(server: Server) -> None:
    runner = _Runner(server)
    server.listen(types.INITIALIZE, lambda params: runner.configure(_section(params.initialization_options, True)))
    server.listen(types.WORKSPACE_DID_CHANGE_CONFIGURATION, lambda params: runner.configure(_section(params.settings)))
    server.listen(types.TEXT_DOCUMENT_DID_SAVE, lambda params: runner.start(params.text_document.uri))
    server.listen(types.TEXT_DOCUMENT_DID_CLOSE, lambda params: runner.stop(params.text_document.uri))
    server.amenders.append(runner.amend)
    server.feature("mlir/convertFromBytecode")(_request(runner, runner.from_bytecode))
    server.feature("mlir/convertToBytecode")(_request(runner, runner.to_bytecode))


class _Result(NamedTuple):
    version: int
    errors: list[Diagnostic]


class _Runner:
    def __init__(self, server: Server) -> None:
        self.compiler: Compiler | None = None
        self._server = server
        self._runs: dict[str, asyncio.Task[None]] = {}
        self._results: WeakKeyDictionary[MlirFile, _Result] = WeakKeyDictionary()
        self._last_complaint = ""

    def configure(self, settings: Json | None) -> None:
        if settings is None:
            return
        before = self.compiler
        try:
            self.compiler = Compiler.from_settings(settings)
        except CompilerError as error:
            self.compiler = None
            self._complain(error)
        if self.compiler != before:
            self._results.clear()
            for file in self._server.files.values():
                self.stop(file.uri)
                self._server.publish(file)

    def start(self, uri: str) -> None:
        self.stop(uri)
        if self.compiler and (file := self._text_file(uri)):
            from ...ide.compiler_errors import compiler_input

            run = self._check(self.compiler, file, file.version, compiler_input(file.document))
            self._runs[uri] = asyncio.create_task(run)

    def stop(self, uri: str) -> None:
        if run := self._runs.pop(uri, None):
            run.cancel()

    def amend(self, file: MlirFile, ours: list[Diagnostic]) -> list[Diagnostic]:
        """The compiler's errors last until the next edit, which may have put them right."""
        if is_bytecode(file.document.lines[0]):
            return [bytecode_error("convert it with your compiler" if self.compiler else _SET_COMPILER)]
        result = self._results.get(file)
        if result is None or result.version != file.version:
            return ours
        from ...ide.compiler_errors import merged

        return merged(ours, result.errors)

    async def from_bytecode(self, compiler: Compiler, uri: str) -> str:
        return await compiler.to_text(_read(uri))

    async def to_bytecode(self, compiler: Compiler, uri: str) -> str:
        file = self._text_file(uri)
        bytecode = await compiler.to_bytecode("\n".join(file.document.lines) if file else _read(uri))
        return base64.b64encode(bytecode).decode()

    async def _check(self, compiler: Compiler, file: MlirFile, version: int, text: str) -> None:
        from ...ide.compiler_errors import read_errors

        try:
            log = await compiler.check(text)
            self._last_complaint = ""
        except CompilerError as error:
            log = ""
            self._complain(error)
        if file.version == version and self._server.files.get(file.uri) is file:
            self._results[file] = _Result(version, read_errors(log, file.document))
            self._server.publish(file)

    def _text_file(self, uri: str) -> MlirFile | None:
        file = self._server.files.get(uri)
        is_text = file and isinstance(file.document, Document) and not is_bytecode(file.document.lines[0])
        return file if is_text else None

    def _complain(self, error: CompilerError) -> None:
        """Once, however many saves meet the same fault."""
        if str(error) != self._last_complaint:
            self._last_complaint = str(error)
            self._server.window_show_message(warning(str(error)))


def _section(settings: object, may_be_bare: bool = False) -> Json | None:
    """None if these settings are not about us."""
    section = settings.get(_SECTION, settings if may_be_bare else None) if isinstance(settings, dict) else None
    return section if isinstance(section, dict) else {} if section == [] else None  # Lua's empty table is a list.


def _request(runner: _Runner, convert: Callable[[Compiler, str], Awaitable[str]]) -> Callable[[Any], Awaitable[Json]]:
    async def answer(params: Any) -> Json:
        if not isinstance(uri := getattr(params, "uri", None), str):
            raise JsonRpcInvalidParams("expected a 'uri'")
        try:
            if runner.compiler is None:
                raise CompilerError(_NO_COMPILER)
            return {"output": await convert(runner.compiler, uri)}
        except CompilerError as error:
            raise RequestFailed(str(error)) from None

    return answer


def _read(uri: str) -> bytes:
    # LLVM's extension shows bytecode under a scheme of its own, with the file's path.
    path = to_fs_path(f"file:{uri.partition(':')[2]}") or uri
    try:
        return within_limit(path).read_bytes()
    except OSError as error:
        raise CompilerError(f"cannot read {path}: {error.strerror}") from None
