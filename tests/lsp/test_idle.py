"""Affine warnings and actions, end to end."""

import asyncio

import pytest
from lsprotocol import types

URI = "file:///nest.mlir"
TEXT = """func.func @f(%m: memref<40xf32>) {
  affine.for %i = 0 to affine_map<() -> (41)>() {
    affine.load %m[%i] : memref<40xf32>
  }
  arith.negf %lost : f32
  return
}
"""


@pytest.fixture
async def client(client):
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(URI, "mlir", 0, TEXT)))
    return client


async def published(client):
    params = await asyncio.wait_for(client.published.get(), 30)
    return params.version, [each.code for each in params.diagnostics]


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


def change(client, version, where, text):
    edit = types.TextDocumentContentChangePartial(where, text)
    document = types.VersionedTextDocumentIdentifier(version, URI)
    client.text_document_did_change(types.DidChangeTextDocumentParams(document, [edit]))


async def test_errors_come_first_and_warnings_follow_only_when_they_change(client):
    both = ["undefined", "out-of-bounds"]
    assert [await published(client), await published(client)] == [(0, ["undefined"]), (0, both)]
    change(client, 1, span(2, 4, 4), " ")
    assert await published(client) == (1, both)
    await asyncio.sleep(0.2)
    change(client, 2, span(1, 42, 43), "0")
    assert [await published(client), await published(client)] == [(2, both), (2, ["undefined"])]


async def test_a_map_has_actions(client):
    context = types.CodeActionContext([])
    params = types.CodeActionParams(types.TextDocumentIdentifier(URI), span(1, 25, 25), context)
    actions = await client.text_document_code_action_async(params)
    assert ("refactor.extract", "Extract the map to the alias #map") in [(each.kind, each.title) for each in actions]
