"""Editing a `.td` file, and the ways between it, IR and C++."""

import sys

import pytest

from editor_session import Editor
from projects import BASE_FILE, OPS, OPS_FILE, installed_includes, toy

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a server that hangs is ended by a signal")

MORE = """\
include "mlir/Pass/PassBase.td"
def Fold : Pass<"toy-fold">;
def Toy_ScopeOp : Toy_Op<"scope", [NoTerminator]> {
  let description = [{
    ```mlir
    %y = toy.negate %x f32
    ```
    ```mlir
    %y = toy.negate ... f32
    ```
  }];
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "toy"; } }];
}
"""
TEST = """\
// RUN: toy-opt %s --toy-fold | FileCheck %s
// CHECK: toy.negate %
func.func @negate(%f: f32, %b: !toy.box<f32>) {
  %0 = toy.negate %f : f32
  toy.scope {
    %1 = negate %0 : f32
  }
  return
}
"""
CPP = """\
// Folds toy.negate.
OpFoldResult NegateOp::fold(FoldAdaptor) { return {}; }
LogicalResult
toy::NegateOp::verify() {
  return NegateOp::verify();
}
struct FoldPass : public impl::FoldBase<FoldPass> {};
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    installed_includes()
    files = {"test/a.mlir": TEST, "test/b.mlir": TEST, "lib/toy/Ops.cpp": CPP, "lib/other/Ops.cpp": CPP}
    folder = toy(tmp_path_factory.mktemp("toy"), MORE, **files)
    with Editor(folder) as editor:
        editor.folder, editor.ir = folder, editor.open(folder / "test/a.mlir", TEST)
        editor.ops = editor.open(folder / OPS_FILE, OPS + MORE)
        editor.until(editor.ops, "expected ':'")
        yield editor


def at(document, text):
    return next((number, line.index(text) + 1) for number, line in enumerate(document.lines) if text in line)


def places(locations):
    return sorted((each["uri"].rpartition("/")[2], each["range"]["start"]["line"]) for each in locations)


def changed(edit):
    return places({"uri": uri, **each} for uri, edits in edit["changes"].items() for each in edits)


@pytest.mark.parametrize(
    ("typed", "wanted", "unwanted"),
    [
        ('def A : Toy_Op<"a", [NoTer', "NoTerminator", "I32"),
        ('def A : Toy_Op<"a", [NoTerminator, AllTy', "AllTypesMatch", "AnyType"),
        ('def A : Toy_Op<"a"> {\n  let arguments = (ins I32:$a, Toy_', "Toy_Box", "Toy_NegateOp"),
        ('def A : Toy_Op<"a"> {\n  let results = (outs I3', "I32", "I32Attr"),
        ('def A : Toy_Op<"a"> {\n  let summary = "";\n  let ass', "assemblyFormat", "mnemonic"),
        ("def A : Toy_", "Toy_Op", "Toy_Box"),
        ('def A : Toy_Op<"a"> {\n  let arguments = (ins I32:$lhs);\n  let assemblyFormat = "`(` $', "$lhs", "$input"),
        ('def A : Toy_Op<"a"> {\n  let assemblyFormat = "attr', "attr-dict", "struct"),
        ('include "mlir/IR/OpB', "OpBase.td", "OpBase.h"),
        ('include "to', "toy/", "mlir/"),
    ],
)
def test_completion_offers_what_is_expected(editor, typed, wanted, unwanted):
    document = editor.open(editor.folder / "include/toy/IR/New.td", OPS + typed)
    answer = document.ask("completion", (len(document.lines) - 1, len(document.lines[-1])))
    document.close()
    labels = [each["label"] for each in answer["items"]]
    assert wanted in labels and unwanted not in labels


def test_template_arguments_are_named(editor):
    help = editor.ops.ask("signatureHelp", at(editor.ops, "AllTypesMatch"))
    assert help["signatures"][0]["label"].startswith("Toy_Op<string mnemonic") and help["activeParameter"] == 1
    lines = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
    assert [each["label"] for each in editor.ops.ask("inlayHint", range=lines)] == ["mnemonic:", "traits:"]


def test_a_format_is_coloured_and_a_record_folds(editor):
    line = at(editor.ops, "$input attr-dict")[0]
    lines = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
    lengths = editor.ops.ask("semanticTokens/range", range=lines)["data"][2::5]
    assert lengths == [*map(len, ["assemblyFormat", "$input", "attr-dict", "type", "$input"])]
    assert {"startLine": 1, "endLine": line} in editor.ops.ask("foldingRange")


@pytest.mark.parametrize("text", ["Toy_NegateOp", "$input attr-dict"])
def test_hover_shows_a_line_that_the_op_accepts(editor, text):
    assert "%result = toy.negate %input : f32" in editor.ops.ask("hover", at(editor.ops, text))["contents"]["value"]


def test_workspace_symbols_have_records_ops_and_passes(editor):
    names = {each["name"] for each in editor.request("workspace/symbol", {"query": "toy"})}
    assert {"Toy_Op", "Toy_NegateOp", "toy.negate", "!toy.box", "--toy-fold"} <= names


def test_references_are_the_same_from_ir_and_from_the_def(editor):
    uses = [(name, line) for name in ("a.mlir", "b.mlir") for line in (3, 5)]
    for document, text in ((editor.ir, "toy.negate %f"), (editor.ops, "Toy_NegateOp"), (editor.ops, '"negate"')):
        assert places(document.ask("references", at(document, text), context={"includeDeclaration": False})) == uses
    for text, line in (("!toy.box", 2), ("toy-fold", 0)):
        found = editor.ir.ask("references", at(editor.ir, text), context={"includeDeclaration": False})
        assert places(found) == [("a.mlir", line), ("b.mlir", line)]


def test_a_mnemonic_is_renamed_in_its_def_the_tests_and_their_checks(editor):
    edit = editor.ir.ask("rename", at(editor.ir, "toy.negate %f"), newName="toy.flip")
    assert changed(edit) == [("ToyOps.td", 1), *((name, line) for name in ("a.mlir", "b.mlir") for line in (1, 3, 5))]
    assert {each["newText"] for edits in edit["changes"].values() for each in edits} == {"flip"}
    assert any("still named in Ops.cpp" in str(each.get("params")) for each in editor.heard)


def test_a_class_is_renamed_in_all_files(editor):
    found = changed(editor.ops.ask("rename", at(editor.ops, "Toy_Op<"), newName="Base"))
    assert [name for name, _ in found] == [BASE_FILE.rpartition("/")[2], "ToyOps.td", "ToyOps.td"]


@pytest.mark.parametrize(
    ("text", "name"), [('"negate"', "scope"), ("Toy_Op<", "Op"), ("AnyType:", "Any"), ("Fold", "a b")]
)
def test_a_rename_that_would_break_something_is_refused(editor, text, name):
    line, column = at(editor.ops, text)
    params = {"textDocument": {"uri": editor.ops.uri}, "position": {"line": line, "character": column}, "newName": name}
    editor.send({"id": "rename", "method": "textDocument/rename", "params": params})
    assert "Cannot rename" in editor.wait(lambda message: message.get("id") == "rename")["error"]["message"]


def test_implementation_leads_to_the_dialects_own_cpp(editor):
    found = editor.ir.ask("implementation", at(editor.ir, "toy.negate %f"))
    assert [each["range"]["start"]["line"] for each in found] == [3, 1]
    assert all("lib/toy/" in each["uri"] for each in found)
    assert places(editor.ops.ask("implementation", at(editor.ops, "Fold"))) == [("Ops.cpp", 6)]
