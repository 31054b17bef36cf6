"""Code lenses. Their commands are those of our plug-ins for VS Code and Neovim."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from ...documents.document import Document
from ..conversion import Json, MlirFile
from ..routing import handles


@handles(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions())
def on_lenses(file: MlirFile, _: types.CodeLensParams) -> list[Json]:
    return [
        {
            "range": {"start": (start := {"line": line, "character": 0}), "end": start},
            "command": {
                "title": title,
                "command": f"mlir-ls.{command}",
                "arguments": [{"uri": file.uri, "line": line}],
            },
        }
        for line, title, command in _lenses(file.document)
    ]


def _lenses(document: Document) -> Iterator[tuple[int, str, str]]:
    if pipelines := () if document.is_log else document.script.pipelines:
        yield pipelines[0].line, "Run test", "runTest"
        if any(each.is_opt and each.reads_the_test for each in document.script.commands):
            if any(each.is_filecheck for each in document.script.commands):
                yield pipelines[0].line, "Update CHECK lines", "updateChecks"
            for each in document.fragments:
                yield each.span.start or pipelines[0].line, "Show output", "showOutput"
    for dump in document.log.dumps if document.is_log else ():
        if dump.before and dump.status != "unchanged":
            yield dump.line, f"Show what {dump.cause or 'has'} changed", "showDifference"
