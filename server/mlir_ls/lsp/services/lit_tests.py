"""Runs a lit test, shows what its compiler prints, and updates its checks."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ...base.file_types import MLIR_SUFFIXES
from ...base.jobs import give_way
from ...project.installations import text_of
from ...project.walk import Walk
from ...toolchain.lit_tools import find_filecheck, find_lit
from ...toolchain.programs import Invocation, encoded
from ..conversion import Json, MlirFile, local_path
from ..transport.protocol import RequestFailed
from .compiler import CompilerRuns
from .consent import Consent
from .projects import Projects
from .requests import Requests

_SEARCHED = 20_000
"""Bytes at the start of a file, for a `RUN:` line."""
_LONGEST_RUN = 600
"""In seconds. The user can cancel it before that."""


class LitTests:
    def __init__(self, requests: Requests, consent: Consent, compilers: CompilerRuns, projects: Projects) -> None:
        self._requests = requests
        self._consent = consent
        self._compilers = compilers
        self._projects = projects
        requests.serve("mlir-ls/tests", self._tests)
        requests.serve("mlir-ls/runTest", self._run)
        requests.serve("mlir-ls/testOutput", self._output, line=int)
        requests.serve("mlir-ls/updateChecks", self._update, line=int)

    def _tests(self, uri: str) -> list[str]:
        """In a folder."""
        folder, found = _path(uri), []
        for file in Walk(folder, self._projects.workspace.nearest_project(folder).settings, MLIR_SUFFIXES).files:
            give_way()
            with open(file, "rb") as stream:
                found += [file.as_uri()] * (b"RUN:" in stream.read(_SEARCHED))
        return found

    def _run(self, uri: str) -> Json:
        """As it is saved."""
        from ...ide.running.lit_results import failures

        path, file = _path(uri), self._requests.open_file(uri)
        version, project = file.version if file else 0, self._projects.of(path)
        lit = Invocation(find_lit(project.program_folders), ["--verbose"])
        outcome = self._consent.agreed(lit, str(path)).run(b"", _LONGEST_RUN)
        output = outcome.output.decode(errors="replace") + outcome.log
        marks = []
        if file and encoded("\n".join(file.document.lines)).split() == encoded(text_of(path)).split():
            self._compilers.show(file, version, partial(failures, output))
            marks = [file.diagnostic(each) for each in failures(output, file.document)]
        return {"hasPassed": outcome.status == 0, "output": output, "failures": marks}

    def _output(self, uri: str, line: int = 0) -> Json:
        """Of the first `RUN:` line's compiler, for one section."""
        from ...ide.running.passes import pass_flags, source_for, with_paths

        file = self._requests.required_file(uri)
        command = next((each for each in file.document.script.commands if each.is_opt and each.reads_the_test), None)
        if command is None:
            raise RequestFailed("no RUN line gives this file to a compiler")
        source = encoded(source_for(file.document, min(line, len(file.document.lines) - 1), "section"))
        flags = with_paths(pass_flags(command), file.document.path)
        outcome = self._resolve(file, command.program, flags).run(source, _LONGEST_RUN)
        messages = "".join(f"// {each}\n" for each in outcome.log.splitlines())
        return {"text": messages + outcome.output.decode(errors="replace")}

    def _update(self, uri: str, line: int | None = None) -> Json:
        from ...documents.document import Document
        from ...ide.running.update_checks import Updater

        file = self._requests.required_file(uri)
        version, document = file.version, file.document
        copy = Document(document.newline.join(document.lines), document.context, document.path)
        edits = Updater(copy, partial(self._resolve, file), _LONGEST_RUN).edits(line)
        if self._requests.required_file(uri).version != version:
            raise RequestFailed("the file was edited meanwhile, so its checks were left as they are")
        return {"edit": file.workspace_edit(edits), "count": len(edits)}

    def _resolve(self, file: MlirFile, name: str, arguments: list[str]) -> Invocation:
        compiler = self._compilers.compiler
        if name != "FileCheck":
            return self._consent.compiler(file, compiler, name, arguments)
        return Invocation(find_filecheck(compiler.path if compiler else self._consent.last_program), arguments)


def _path(uri: str) -> Path:
    if path := local_path(uri):
        return path
    raise RequestFailed("save the test as a file first")
