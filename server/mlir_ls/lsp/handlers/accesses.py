"""References on an access to memory. They come before those of its op's name."""

from __future__ import annotations

from lsprotocol import types

from ...ide.navigation.definitions import related_accesses
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_REFERENCES)
def on_references(file: MlirFile, params: types.ReferenceParams) -> list[Json]:
    return [*map(file.location, related_accesses(file.document, file.position(params.position)) or ())]
