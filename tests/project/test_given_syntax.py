"""Formats for hand-written syntax, from the settings."""

import pytest

from mlir_ls.cli import main
from projects import found_in, opened, toy

HAND_WRITTEN = """
class Hand<string name> : Toy_Op<name> {
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) { return parseUsual(parser, result); }
  }];
}
def Add : Hand<"hand.add"> { let arguments = (ins F32:$a, F32:$b); let results = (outs F32:$sum); }
def Use : Hand<"hand.use"> { let arguments = (ins AnyType:$a); }
def Tile : TypeDef<Toy_Dialect, "Tile"> {
  let mnemonic = "tile"; let parameters = (ins "int":$size); let hasCustomAssemblyFormat = 1;
}
def Wrap : Toy_Op<"wrap"> {
  let arguments = (ins AnyType:$a, OptionalAttr<I64Attr>:$n);
  let assemblyFormat = "$a (`by` custom<Count>($n)^)? attr-dict `:` custom<Short>(type($a))";
}
def Token : TypeDef<Toy_Dialect, "Token"> { let mnemonic = "token"; }
def Start : Toy_Op<"start"> { let results = (outs Token:$token); let hasCustomAssemblyFormat = 1; }
def Scope : Toy_Op<"scope", [NoTerminator]> {
  let regions = (region AnyRegion:$body); let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "toy"; } }];
}
"""
FORMATS = '["operands attr-dict `:` type(operands) `->` type(results)", "operands attr-dict `:` type(operands)"]'
TILES = "%t: !toy.tile<4>, %b: !toy.box<f32>"


def project_with(folder, settings, **files):
    return opened(toy(folder, HAND_WRITTEN, **{"mlir-ls.toml": settings}, **files))


@pytest.mark.parametrize("selector", ["Hand", '"toy.hand.*"', '"parseUsual()"'])
def test_ops_are_chosen_by_class_name_or_helper(tmp_path, selector):
    project = project_with(tmp_path, f"[formats]\n{selector} = {FORMATS}")
    assert found_in(project, "%s = toy.hand.add %f, %f : f32, f32 -> f32\n toy.hand.use %s : f32") == []
    assert "expected ':'" in found_in(project, "toy.hand.use %f f32")[0]
    assert "must be 32-bit float" in found_in(project, "%s = toy.hand.add %f, %i : f32, i32 -> f32")[0]


def test_a_directive_reads_a_type_or_a_format(tmp_path):
    project = project_with(tmp_path, '[directives]\nShort = "type"\n"toy.Count" = "`[` $0 `]`"')
    assert found_in(project, "toy.wrap %b by [3] : box<f32>\n toy.wrap %t : !toy.tile<4>", TILES) == []
    assert "different type" in found_in(project, "toy.wrap %b : box<i32>", TILES)[0]
    assert "expected '['" in found_in(project, "toy.wrap %b by 3 : box<f32>", TILES)[0]


@pytest.mark.parametrize("syntax", ["`<` $size `>`", "text"])
def test_a_type_is_compared_once_its_syntax_is_given(tmp_path, syntax):
    uses = '"a.use"(%t) : (!toy.tile< 4 >) -> ()\n "a.use"(%t) : (!toy.tile<5>) -> ()'
    found = found_in(project_with(tmp_path, f'[formats]\n"!toy.tile" = "{syntax}"'), uses, TILES)
    assert ["!toy.tile<5>" in each for each in found if each.startswith("error")] == [True]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('[formats]\nHnad = "attr-dict"', "did you mean 'Hand'?"),
        ('[formats]\nHand = "type("', "in the format"),
        ('[formats]\nHand = "$c attr-dict"', "it has no $c"),
        ('[formats]\n"toy.hand.add" = "$a attr-dict"', "$b is left out"),
        ('[formats]\ntoy.hand = "attr-dict"', "in quotes"),
        ("[formats]\nHand = 1", "must be a string"),
        ('[directives]\nLong = "type"', "no format has custom<Long>"),
        ('[directives]\nCount = "$1"', "has no $1"),
    ],
)
def test_a_wrong_entry_is_named_with_its_line(tmp_path, entry, message):
    project = project_with(tmp_path, f"# Ours\n{entry}")
    (fault,) = project.settings.faults + project.definitions.setting_faults
    assert fault.line == 2 and message in fault.message


def test_what_the_definition_says_holds_without_an_entry(tmp_path):
    project = project_with(tmp_path, "")
    assert "undeclared" in found_in(project, "toy.scope {\n %n = negate %lost : f32\n }")[0]
    assert "different type" in found_in(project, "%t = toy.start now\n toy.negate %t : f32")[0]


def test_an_op_whose_definition_is_broken_draws_no_error(tmp_path):
    broken = 'def B : Toy_Op<"b"> { let arguments = (ins F32:$a, F32:$b); let assemblyFormat = "$a attr-dict"; }'
    assert found_in(opened(toy(tmp_path, broken)), "toy.b %f, %f") == []


def test_only_what_reads_every_use_is_suggested(tmp_path, monkeypatch, capsys):
    uses = ["%s = toy.hand.add %f, %f : f32, f32 -> f32", "toy.hand.use %s : f32", "%k = toy.start now 1"]
    body = "\n".join([*uses, "toy.wrap %b : box<f32>", "return"])
    project_with(tmp_path, "", **{"a.mlir": f"func.func @f(%f: f32, {TILES}) {{\n{body}\n}}"})
    monkeypatch.chdir(tmp_path)
    assert main(["dialects", "--suggest"]) == 0
    suggested = capsys.readouterr().out
    assert "parseUsual()" in suggested and "toy.start" not in suggested
    project = project_with(tmp_path, suggested)
    assert project.definitions.setting_faults == [] and found_in(project, "toy.hand.use %f f32")
    assert main(["dialects", "--untested"]) == 0
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == ["toy.negate", "toy.scope"]
