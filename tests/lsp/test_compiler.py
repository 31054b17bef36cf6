"""The user's own compiler, end to end: the real one, and scripts that misbehave."""

import asyncio
import base64
import os
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support import require

VALID = "func.func @f() {\n  return\n}\n"
# An op of no known dialect is not ours to judge, but the compiler cannot read its custom form.
THEIRS = '// é\n"x.é"() : () -> () demo.op\n'
BOTH = "func.func @f() -> i32 {\n  return %x : i32\n}\n"


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.uri = (folder / "a b.mlir").as_uri()

    async def open(self, text, **settings):
        capabilities = types.ClientCapabilities(
            text_document=types.TextDocumentClientCapabilities(
                publish_diagnostics=types.PublishDiagnosticsClientCapabilities()
            )
        )
        options = {"mlir-ls": settings}
        await self.client.initialize_session(types.InitializeParams(capabilities, initialization_options=options))
        item = types.TextDocumentItem(self.uri, "mlir", 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.errors()

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(self.uri)))

    async def change(self, text):
        document = types.VersionedTextDocumentIdentifier(1, self.uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        return await self.errors()

    async def configure(self, **settings):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"mlir-ls": settings}))
        return await self.errors()

    async def errors(self):
        published = await asyncio.wait_for(self.client.published.get(), 30)
        return [each for each in published.diagnostics if each.severity == types.DiagnosticSeverity.Error]

    async def message(self):
        return await asyncio.wait_for(self.client.shown.get(), 30)

    async def convert(self, direction, uri):
        request = self.client.protocol.send_request_async(f"mlir/convert{direction}Bytecode", {"uri": uri})
        return (await asyncio.wait_for(request, 30)).output

    def script(self, body):
        path = self.folder / "my opt"
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return str(path)


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


def has_ended(pid):
    status = Path(f"/proc/{pid}/stat")
    return not status.exists() or " Z " in status.read_text()


async def test_its_errors_come_on_save_without_repeats_and_go_on_an_edit(editor):
    text = f"\ufeff{BOTH}// -----\n{VALID}// -----\n{THEIRS}"
    (ours,) = await editor.open(text.replace("\n", "\r\n"), compiler=require("mlir-opt-22"))
    editor.save()
    same, theirs = await editor.errors()
    assert same == ours
    assert (theirs.code, theirs.range.start, theirs.range.end.character) == ("compiler", types.Position(9, 19), 26)
    assert "Dialect `demo' not found" in theirs.message
    assert await editor.change(THEIRS) == []


async def test_an_error_that_a_comment_expects_is_not_shown(editor):
    text = (
        f"// expected-error @+1 {{{{not found}}}}\ndemo.op\n// -----\n{THEIRS}// -----\n// expected-error {{{{pass}}}}"
    )
    await editor.open(text, compiler=require("mlir-opt-22"))
    editor.save()
    assert [each.range.start.line for each in await editor.errors()] == [4]


async def test_an_error_at_a_location_outside_the_file_is_not_repeated(editor):
    text = 'func.func @f() {\n  func.call @g() : () -> () loc("a.py":3:4)\n  return\n}'
    ours = await editor.open(text, compiler=require("mlir-opt-22"))
    editor.save()
    assert len(ours) == 1 and await editor.errors() == ours


async def test_the_setting_may_change(editor):
    await editor.open(THEIRS)
    await editor.configure(compiler=Path(require("mlir-opt-22")).name)
    editor.save()
    while not await editor.errors():  # The file is also read again, for the compiler's release.
        pass
    assert await editor.configure(compiler="") == []


async def test_arguments_reach_it_as_they_are_and_older_places_are_read(editor):
    script = editor.script('echo "within split at <stdin>:2 offset :2:3: error: $1" >&2; exit 1')
    await editor.open("\n// -----\n" + VALID, compiler=script, compilerArguments=["$(a) ; *"])
    editor.save()
    (error,) = await editor.errors()
    assert (error.message, error.range.start) == ("$(a) ; *", types.Position(2, 2))


async def test_one_that_hangs_is_stopped_with_its_children(editor):
    await editor.open(VALID, compiler=editor.script("sleep 60 & echo $! >pid; wait"), compilerTimeout=1)
    editor.save()
    assert "stopped after 1 s" in await editor.message()
    await until(lambda: has_ended(int((editor.folder / "pid").read_text())))


async def test_edits_are_checked_while_it_runs_and_its_late_errors_are_dropped(editor):
    script = editor.script('touch began; until [ -e go ]; do sleep 0.02; done; echo "<stdin>:1:1: error: $$" >&2')
    await editor.open(VALID, compiler=script, compilerTimeout=30)
    editor.save()
    await until((editor.folder / "began").exists)
    ours = await editor.change(BOTH)
    (editor.folder / "go").touch()
    editor.save()
    assert len(ours) == 1 and len(await editor.errors()) == 2
    assert editor.client.published.empty()


@pytest.mark.parametrize(
    ("body", "words"),
    [("kill -SEGV $$", "crashed (signal 11)"), ("echo 'Unknown option' >&2; exit 1", "(status 1): Unknown option")],
)
async def test_a_failure_is_told_once(editor, body, words):
    ours = await editor.open(BOTH, compiler=editor.script(body))
    for _ in range(2):
        editor.save()
        assert await editor.errors() == ours
    assert words in await editor.message() and editor.client.shown.empty()


async def test_bytecode_goes_there_and_back(editor):
    await editor.open(VALID, compiler=require("mlir-opt-22"))
    bytecode = editor.folder / "é b.mlirbc"
    bytecode.write_bytes(base64.b64decode(await editor.convert("To", editor.uri)))
    assert bytecode.read_bytes().startswith(b"ML\xefR")
    assert "func.func @f()" in await editor.convert("From", bytecode.as_uri())
    await editor.change(BOTH)
    with pytest.raises(JsonRpcException, match="undeclared SSA value"):
        await editor.convert("To", editor.uri)
    with pytest.raises(JsonRpcException, match="cannot read"):
        await editor.convert("From", (editor.folder / "lost.mlirbc").as_uri())


@pytest.mark.parametrize("magic", ["ML\ufffdR", "MLïR"])
async def test_without_it_bytecode_gets_one_message(editor, magic):
    (error,) = await editor.open(magic + "\r\0MLIR22\0\x01 %x }\n{ oops")
    assert "bytecode" in error.message and "mlir-ls.compiler" in error.message
    with pytest.raises(JsonRpcException, match=r"set mlir-ls\.compiler"):
        await editor.convert("From", editor.uri)


async def test_a_wrong_setting_is_named(editor):
    await editor.open(VALID, compiler=os.path.join("build", "my-opt"))
    assert "absolute path" in await editor.message()
