"""The user's own `*-opt`. Only the editor's settings name it, and no file has a say in how it is run."""

from __future__ import annotations

import asyncio
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryFile

from ..base.scheduler import wait
from ..ods.releases import Release
from .processes import stop

_DEFAULT_TIMEOUT = 10
_LONGEST_LOG = 1 << 20
_LONGEST_REASON = 300


class CompilerError(Exception):
    """Its message is for the user."""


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
            raise CompilerError("mlir-ls.compiler must be a string: the path of a program such as mlir-opt")
        if not isinstance(arguments, list) or not all(isinstance(each, str) for each in arguments):
            raise CompilerError("mlir-ls.compilerArguments must be a list of strings")
        if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout > 0:
            raise CompilerError("mlir-ls.compilerTimeout must be a number of seconds above 0")
        path = Path(shutil.which(os.path.expanduser(name)) or os.path.expanduser(name))
        # A relative path would name a file of whichever checkout is open.
        if not path.is_absolute():
            raise CompilerError(f"mlir-ls.compiler must be an absolute path or a program on PATH, and '{name}' is not")
        return Compiler(path, tuple(arguments), timeout)

    def check(self, text: str) -> str:
        """What it reports on the text, whose parts are split at `// -----`."""
        status, _, log = self._run(_encoded(text), "--split-input-file", "-o", os.devnull)
        if status != 0 and not (status == 1 and ": error: " in log):
            raise self._failure(status, log)
        return log

    def release(self) -> Release | None:
        """None if it does not say, or was built between two releases that we know."""
        with suppress(CompilerError):
            _, output, _ = self._run(b"", "--version")
            if found := re.search(rb"LLVM version (\d{1,4})\.(\d{1,4})", output):
                release = Release.of_version(int(found[1]))
                return release if release is Release.MAIN or int(found[2]) else None
        return None

    def to_text(self, bytecode: bytes) -> str:
        return (self._convert(bytecode, "--mlir-print-debuginfo")).decode(errors="replace")

    def to_bytecode(self, source: str | bytes) -> bytes:
        return self._convert(_encoded(source) if isinstance(source, str) else source, "--emit-bytecode")

    def _convert(self, source: bytes, option: str) -> bytes:
        status, output, log = self._run(source, option)
        if status != 0:
            raise self._failure(status, log)
        return output

    def _run(self, source: bytes, *options: str) -> tuple[int, bytes, str]:
        """Files stand in for pipes, which a wrapper script's children could hold open."""
        fixed = ("--allow-unregistered-dialect", "--mlir-print-op-on-diagnostic=false")
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(source)
            stdin.seek(0)
            try:
                process = Popen(
                    [self.path, *self.arguments, *fixed, *options],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=self.path.parent,  # So that no relative path in its arguments leads into a checkout.
                )
            except (OSError, ValueError) as error:
                raise CompilerError(f"cannot run {self.path}: {getattr(error, 'strerror', error)}") from None
            try:
                status = wait(asyncio.to_thread(process.wait), self.timeout)
            except TimeoutError:
                message = f"{self.path.name} was stopped after {self.timeout:g} s; see mlir-ls.compilerTimeout"
                raise CompilerError(message) from None
            finally:
                stop(process)
            stdout.seek(0)
            stderr.seek(0)
            return status, stdout.read(), stderr.read(_LONGEST_LOG).decode(errors="replace")

    def _failure(self, status: int, log: str) -> CompilerError:
        ending = f"crashed (signal {-status})" if status < 0 else f"failed (status {status})"
        reason = log.strip().partition("\n")[0][:_LONGEST_REASON]
        return CompilerError(f"{self.path.name} {ending}" + f": {reason}" * bool(reason))


def _encoded(text: str) -> bytes:
    return text.removeprefix("\ufeff").encode(errors="replace")
