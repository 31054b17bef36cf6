"""Rename, with prepare."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ...ide.rename import prepare_rename, rename
from ...ide.rename_scopes import Refusal
from ..conversion import Json, MlirFile
from ..routing import handles


class _RequestFailed(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed.value


# A refusal is an answer, which pygls would log as a crash.
logging.getLogger("pygls.protocol.json_rpc").addFilter(
    lambda record: not (record.exc_info and record.exc_info[0] is _RequestFailed)
)


@handles(types.TEXT_DOCUMENT_PREPARE_RENAME)
def on_prepare_rename(file: MlirFile, params: types.PrepareRenameParams) -> Json | None:
    with _telling_why():
        target = prepare_rename(file.document, file.position(params.position))
    return {"range": file.range(target.range), "placeholder": target.name} if target else None


@handles(types.TEXT_DOCUMENT_RENAME)
def on_rename(file: MlirFile, params: types.RenameParams) -> Json:
    with _telling_why():
        return file.workspace_edit(rename(file.document, file.position(params.position), params.new_name))


@contextmanager
def _telling_why() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _RequestFailed(f"Cannot rename: {refusal}") from None
