"""Inlay hints."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from ...ide.presentation.inlay_hints import Hint, inlay_hints
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles

_STYLES: dict[str, Json] = {
    "type": {"kind": types.InlayHintKind.Type.value},
    "identifier": {"kind": types.InlayHintKind.Parameter.value, "paddingRight": True},
    "operand": {"kind": types.InlayHintKind.Parameter.value, "paddingLeft": True},
    "verdict": {"paddingLeft": True},
}


@handles(types.TEXT_DOCUMENT_INLAY_HINT)
def on_inlay_hints(file: MlirFile, params: types.InlayHintParams) -> list[Json]:
    return as_hints(file, inlay_hints(file.document, *file.lines_of(params.range)))


def as_hints(file: OpenFile[Any], hints: list[Hint]) -> list[Json]:
    return [{"position": file.point(position), "label": label, **_STYLES[kind]} for position, label, kind in hints]
