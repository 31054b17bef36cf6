"""Runs a program to its end, with no shell. For jobs: cancelling one stops the program."""

from __future__ import annotations

import asyncio
import os
import shlex
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryFile
from typing import NamedTuple

from ..base.scheduler import wait
from .processes import stop

_LONGEST_LOG = 1 << 20
_LONGEST_REASON = 300


class ProgramError(Exception):
    """Its message is for the user."""


class Outcome(NamedTuple):
    status: int
    output: bytes
    log: str


class Invocation(NamedTuple):
    program: Path
    arguments: Sequence[str] = ()

    def __str__(self) -> str:
        return shlex.join([str(self.program), *self.arguments])

    def run(self, source: bytes, timeout: float | None = None, log_file: Path | None = None) -> Outcome:
        """Files stand in for pipes, which a wrapper script's children could hold open."""
        with (
            TemporaryFile() as stdin,
            TemporaryFile() as stdout,
            open(log_file, "w+b") if log_file else TemporaryFile() as stderr,
        ):
            stdin.write(source)
            stdin.seek(0)
            try:
                # In its own folder, no relative path in its arguments leads into a checkout.
                command = [str(self.program), *self.arguments]
                process = Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=self.program.parent)
            except (OSError, ValueError) as error:
                raise ProgramError(f"cannot run {self.program}: {getattr(error, 'strerror', error)}") from None
            try:
                status = wait(asyncio.to_thread(process.wait), timeout)
            except TimeoutError:
                message = f"{self.program.name} was stopped after {timeout:g} s; see mlir-ls.compilerTimeout"
                raise ProgramError(message) from None
            finally:
                stop(process)
            stdout.seek(0)
            stderr.seek(0)
            return Outcome(status, stdout.read(), stderr.read(_LONGEST_LOG).decode(errors="replace"))

    def failure(self, outcome: Outcome) -> ProgramError:
        status, lines = outcome.status, outcome.log.strip().splitlines()
        ending = f"crashed (signal {-status})" if status < 0 else f"failed (status {status})"
        reason = next((line for line in lines if "error: " in line), "".join(lines[:1]))[:_LONGEST_REASON]
        return ProgramError(f"{self.program.name} {ending}" + f": {reason}" * bool(reason))


def find_program(names: Sequence[str], folders: Iterable[Path]) -> Path | None:
    """In these folders, or else on PATH. A relative entry there would name a folder of whichever checkout is open."""
    for folder in (*map(str, folders), *filter(os.path.isabs, os.get_exec_path())):
        for name in names:
            if (found := shutil.which(name, path=folder)) and Path(found).parent == Path(folder):
                return Path(found)
    return None


def loads_code(arguments: Iterable[str]) -> bool:
    """Whether these make a compiler run code that they name, or take more arguments from a file."""
    flags = (each.partition("=")[0] for each in arguments)
    return any(
        each.startswith("@") or (each.startswith("-") and ("plugin" in each or ("-lib" in each and "shared" in each)))
        for each in flags
    )


def encoded(text: str) -> bytes:
    return text.removeprefix("\ufeff").encode(errors="replace")
