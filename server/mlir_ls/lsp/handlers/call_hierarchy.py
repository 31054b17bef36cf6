"""Call hierarchy."""

from __future__ import annotations

from lsprotocol import types

from ...ide.navigation.call_hierarchy import Calls, function_at, incoming_calls, outgoing_calls
from ...ide.navigation.outline import Entry
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
def on_prepare(file: MlirFile, params: types.CallHierarchyPrepareParams) -> list[Json] | None:
    function = function_at(file.document, file.position(params.position))
    return [_item(file, function)] if function else None


@handles(types.CALL_HIERARCHY_INCOMING_CALLS)
def on_incoming(file: MlirFile, params: types.CallHierarchyIncomingCallsParams) -> list[Json]:
    return _calls(file, "from", incoming_calls(file.document, file.position(params.item.selection_range.start)))


@handles(types.CALL_HIERARCHY_OUTGOING_CALLS)
def on_outgoing(file: MlirFile, params: types.CallHierarchyOutgoingCallsParams) -> list[Json]:
    return _calls(file, "to", outgoing_calls(file.document, file.position(params.item.selection_range.start)))


def _calls(file: MlirFile, direction: str, calls: list[Calls]) -> list[Json]:
    return [{direction: _item(file, other), "fromRanges": [*map(file.range, sites)]} for other, sites in calls]


def _item(file: MlirFile, entry: Entry) -> Json:
    return {"uri": file.uri, **file.symbol(entry)}
