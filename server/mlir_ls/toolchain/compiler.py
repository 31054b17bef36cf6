"""The user's own `*-opt`. Only the editor's settings name it, and no file has a say in how it is run."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..ods.releases import Release
from .programs import Invocation, Outcome, ProgramError, encoded

_DEFAULT_TIMEOUT = 10


@dataclass(frozen=True)
class Compiler:
    """Its methods are for jobs: cancelling one stops the compiler."""

    path: Path
    arguments: tuple[str, ...] = ()
    timeout: float = _DEFAULT_TIMEOUT

    @staticmethod
    def from_settings(settings: Mapping[str, object]) -> Compiler | None:
        """None if they name none."""
        name, arguments, timeout = map(settings.get, ("compiler", "compilerArguments", "compilerTimeout"))
        if name in (None, ""):
            return None
        arguments, timeout = arguments or [], _DEFAULT_TIMEOUT if timeout is None else timeout
        if not isinstance(name, str):
            raise ProgramError("mlir-ls.compiler must be a string: the path of a program such as mlir-opt")
        if not isinstance(arguments, list) or not all(isinstance(each, str) for each in arguments):
            raise ProgramError("mlir-ls.compilerArguments must be a list of strings")
        if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout > 0:
            raise ProgramError("mlir-ls.compilerTimeout must be a number of seconds above 0")
        path = Path(shutil.which(os.path.expanduser(name)) or os.path.expanduser(name))
        # A relative path would name a file of whichever checkout is open.
        if not path.is_absolute():
            raise ProgramError(f"mlir-ls.compiler must be an absolute path or a program on PATH, and '{name}' is not")
        return Compiler(path, tuple(arguments), timeout)

    def check(self, text: str) -> str:
        """What it reports on the text, whose parts are split at `// -----`."""
        status, _, log = outcome = self._run(encoded(text), "--split-input-file", "-o", os.devnull)
        if status != 0 and not (status == 1 and ": error: " in log):
            raise self.invocation().failure(outcome)
        return log

    def release(self) -> Release | None:
        """None if it does not say, or was built between two releases that we know."""
        with suppress(ProgramError):
            _, output, _ = self._run(b"", "--version")
            if found := re.search(rb"LLVM version (\d{1,4})\.(\d{1,4})", output):
                release = Release.of_version(int(found[1]))
                return release if release is Release.MAIN or int(found[2]) else None
        return None

    def to_text(self, bytecode: bytes) -> str:
        return (self._convert(bytecode, "--mlir-print-debuginfo")).decode(errors="replace")

    def to_bytecode(self, source: str | bytes) -> bytes:
        return self._convert(encoded(source) if isinstance(source, str) else source, "--emit-bytecode")

    def _convert(self, source: bytes, option: str) -> bytes:
        if (outcome := self._run(source, option)).status != 0:
            raise self.invocation().failure(outcome)
        return outcome.output

    def _run(self, source: bytes, *options: str) -> Outcome:
        fixed = ("--allow-unregistered-dialect", "--mlir-print-op-on-diagnostic=false")
        return self.invocation(*fixed, *options).run(source, self.timeout)

    def invocation(self, *arguments: str) -> Invocation:
        return Invocation(self.path, (*self.arguments, *arguments))
