"""Links from locations to files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from ...ide.links import links
from ..conversion import Json, MlirFile, folders_of, local_path
from ..routing import handles

if TYPE_CHECKING:
    from ..server import Server


def register(server: Server) -> None:
    @handles(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def on_links(file: MlirFile, _: types.DocumentLinkParams) -> list[Json]:
        path = local_path(file.uri)
        found = links(file.document, [*([path.parent] if path else []), *folders_of(server.workspace)])
        uris = {each: each.as_uri() for each in {link.path for link in found}}
        return [
            {"range": file.range(link.range), "target": f"{uris[link.path]}#L{link.line},{link.column}"}
            for link in found
        ]
