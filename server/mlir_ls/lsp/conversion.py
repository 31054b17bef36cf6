"""Our plain data to and from the protocol's JSON. Replies are built as dictionaries, which pygls sends as they are."""

from __future__ import annotations

from functools import reduce
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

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


class Text(Protocol):
    lines: list[str]

    def edit(self, where: Range, text: str) -> None: ...

    def set_text(self, text: str) -> None: ...


T = TypeVar("T", bound=Text)


class Client(NamedTuple):
    capabilities: types.ClientCapabilities
    encoding: str

    def supports(self, capability: str) -> Any:
        """By its path, such as `text_document.hover.content_format`."""
        return reduce(
            lambda value, name: getattr(value, name, None), capability.split("."), cast(Any, self.capabilities)
        )


class OpenFile(Generic[T]):
    """A document as one client sees it."""

    def __init__(self, uri: str, version: int, document: T, client: Client) -> None:
        self.uri = uri
        self.version = version
        self.document = document
        self.client = client

    def position(self, position: types.Position) -> Position:
        """Past the last line means the end of the text."""
        lines = self.document.lines
        if position.line >= len(lines):
            return Position(len(lines) - 1, len(lines[-1]))
        return Position(position.line, from_units(lines[position.line], position.character, self.client.encoding))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted((self.position(change.range.start), self.position(change.range.end)))
            self.document.edit(Range(start, end), change.text)
        else:
            self.document.set_text(change.text)

    def range(self, where: Range) -> Json:
        lines = self.document.lines
        start, end = (
            {"line": line, "character": to_units(lines[line], column, self.client.encoding)} for line, column in where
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

    def hover(self, markdown: str, where: Range) -> Json:
        formats = self.client.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
        kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in formats else types.MarkupKind.PlainText
        return {"contents": {"kind": kind.value, "value": markdown}, "range": self.range(where)}

    def symbols(self, entries: list[Entry]) -> list[Json]:
        if self.client.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [self._nested_symbol(entry) for entry in entries]
        return self._flat_symbols(entries)

    def _nested_symbol(self, entry: Entry) -> Json:
        return {
            "name": entry.name,
            "detail": entry.detail,
            "kind": _SYMBOL_KINDS[entry.kind].value,
            "range": self.range(entry.range),
            "selectionRange": self.range(entry.name_range),
            "children": [self._nested_symbol(child) for child in entry.children],
        }

    def _flat_symbols(self, entries: list[Entry], container: str = "") -> list[Json]:
        symbols = []
        for entry in entries:
            kind, location = _SYMBOL_KINDS[entry.kind].value, self.location(entry.range)
            symbols.append({"name": entry.name, "kind": kind, "location": location, "containerName": container})
            symbols += self._flat_symbols(entry.children, entry.name)
        return symbols


MlirFile = OpenFile[Document]
