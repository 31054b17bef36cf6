"""Formatting, whole and by range. The editor's tab size is not used, so that it agrees with `mlir-ls format`."""

from __future__ import annotations

from lsprotocol import types

from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_FORMATTING)
def on_formatting(file: MlirFile, _: types.DocumentFormattingParams) -> list[Json]:
    return _edits(file, None)


@handles(types.TEXT_DOCUMENT_RANGE_FORMATTING)
def on_range_formatting(file: MlirFile, params: types.DocumentRangeFormattingParams) -> list[Json]:
    return _edits(file, range(*file.lines_of(params.range)))


def _edits(file: MlirFile, lines: range | None) -> list[Json]:
    from ...ide.refactoring.formatting import formatting_edits

    return file.text_edits(formatting_edits(file.document, lines))
