"""Which release a file is read as, for the editors' status."""

from __future__ import annotations

from ...ide.diagnostics.reports import release_of
from ..conversion import Json, MlirFile
from ..routing import handles


@handles("mlir-ls/release")
def on_release(file: MlirFile, _: object) -> Json:
    choice = release_of(file.document, file.project.release)
    return {"release": f"MLIR {choice.release}" if choice.release else "any release", "description": str(choice)}
