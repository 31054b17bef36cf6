"""Loops and reproducers, over the protocol."""

import pytest
from lsp_client import span

from editor_session import Editor

TEXT = """\
func.func @f(%m: memref<9xf32>) {
  %unused = arith.constant 1 : i8
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<9xf32>
    affine.store %v, %m[%i + 1] : memref<9xf32>
  }
  return
}
"""
CAPABILITIES = {
    "textDocument": {
        "codeAction": {
            "resolveSupport": {"properties": ["edit"]},
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
        }
    },
    "workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]}},
}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loops")
    with Editor(folder, capabilities=CAPABILITIES) as editor:
        opened = editor.open(folder / "a.mlir", TEXT)
        while not (faded := opened.diagnostics()):
            pass
        assert [(each["message"], each["tags"]) for each in faded] == [("'%unused' is never used", [1])]
        yield opened


def test_a_hint_gives_the_verdict(opened):
    hints = opened.ask("inlayHint", range=span((0, 0), (8, 0)))
    assert [each["position"]["line"] for each in hints if "sequential" in each["label"]] == [2]


def test_references_on_an_access_give_its_dependences(opened):
    found = opened.ask("references", (3, 12), context={"includeDeclaration": False})
    assert [each["range"]["start"]["line"] for each in found] == [3, 4]


def test_a_slice_goes_to_a_new_file_once_it_is_chosen(opened):
    actions = opened.ask("codeAction", range=span((4, 6), (4, 6)), context={"diagnostics": []})
    (action,) = (each for each in actions if each["title"] == "Extract with all that it needs")
    assert "edit" not in action
    create, fill = opened.session.request("codeAction/resolve", action)["edit"]["documentChanges"]
    assert create["uri"].endswith("/a.slice.mlir") and "affine.load" in fill["edits"][0]["newText"]


def test_a_graph_is_served(opened):
    graph = opened.session.request("mlir-ls/graph", {"textDocument": {"uri": opened.uri}, "line": 4})
    assert 'id="L4"' in graph["dot"]
