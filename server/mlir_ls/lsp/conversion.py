"""Our plain data to and from the protocol's JSON. Replies are built as dictionaries, which pygls sends as they are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, cast
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path

from ..base.diagnostics import Code, Diagnostic
from ..base.positions import Position, Range, from_units, to_units
from ..documents.buffer import Buffer
from ..documents.document import Document
from ..ide.navigation.outline import Entry, Kind
from ..ide.presentation.markdown import plain
from ..project.project import Project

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
    "dump": types.SymbolKind.Namespace,
    "constant": types.SymbolKind.Constant,
}


class Text(Protocol):
    lines: list[str]

    buffer: Buffer


S = TypeVar("S")
T = TypeVar("T", bound=Text)


class Client(NamedTuple):
    capabilities: types.ClientCapabilities
    encoding: str
    folders: list[Path]
    """Those that the editor has open."""

    def supports(self, capability: str) -> Any:
        """By its path, such as `text_document.hover.content_format`."""
        return reduce(
            lambda value, name: getattr(value, name, None), capability.split("."), cast(Any, self.capabilities)
        )

    def symbol_kind(self, kind: Kind, feature: str = "text_document.document_symbol") -> int:
        """A client that lists no kinds knows only those of the protocol's first version."""
        wanted, known = _SYMBOL_KINDS[kind], self.supports(f"{feature}.symbol_kind.value_set")
        is_known = wanted in known if known else wanted <= types.SymbolKind.Array
        return int((wanted if is_known else types.SymbolKind.Class).value)

    def point(self, position: Position, line_text: str) -> Json:
        line, column = position
        return {"line": line, "character": to_units(line_text, column, self.encoding)}

    def location(self, uri: str, where: Range, line_text: str = "") -> Json:
        """Within one line of any file. Without the line's text, it is taken to be ASCII."""
        start, end = (self.point(each, line_text) for each in where)
        return {"uri": uri, "range": {"start": start, "end": end}}


class OpenFile(Generic[T]):
    """A document as one client sees it."""

    def __init__(self, uri: str, version: int, document: T, project: Project, client: Client) -> None:
        self.uri = uri
        self.version = version
        self.document = document
        self.client = client
        self.project = project
        self.opened_at = perf_counter()
        self.last_completion: tuple[int, Position] | None = None
        """The version and the place for which completion was last requested."""
        self._states: dict[object, object] = {}

    @property
    def name(self) -> str:
        return unquote(self.uri.rpartition("/")[2])

    @property
    def folders(self) -> list[Path]:
        """Where the relative paths in it may start."""
        path, root = local_path(self.uri), self.project.root
        return [*dict.fromkeys(filter(None, [path and path.parent, *self.client.folders, root]))]

    def position(self, position: types.Position) -> Position:
        """Past the last line means the end of the text."""
        lines = self.document.lines
        if position.line >= len(lines):
            return Position(len(lines) - 1, len(lines[-1]))
        return Position(position.line, from_units(lines[position.line], position.character, self.client.encoding))

    def selection(self, where: types.Range) -> Range:
        """Its ends may come in either order."""
        return Range(*sorted((self.position(where.start), self.position(where.end))))

    def lines_of(self, where: types.Range) -> tuple[int, int]:
        """The first line that a range touches, and the one after its last."""
        return where.start.line, where.end.line + (where.end.character > 0 or where.start.line == where.end.line)

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        """To the buffer alone, so that the document can follow many at once."""
        if isinstance(change, types.TextDocumentContentChangePartial):
            self.document.buffer.edit(self.selection(change.range), change.text)
        else:
            self.document.buffer.set_text(change.text)

    def state(self, make: Callable[[Self], S]) -> S:
        """What a handler keeps of the file, made on first use."""
        if make not in self._states:
            self._states[make] = make(self)
        return cast(S, self._states[make])

    def range(self, where: Range) -> Json:
        return {"start": self.point(where[0]), "end": self.point(where[1])}

    def point(self, position: Position) -> Json:
        return self.client.point(position, self.document.lines[position[0]])

    def text_edits(self, edits: Iterable[tuple[Range, str]]) -> list[Json]:
        return [{"range": self.range(where), "newText": text} for where, text in edits]

    def workspace_edit(self, edits: Iterable[tuple[Range, str]]) -> Json:
        """Where the client can tell, it names the version that the edits are for."""
        changes = self.text_edits(edits)
        if self.client.supports("workspace.workspace_edit.document_changes"):
            return {"documentChanges": [{"textDocument": {"uri": self.uri, "version": self.version}, "edits": changes}]}
        return {"changes": {self.uri: changes}}

    def location(self, where: Range) -> Json:
        return {"uri": self.uri, "range": self.range(where)}

    def diagnostic(self, diagnostic: Diagnostic) -> Json:
        item: Json = {
            "range": self.range(diagnostic.range),
            "severity": _SEVERITIES[diagnostic.severity].value,
            "code": diagnostic.code.value,
            "source": "mlir-ls",
            "message": diagnostic.message,
        }
        if diagnostic.code is Code.UNUSED:
            item["tags"] = [types.DiagnosticTag.Unnecessary.value]
        if diagnostic.related and self.client.supports("text_document.publish_diagnostics.related_information"):
            item["relatedInformation"] = [
                {"location": self.location(where), "message": message} for where, message in diagnostic.related
            ]
        return item

    def hover(self, markdown: str, where: Range) -> Json:
        """Markdown is what hovers held before clients could say what they take."""
        formats = self.client.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
        return {"contents": markup(markdown, formats), "range": self.range(where)}

    def symbols(self, entries: list[Entry]) -> list[Json]:
        if self.client.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [self._nested_symbol(entry) for entry in entries]
        return self._flat_symbols(entries)

    def symbol(self, entry: Entry) -> Json:
        return {
            "name": entry.name,
            "detail": entry.detail,
            "kind": self.client.symbol_kind(entry.kind),
            "range": self.range(entry.range),
            "selectionRange": self.range(entry.name_range),
        }

    def _nested_symbol(self, entry: Entry) -> Json:
        return self.symbol(entry) | {"children": [self._nested_symbol(child) for child in entry.children]}

    def _flat_symbols(self, entries: list[Entry], container: str = "") -> list[Json]:
        symbols = []
        for entry in entries:
            kind, location = self.client.symbol_kind(entry.kind), self.location(entry.range)
            symbols.append({"name": entry.name, "kind": kind, "location": location, "containerName": container})
            symbols += self._flat_symbols(entry.children, entry.name)
        return symbols


MlirFile = OpenFile[Document]


def markup(markdown: str, formats: Sequence[types.MarkupKind]) -> Json:
    """In the first of the client's formats, which is the one that it prefers."""
    if formats[0] == types.MarkupKind.Markdown:
        return {"kind": types.MarkupKind.Markdown.value, "value": markdown}
    return {"kind": types.MarkupKind.PlainText.value, "value": plain(markdown)}


def local_path(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None
