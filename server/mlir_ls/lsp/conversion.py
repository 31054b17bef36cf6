"""Our plain data to and from the protocol's JSON. Replies are built as dictionaries, which pygls sends as they are."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from ..ide.diagnostics import Diagnostic
from ..ide.outline import Entry
from ..text.positions import Position, Range, from_units, to_units
from ..workspace.document import Document

Json = dict[str, Any]

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}
_SYMBOL_KINDS = {
    "module": types.SymbolKind.Module,
    "function": types.SymbolKind.Function,
    "variable": types.SymbolKind.Variable,
    "type": types.SymbolKind.TypeParameter,
    "constant": types.SymbolKind.Constant,
}


class OpenFile:
    """A document as one client sees it."""

    def __init__(self, uri: str, document: Document, encoding: str) -> None:
        self.uri = uri
        self.document = document
        self._encoding = encoding

    def position(self, position: types.Position) -> Position:
        """Past the last line means the end of the text."""
        lines = self.document.lines
        if position.line >= len(lines):
            return Position(len(lines) - 1, len(lines[-1]))
        return Position(position.line, from_units(lines[position.line], position.character, self._encoding))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted((self.position(change.range.start), self.position(change.range.end)))
            self.document.edit(Range(start, end), change.text)
        else:
            self.document.set_text(change.text)

    def range(self, where: Range) -> Json:
        lines = self.document.lines
        start, end = (
            {"line": line, "character": to_units(lines[line], column, self._encoding)} for line, column in where
        )
        return {"start": start, "end": end}

    def location(self, where: Range) -> Json:
        return {"uri": self.uri, "range": self.range(where)}

    def diagnostic(self, diagnostic: Diagnostic) -> Json:
        return {
            "range": self.range(diagnostic.range),
            "severity": _SEVERITIES[diagnostic.severity].value,
            "code": diagnostic.code.value,
            "source": "mlir-ls",
            "message": diagnostic.message,
            "relatedInformation": [
                {"location": self.location(where), "message": message} for where, message in diagnostic.related
            ],
        }

    def nested_symbol(self, entry: Entry) -> Json:
        return {
            "name": entry.name,
            "detail": entry.detail,
            "kind": _SYMBOL_KINDS[entry.kind].value,
            "range": self.range(entry.range),
            "selectionRange": self.range(entry.name_range),
            "children": [self.nested_symbol(child) for child in entry.children],
        }

    def flat_symbols(self, entries: list[Entry], container: str = "") -> list[Json]:
        symbols = []
        for entry in entries:
            kind, location = _SYMBOL_KINDS[entry.kind].value, self.location(entry.range)
            symbols.append({"name": entry.name, "kind": kind, "location": location, "containerName": container})
            symbols += self.flat_symbols(entry.children, entry.name)
        return symbols
