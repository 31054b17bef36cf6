"""Rename, with prepare."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types

from ...ide.refactoring.rename import prepare_rename, rename
from ...ide.refactoring.rename_scopes import Refusal
from ..conversion import Json, MlirFile
from ..routing import handles
from ..transport.protocol import RequestFailed


@handles(types.TEXT_DOCUMENT_PREPARE_RENAME)
def on_prepare_rename(file: MlirFile, params: types.PrepareRenameParams) -> Json | None:
    with telling_why():
        target = prepare_rename(file.document, file.position(params.position))
    return {"range": file.range(target.range), "placeholder": target.name} if target else None


@handles(types.TEXT_DOCUMENT_RENAME)
def on_rename(file: MlirFile, params: types.RenameParams) -> Json:
    with telling_why():
        return file.workspace_edit(rename(file.document, file.position(params.position), params.new_name))


@contextmanager
def telling_why() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise RequestFailed(f"Cannot rename: {refusal}") from None
