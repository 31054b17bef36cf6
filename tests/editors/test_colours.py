"""One table of cases holds the TextMate grammars and the Vim syntax files to the same reading."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from support import require

ROOT = Path(__file__).parents[2]

# Each kind's TextMate scope and Vim highlight group.
KINDS = {
    "block": ("keyword.control.block", "Label"),
    "comment": ("comment", "Comment"),
    "directive": ("keyword.other.directive", "SpecialComment"),
    "keyword": (("keyword", "storage"), "Keyword"),
    "name": (("variable.other.value", "variable.parameter"), "Identifier"),
    "number": ("constant.numeric", "Number"),
    "op": ("entity.name.function", "Function"),
    "property": ("variable.other.property", "@property"),
    "string": ("string", "String"),
    "symbol": ("variable.other.constant", "Constant"),
    "type": (("support.type", "entity.name.type"), "Type"),
}

# The lines of one file, so each also shows that those above it have left nothing open.
MLIR = {
    "%a, %b:2 = foo.bar %c#1 : i32": {"%a": "name", "%b": "name", "foo.bar": "op", "%c#1": "name", "i32": "type"},
    "  %0 = call @f() : () -> bf16": {"call": "op", "@f": "symbol", "bf16": "type"},
    '  %r = "foo.bar"() {s = "a.b"}': {'"foo.bar"': "op", "s": "property", '"a.b"': "string"},
    '  "foo.baz"() {index = 1}': {'"foo.baz"': "op", "index": "property"},
    "  scf.for %i = %lb to %ub step %s {": {"scf.for": "op", "%i": "name", "to": "keyword", "step": "keyword"},
    "attributes {llvm.unit} { scf.yield }": {"llvm.unit": "property", "scf.yield": "op"},
    "  return": {"return": "op"},
    "^bb1(%x: !foo.ptr<f8E4M3FN>):": {"^bb1": "block", "!foo.ptr": "type", "f8E4M3FN": "type"},
    "memref<16x?x[7]xf32>": {"memref": "type", "16": "number", "?": "number", "7": "number", "f32": "type"},
    "tensor<0xf32> 0x7FC0 1.5e-3": {"f32": "type", "0x7FC0": "number", "1.5e-3": "number"},
    "!foo.tile<4x8xi1> i32x": {"i1": "type", "8": "number", "i32x": "keyword"},
    "affine_map<(i)[n] -> (k mod 2)> to": {"k": "name", "mod": "keyword", "2": "number", "to": "keyword"},
    "affine_set<(r) : (r >= 0, q == 0)> to": {"q": "name", "to": "keyword"},
    r'@"a b" "x \" // y" i8': {'@"a b"': "symbol", "// y": "string", "i8": "type"},
    '"never closed': {"closed": "string"},
    "affine_map<(never, closed": {"closed": "name"},
    "%v = arith.constant // %w": {"%v": "name", "arith.constant": "op", "%w": "comment"},
    "// CHECK-NEXT: foo.bar": {"CHECK-NEXT:": "directive", "foo.bar": "comment"},
    "// expected-error @+1 {{no}}": {"expected-error": "directive"},
}
TABLEGEN = {
    'def AddOp : Foo_Op<"add", [Pure]> {': {"def": "keyword", "AddOp": "op", "Foo_Op": "type", '"add"': "string"},
    "  let description = [{ a // b": {"let": "keyword", "// b": "string"},
    '    c " d }]; int n = 0b10;': {"d": "string", "int": "type", "0b10": "number"},
    "  let arguments = (ins I32:$lhs);": {"I32": "type", "$lhs": "name"},
    "/* a /* b */ c */ class X;": {"c": "comment", "class": "keyword"},
}


@pytest.fixture(params=[("mlir", "mlir", MLIR), ("tablegen", "td", TABLEGEN)], ids=["mlir", "tablegen"])
def sample(request, tmp_path):
    language, extension, cases = request.param
    file = tmp_path / f"sample.{extension}"
    file.write_text("\n".join(cases))
    return language, file, cases


def check(cases, colours, expected):
    wrong = [
        (line, word, colour)
        for (line, words), row in zip(cases.items(), colours, strict=True)
        for word, kind in words.items()
        for colour in set(row[line.index(word) :][: len(word)])
        if not colour.startswith(expected(kind))
    ]
    assert wrong == []


def test_textmate(sample, make):
    language, file, cases = sample
    require("npm")
    make("editors/vscode/node_modules")
    grammar = ROOT / f"grammar/mlir_ls_grammar/textmate/{language}.tmLanguage.json"
    command = [require("node"), Path(__file__).with_name("scopes.cjs"), grammar, file]
    environment = os.environ | {"NODE_PATH": str(ROOT / "editors/vscode/node_modules")}
    check(cases, json.loads(subprocess.check_output(command, env=environment)), lambda kind: KINDS[kind][0])


def test_vim(sample, nvim):
    _, file, cases = sample
    lua = """
    local rows = {}
    for number, line in ipairs(vim.fn.getline(1, '$')) do
      rows[number] = {}
      for column = 1, #line do
        local id = vim.fn.synID(number, column, true)
        rows[number][column] = id > 0 and vim.api.nvim_get_hl(0, { id = id }).link or ''
      end
    end
    return rows
    """
    check(cases, nvim(file, lua), lambda kind: KINDS[kind][1])
