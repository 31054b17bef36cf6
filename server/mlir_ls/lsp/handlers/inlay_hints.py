"""Inlay hints."""

from __future__ import annotations

from lsprotocol import types

from ...ide.presentation.inlay_hints import inlay_hints
from ..conversion import Json, MlirFile
from ..routing import handles

_STYLES: dict[str, Json] = {
    "type": {"kind": types.InlayHintKind.Type.value},
    "identifier": {"kind": types.InlayHintKind.Parameter.value, "paddingRight": True},
    "operand": {"kind": types.InlayHintKind.Parameter.value, "paddingLeft": True},
}


@handles(types.TEXT_DOCUMENT_INLAY_HINT)
def on_inlay_hints(file: MlirFile, params: types.InlayHintParams) -> list[Json]:
    hints = inlay_hints(file.document, *file.lines_of(params.range))
    return [{"position": file.point(position), "label": label, **_STYLES[kind]} for position, label, kind in hints]
