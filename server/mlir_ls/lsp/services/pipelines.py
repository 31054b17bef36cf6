"""Runs the user's compiler on a text as it is in the editor, with the result as a log."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast, get_args

from ...toolchain.programs import encoded
from ..conversion import Json, local_path
from ..transport.protocol import RequestFailed
from .compiler import CompilerRuns
from .consent import Consent
from .progress import Progress
from .requests import Requests

_PRINTING = (
    "--mlir-print-ir-after-all",
    "--mlir-disable-threading",
    "--split-input-file",
    "--allow-unregistered-dialect",
)


class Pipelines:
    def __init__(self, requests: Requests, progress: Progress, consent: Consent, compilers: CompilerRuns) -> None:
        self._requests = requests
        self._progress = progress
        self._consent = consent
        self._compilers = compilers
        self._folders: dict[str, Path] = {}
        requests.serve("mlir-ls/pipelines", self._offers, line=int)
        requests.serve("mlir-ls/runPasses", self._run, line=int, scope=str, flags=str, program=str)

    def _offers(self, uri: str, line: int = 0) -> Json:
        from ...ide.running.passes import function_at, suggestions

        file = self._requests.required_file(uri)
        document = file.document
        function = function_at(document, min(line, len(document.lines) - 1))
        scopes = {"file": "The whole file"} if not document.is_log else {}
        scopes |= {"section": "This section"} if len(document.fragments) > 1 or document.is_log else {}
        if function and function.template.symbol and len(function.block.region.items) > 1:
            scopes["function"] = f"The function {function.template.symbol}"
        return {
            "scopes": [{"scope": scope, "label": label} for scope, label in scopes.items()],
            "suggestions": [each._asdict() for each in suggestions(document)],
            "passes": [f"--{flag}" for flag in sorted(document.context.passes)],
        }

    def _run(self, uri: str, line: int = 0, scope: str = "file", flags: str = "", program: str = "") -> Json:
        from ...ide.diagnostics.compiler_errors import read_errors
        from ...ide.running.passes import Scope, flags_of, source_for, with_paths, write_log

        file = self._requests.required_file(uri)
        path = local_path(uri)
        try:
            arguments = with_paths(flags_of(flags), path)
        except ValueError as error:
            raise RequestFailed(f"cannot read the pipeline: {error}") from None
        given = {each.lstrip("-").partition("=")[0] for each in arguments}
        arguments += [flag for flag in _PRINTING if flag[2:] not in given]
        invocation = self._consent.compiler(file, self._compilers.compiler, program, arguments)
        self._requests.required_file(uri)
        version, line = file.version, min(line, len(file.document.lines) - 1)
        source = encoded(source_for(file.document, line, cast(Scope, scope if scope in get_args(Scope) else "file")))
        log = self._folder(uri) / f"{path.stem if path else 'untitled'}.log"
        with self._progress.of(f"Running {invocation.program.name}"):
            messages = write_log(invocation, source, log, str(path or ""))
        self._compilers.show(file, version, partial(read_errors, messages))
        return {"uri": log.as_uri(), "command": str(invocation), "hasFailed": ": error: " in messages}

    def _folder(self, uri: str) -> Path:
        """Each source has its own log, which its next run replaces."""
        folder = self._folders.setdefault(uri, Path(self._scratch.name, str(len(self._folders))))
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @cached_property
    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="mlir-ls-", ignore_cleanup_errors=True)
