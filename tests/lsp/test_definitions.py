"""A project's definitions in the editor, over stdio."""

import asyncio
import os
import sys

import pytest
from lsprotocol import types
from pytest_lsp import LanguageClient

from projects import BASE_FILE, OPS, OPS_FILE, installed_includes, toy, write

TEXT = """\
func.func @f(%i: i32, %b: !toy.box<i32>) {
  %0 = toy.negate %i : i32
  %1 = arith.addi %i, %i : i32
  return
}
"""


class Editor:
    def __init__(self, folder):
        self.folder, self.client, self._published = folder, LanguageClient(), asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self._published.put_nowait(params))
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: self.client.messages.append(params))

    def uri(self, name):
        return (self.folder / name).as_uri()

    def open(self, name, language, text):
        item = types.TextDocumentItem(self.uri(name), language, 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def until(self, *messages, name="a.mlir"):
        """Wait for the file to have just these diagnostics."""
        async with asyncio.timeout(30):
            while True:
                published = await self._published.get()
                found = [each.message for each in published.diagnostics if each.code != "unused"]
                if published.uri == self.uri(name) and len(found) == len(messages):  # noqa: SIM102
                    if all(wanted in each for wanted, each in zip(messages, found)):
                        return

    async def describe(self, line, column):
        """The hover, and the line that go-to-definition lands on."""
        at = types.TextDocumentIdentifier(self.uri("a.mlir")), types.Position(line, column)
        hover = await self.client.text_document_hover_async(types.HoverParams(*at))
        [target] = await self.client.text_document_definition_async(types.DefinitionParams(*at))
        return hover.contents.value, target


@pytest.fixture
async def editor(tmp_path):
    installed_includes()
    # A checkout's Python must never be run, though the reading process starts in it.
    folder = toy(tmp_path / "my project", **{"pickle.py": "raise SystemExit(1)"})
    editor = Editor(folder)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    await editor.client.start_io(sys.executable, "-P", "-m", "mlir_ls", env=environment, cwd=folder)
    capabilities = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(hover=types.HoverClientCapabilities()),
    )
    await editor.client.initialize_session(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
    editor.open("a.mlir", "mlir", TEXT)
    await editor.until("must be floating-point")
    yield editor
    await editor.client.shutdown_session()
    await editor.client.stop()


async def test_ops_and_types_lead_to_their_records(editor):
    hover, target = await editor.describe(1, 10)
    assert r"Flips a \<sign\>" in hover and "Gives the *opposite* number." in hover
    assert target == types.Location(editor.uri(OPS_FILE), types.Range(types.Position(1, 4), types.Position(1, 16)))
    hover, target = await editor.describe(0, 30)
    assert "Holds one value." in hover and (target.uri, target.range.start.line) == (editor.uri(BASE_FILE), 10)
    hover, target = await editor.describe(2, 10)
    upstream = installed_includes() / "mlir/Dialect/Arith/IR/ArithOps.td"
    assert "N-bit addition" in hover and target.uri == upstream.as_uri()
    assert upstream.read_text().split("\n")[target.range.start.line].startswith("def Arith_AddIOp")


async def test_an_op_leads_to_its_source_as_well(editor):
    (editor.folder / "model.py").touch()
    editor.open("b.mlir", "mlir", '%0 = toy.negate %0 : f64 loc(#at)\n#at = loc("model.py":8:3)')
    at = types.TextDocumentIdentifier(editor.uri("b.mlir")), types.Position(0, 10)
    source, record = await editor.client.text_document_definition_async(types.DefinitionParams(*at))
    assert (source.uri, source.range.start) == (editor.uri("model.py"), types.Position(7, 2))
    assert record.uri == editor.uri(OPS_FILE)


async def test_an_unsaved_edit_counts_until_the_file_is_closed(editor):
    editor.open(OPS_FILE, "tablegen", OPS)
    change = types.TextDocumentContentChangeWholeDocument(OPS.replace("F64", "I32"))
    file = types.VersionedTextDocumentIdentifier(1, editor.uri(OPS_FILE))
    editor.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))
    await editor.until()
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(file.uri)))
    await editor.until("must be floating-point")


async def test_changes_on_disk_are_noticed_with_no_word_from_the_client(editor):
    write(editor.folder, {OPS_FILE: OPS.replace('"negate"', '"flip"')})
    await editor.until("'toy.negate' is unknown")
    write(editor.folder, {"mlir-ls.toml": 'nope = 1\nseverity.unknown-op = "off"'})
    await editor.until("unknown key 'nope'", name="mlir-ls.toml")
    await editor.until()


async def test_descriptions_are_read_before_any_hover(editor):
    at = types.TextDocumentIdentifier(editor.uri("a.mlir")), types.Position(2, 17)
    async with asyncio.timeout(60):
        while True:
            offered = await editor.client.text_document_completion_async(types.CompletionParams(*at))
            assert offered.items[0].label == "arith.addi"
            if "N-bit addition" in offered.items[0].documentation:
                break
            await asyncio.sleep(0.1)


async def test_a_file_that_cannot_be_read_is_named_once(editor):
    (editor.folder / "wide.td").write_text("def X;", "utf-16")
    write(editor.folder, {OPS_FILE: OPS.replace("F64", "I32")})
    await editor.until()
    write(editor.folder, {OPS_FILE: OPS})
    await editor.until("must be floating-point")
    await editor.describe(1, 10)
    said = [each.message for each in editor.client.messages]
    assert said == [f"{editor.folder / 'wide.td'}:1: not read: this file is not UTF-8"]
