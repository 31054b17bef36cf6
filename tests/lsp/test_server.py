"""End to end, over stdio."""

import asyncio

import pytest
from lsprotocol import types

URI = "file:///work%20space/a.mlir"
TEXT = """\
func.func @f(%x: i32) -> i32 {
  %y = arith.addi %x, %x {note = "😀é"} : i32
  "demo.say"() {text = "😀"} : () -> () %z = arith.muli %y, %y : i32
  return %z : i32
}
"""
DOCUMENT = types.TextDocumentIdentifier(URI)


class Editor:
    def __init__(self, client, published):
        self.client, self._published, self.version = client, published, 0

    async def open(self, text, encoding="utf-16"):
        outline = types.DocumentSymbolClientCapabilities(hierarchical_document_symbol_support=True)
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(
                document_symbol=outline,
                publish_diagnostics=types.PublishDiagnosticsClientCapabilities(related_information=True),
            ),
        )
        self.initialized = await self.client.initialize_session(types.InitializeParams(capabilities=capabilities))
        item = types.TextDocumentItem(URI, "mlir", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.errors()

    async def change(self, *changes):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, URI)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, list(changes)))
        return await self.errors()

    async def errors(self):
        """Those of the first publish for the current version."""
        while (published := await self.next_publish()).version != self.version:
            pass
        return [each for each in published.diagnostics if each.severity == types.DiagnosticSeverity.Error]

    async def next_publish(self):
        return await asyncio.wait_for(self._published.get(), timeout=30)


@pytest.fixture
def editor(client):
    return Editor(client, client.published)


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


def replace(line, start, end, text):
    return types.TextDocumentContentChangePartial(span(line, start, end), text)


async def test_an_error_comes_and_goes(editor):
    assert await editor.open(TEXT) == []
    assert editor.initialized.capabilities.text_document_sync.change == types.TextDocumentSyncKind.Incremental
    (error,) = await editor.change(replace(3, 14, 17, "i64"))
    assert (error.code, error.range) == ("type-mismatch", span(3, 9, 11))
    assert error.related_information[0].location.range.start.line == 2
    assert await editor.change(replace(3, 14, 17, ""), replace(3, 14, 14, "i32")) == []


async def test_the_whole_text_may_be_sent(editor):
    await editor.open(TEXT)
    (error,) = await editor.change(types.TextDocumentContentChangeWholeDocument(TEXT.replace("return %z", "return %w")))
    assert error.range == span(3, 9, 11)


@pytest.mark.parametrize(("encoding", "emoji_width"), [("utf-8", 4), ("utf-16", 2), ("utf-32", 1)])
async def test_columns_are_in_the_clients_units(editor, encoding, emoji_width):
    await editor.open(TEXT, encoding)
    z = TEXT.split("\n")[2].index("%z") + emoji_width - 1
    found = await editor.client.text_document_definition_async(types.DefinitionParams(DOCUMENT, types.Position(3, 10)))
    assert [each.range for each in found] == [span(2, z, z + 2)]
    (error,) = await editor.change(replace(2, z + 17, z + 18, "nothing"))
    assert error.range == span(2, z + 16, z + 24)


async def test_requests_work_in_a_broken_file(editor):
    assert len(await editor.open("func.func @broken( {\n}\n" + TEXT)) == 1
    client, at = editor.client, types.Position(3, 19)
    hover = await client.text_document_hover_async(types.HoverParams(DOCUMENT, at))
    assert "%x : i32" in hover.contents.value
    context = types.ReferenceContext(include_declaration=False)
    uses = await client.text_document_references_async(types.ReferenceParams(context, DOCUMENT, at))
    assert [each.range for each in uses] == [span(3, 18, 20), span(3, 22, 24)]
    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(DOCUMENT))
    assert [each.name for each in symbols] == ["@broken", "@f"]


async def test_closing_clears_the_errors(editor):
    assert len(await editor.open("oops")) == 1
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(DOCUMENT))
    assert list((await editor.next_publish()).diagnostics) == []
    assert await editor.client.text_document_hover_async(types.HoverParams(DOCUMENT, types.Position(0, 0))) is None


async def test_a_position_past_the_end_is_answered(editor):
    await editor.open(TEXT)
    assert await editor.client.text_document_hover_async(types.HoverParams(DOCUMENT, types.Position(99, 99))) is None
