"""Finds the programs that go with a compiler."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .programs import ProgramError, find_program

_VERSIONS = range(25, 14, -1)


def find_filecheck(compiler: Path | None) -> Path:
    """Never in a checkout's build folder, unless the compiler that the user has chosen is there."""
    beside = [compiler.parent, compiler.resolve().parent] if compiler else []
    if found := find_program(["FileCheck", *(f"FileCheck-{each}" for each in _VERSIONS)], beside):
        return found
    raise ProgramError("FileCheck is not beside the compiler or on PATH; it comes with LLVM's tools")


def find_lit(folders: Sequence[Path]) -> Path:
    """That of a build knows where its tests' configuration is."""
    if found := find_program(["llvm-lit", "lit"], folders):
        return found
    raise ProgramError("neither llvm-lit nor lit is in a build folder or on PATH; `pip install lit` gives one")
