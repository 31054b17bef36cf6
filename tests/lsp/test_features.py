"""Rename, tokens, hints and the rest, end to end."""

import pytest
from lsprotocol import converters, types
from pygls.exceptions import JsonRpcException

TEXT = """\
// A
// comment
func.func @f(%x: i32) {
  d.say {text = "😀"} %x loc("model.py":40:7)
  %c = arith.cmpi eq, %x, %x : i32
  call @f(%x) : (i32) -> ()
  %broken = arith.addi (
}
"""
CONVERTER = converters.get_converter()


def point(line, character):
    return {"line": line, "character": character}


def span(line, start, end):
    return {"start": point(line, start), "end": point(line, end)}


class Editor:
    """It speaks JSON, which the client checks against the protocol's types both ways."""

    def __init__(self, client, folder):
        self._client, self.folder, self.uri = client, folder, (folder / "a.mlir").as_uri()

    async def open(self, text=TEXT, **capabilities):
        capabilities["textDocument"] = {"publishDiagnostics": {}, **capabilities.get("textDocument", {})}
        folders = [{"uri": self.folder.as_uri(), "name": "work"}]
        params = {"processId": None, "capabilities": capabilities, "workspaceFolders": folders}
        answer = await self._client.initialize_session(CONVERTER.structure(params, types.InitializeParams))
        item = types.TextDocumentItem(self.uri, "mlir", 1, text)
        self._client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return answer.capabilities

    def insert(self, line, text):
        start = types.Position(line, 0)
        change = types.TextDocumentContentChangePartial(types.Range(start, start), text)
        document = types.VersionedTextDocumentIdentifier(2, self.uri)
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def request(self, method, **params):
        typed = CONVERTER.structure(params, types.METHOD_TO_TYPES[method][2])
        return CONVERTER.unstructure(await self._client.protocol.send_request_async(method, typed))

    async def ask(self, method, **params):
        return await self.request(f"textDocument/{method}", textDocument={"uri": self.uri}, **params)


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


@pytest.mark.parametrize("is_versioned", [False, True])
async def test_rename(editor, is_versioned):
    capabilities = await editor.open(
        workspace={"workspaceEdit": {"documentChanges": is_versioned}},
        textDocument={"rename": {"prepareSupport": True}},
    )
    assert capabilities.rename_provider.prepare_provider
    assert await editor.ask("prepareRename", position=point(3, 23)) == {"range": span(3, 22, 24), "placeholder": "%x"}
    answer = await editor.ask("rename", position=point(5, 8), newName="g")
    edits = [{"range": span(2, 10, 12), "newText": "@g"}, {"range": span(5, 7, 9), "newText": "@g"}]
    versioned = {"documentChanges": [{"textDocument": {"uri": editor.uri, "version": 1}, "edits": edits}]}
    assert answer == (versioned if is_versioned else {"changes": {editor.uri: edits}})
    with pytest.raises(JsonRpcException, match="Cannot rename: '%c' is already defined on line 5"):
        await editor.ask("rename", position=point(3, 23), newName="c")


async def test_tokens_are_of_the_clients_kinds_and_in_its_units(editor):
    wanted = {"requests": {}, "tokenTypes": ["parameter"], "tokenModifiers": [], "formats": ["relative"]}
    capabilities = await editor.open(textDocument={"semanticTokens": wanted})
    kind = capabilities.semantic_tokens_provider.legend.token_types.index("parameter")
    answer = await editor.ask("semanticTokens/range", range={"start": point(2, 0), "end": point(4, 0)})
    assert list(answer["data"]) == [2, 13, 2, kind, 0, 1, 22, 2, kind, 0]


async def test_a_delta_turns_the_last_tokens_into_the_new(editor):
    await editor.open("".join(f"%v{n} = d.op\n" for n in range(1000)))
    first = await editor.ask("semanticTokens/full")
    editor.insert(500, "\n%new = d.op %v1\n")
    (edit,) = (await editor.ask("semanticTokens/full/delta", previousResultId=first["resultId"]))["edits"]
    data = list(first["data"])
    data[edit["start"] : edit["start"] + edit["deleteCount"]] = edit["data"]
    stale = await editor.ask("semanticTokens/full/delta", previousResultId=first["resultId"])
    assert data == list(stale["data"]) and len(edit["data"]) < len(data) / 3


async def test_structure_and_hints(editor):
    await editor.open()
    found = await editor.ask("documentHighlight", position=point(4, 3))
    assert found == [{"range": span(4, 2, 4), "kind": types.DocumentHighlightKind.Write}]
    folds = [{"startLine": 0, "endLine": 1, "kind": "comment"}, {"startLine": 2, "endLine": 6}]
    assert await editor.ask("foldingRange") == folds
    (selection,) = await editor.ask("selectionRange", positions=[point(4, 3)])
    assert (selection["range"], selection["parent"]["range"]) == (span(4, 2, 4), span(4, 2, 34))
    (hint,) = await editor.ask("inlayHint", range={"start": point(0, 0), "end": point(99, 0)})
    assert (hint["position"], hint["label"]) == (point(4, 4), ": i1")
    (item,) = await editor.ask("prepareCallHierarchy", position=point(5, 8))
    for method, direction in (("incomingCalls", "from"), ("outgoingCalls", "to")):
        calls = await editor.request(f"callHierarchy/{method}", item=item)
        assert calls == [{direction: item, "fromRanges": [span(5, 7, 9)]}]


async def test_files_on_disk(editor):
    for name, text in (("model.py", ""), ("a.mlir", "func.func private @f_stale()"), ("b.mlir", "!f_type = i8")):
        (editor.folder / name).write_text(text)
    await editor.open()
    target = f"{(editor.folder / 'model.py').as_uri()}#L40,7"
    assert await editor.ask("documentLink") == [{"range": span(3, 29, 44), "target": target}]
    place = {"uri": target.partition("#")[0], "range": span(39, 6, 6)}
    assert await editor.ask("definition", position=point(3, 32)) == [place]
    found = await editor.request("workspace/symbol", query="f")
    assert [(each["name"], each["kind"], each["location"]["uri"]) for each in found] == [
        ("@f", types.SymbolKind.Function, editor.uri),
        ("!f_type", types.SymbolKind.Class, (editor.folder / "b.mlir").as_uri()),
    ]
