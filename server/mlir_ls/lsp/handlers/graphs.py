"""`mlir-ls/graph`: a picture of what is at a position, for the editors' plug-ins."""

from __future__ import annotations

from typing import Any

from ..conversion import Json, MlirFile
from ..routing import handles
from ..transport.protocol import RequestFailed


@handles("mlir-ls/graph")
def on_graph(file: MlirFile, params: Any) -> Json:
    from ...ide.reproducers.graphs import graph_of
    from ...ide.reproducers.pieces import CannotExtract
    from ...ide.reproducers.slices import op_on

    try:
        return {"dot": graph_of(*op_on(file.document, int(params.line)))}
    except CannotExtract as refusal:
        raise RequestFailed(f"No graph: {refusal}") from None
