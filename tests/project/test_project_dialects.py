"""What a project's definitions declare is checked. What its C++ decides is unknown."""

import pytest

from mlir_ls.project import installations
from projects import found_in, opened, toy, write

MORE_OPS = """\
include "mlir/IR/EnumAttr.td"
def Toy_PickOp : Toy_Op<"pick"> {
  let arguments = (ins AnyFloat:$from, Variadic<Index>:$at, ConfinedAttr<I64Attr, [IntPositive]>:$step, I32:$other);
  let results = (outs AnyTypeOf<[I8, I16], "integer">:$result);
  let assemblyFormat = [{
    $from custom<Path>($at, attr-dict) `with` $other `:` type($from) `->` type($result)
  }];
}
def Toy_ScopeOp : Toy_Op<"scope", [NoTerminator, NativeOpTrait<"Mystery">]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Toy_InnerOp : Toy_Op<"inner", [HasParent<"ScopeOp">]> { let hasCustomAssemblyFormat = 1; }
def Toy_StrayOp : Toy_Op<"stray", [HasParent<"other::ThingOp">]> { let assemblyFormat = "attr-dict"; }
def Toy_UntilOp : Toy_Op<"until", [SingleBlockImplicitTerminator<"other::EndOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def Toy_TameOp : Toy_Op<"tame"> {
  let arguments = (ins Type<CPred<"isTame($_self)">, "tame", "::toy::TameType">:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def Toy_OpenOp : Toy_Op<"open", [TypesMatchWith<"content", "box", "result", "cast<BoxType>($_self).getType()">]> {
  let arguments = (ins Toy_Box:$box);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}
def Toy_KeepOp : Toy_Op<"keep", [AllTypesMatch<["inputs", "outputs"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}
def Toy_Mode : I32BitEnumAttr<"Mode", "mode", [I32BitEnumAttrCase<"both", 6>]> { let cppNamespace = "::toy"; }
def Toy_ModeOp : Toy_Op<"mode"> { let arguments = (ins Toy_Mode:$mode); let assemblyFormat = "$mode attr-dict"; }
def Toy_Tag : AttrDef<Toy_Dialect, "Tag"> { let mnemonic = "tag"; let hasCustomAssemblyFormat = 1; }
def Toy_LabelOp : Toy_Op<"label"> {
  let arguments = (ins Toy_Tag:$tag, TypeAttrOf<AnyFloat>:$type, OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$n);
  let assemblyFormat = "$tag `as` $type attr-dict `end`";
}
def Toy_EchoOp : Toy_Op<"echo", [
    PredOpTrait<"it echoes", CPred<"llvm::equal(getIns().getType(), getResultTypes())">>]> {
  let arguments = (ins Variadic<AnyType>:$ins);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$ins attr-dict `:` functional-type($ins, results)";
}
def Toy_ThunkOp : Toy_Op<"thunk"> {
  let results = (outs Type<CPred<"toy_cast<FunctionType>($_self).getNumInputs() == 0">, "a thunk">:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}
def Toy_HalfOp : Toy_Op<"half"> { let assemblyFormat = "$nope ((("; }
"""
TRANSFORM = """\
include "mlir/Dialect/Transform/IR/TransformDialect.td"
def SpinOp : Op<Transform_Dialect, "toy.spin"> {
  let arguments = (ins I32:$turns);
  let assemblyFormat = "$turns attr-dict";
}
"""
OWN_SCF = """\
include "mlir/IR/OpBase.td"
def Own_Dialect : Dialect { let name = "scf"; }
def Own_IfOp : Op<Own_Dialect, "if"> {
  let arguments = (ins F32:$level);
  let assemblyFormat = "`above` $level attr-dict";
}
"""


@pytest.fixture
def project(tmp_path):
    return opened(write(toy(tmp_path, MORE_OPS), {"lib/Spin.td": TRANSFORM}))


def test_valid_uses_draw_nothing(project):
    for body in [
        "%0 = toy.negate %f : f32",
        "%0 = toy.pick %f <a, 1>[%n, %new as b] with %i : f32 -> i8",
        "%0 = toy.pick %f with care with %i : f32 -> i8",
        "toy.scope loudly {\n toy.inner 3\n }",
        "toy.stray",
        "toy.until {\n toy.stray\n }",
        "toy.tame %i : i32",
        "toy.tame %b : i1",
        "toy.tame %b : stripped<1>",
        "%0 = toy.open %b : !toy.box<f32>\n %1 = toy.negate %0 : f32",
        "%0:2 = toy.keep %f, %i : f32, i32\n %1 = arith.addi %0#1, %i : i32",
        "toy.mode both",
        "toy.label <any, 1> as f32 {n = 1} end",
        "toy.label #toy.tag<1> as f32 end",
        "toy.label #toy.shorthand<1> as f32 end",
        "toy.label a as f32 {n = 0} as f32 end",
        "%0:2 = toy.echo %f, %i : (f32, i32) -> (f32, i32)",
        "%0 = toy.thunk : () -> i32",
        "%0 = toy.thunk : !toy.box<f32>",
        "toy.half any thing",
        '"toy.made_in_cpp"() : () -> ()',
        "transform.toy.spin %i",
    ]:
        assert found_in(project, body, "%f: f32, %i: i32, %n: index, %b: !toy.box<f32>") == [], body


def test_what_is_declared_is_checked(project):
    for body, message in [
        ("%0 = toy.negat %f : f32", "did you mean 'toy.negate'"),
        ("%0 = toy.negate %f f32", "expected ':'"),
        ("%0 = toy.negate %i : i32", "operand #0 must be floating-point"),
        ("%0 = toy.pick %f [1] with %i : f32 -> f32", "result #0 must be integer"),
        ("%0 = toy.pick %f [1] with %f : f32 -> i8", "'i32' vs 'f32'"),
        ("%0 = toy.pick %f [1] {step = 0} with %i : f32 -> i8", "attribute 'step' failed to satisfy"),
        ("%0 = toy.pick %f [%nope] with %i : f32 -> i8", "undeclared SSA value"),
        ("toy.label <any, 1> as i32 end", "attribute 'type' failed to satisfy"),
        ("toy.label <any, 1> as f32 {n = 0} end", "attribute 'n' failed to satisfy"),
        ("toy.label #toy.tag<1> f32 end", "expected 'as'"),
        ("%0 = toy.echo %f : (f32) -> i32", "failed to verify that it echoes"),
        ("%0 = toy.echo %f, %f : (f32, f32) -> f32", "failed to verify that it echoes"),
        ("%0 = toy.thunk : (i32) -> i32", "must be a thunk"),
        ("toy.inner 3", "expects parent op 'toy.scope'"),
        ("%0 = ub.poison : !toy.bax<f32>", "did you mean '!toy.box'"),
        ("transform.toy.spin %f", "'i32' vs 'f32'"),
        ("transform.toy.spinn %i", "did you mean 'transform.toy.spin'"),
    ]:
        [found] = found_in(project, body)
        assert found.startswith("error") and message in found, body


def test_what_a_newer_mlir_may_have_is_a_warning(project):
    for body in [
        "%0 = arith.brand_new %i : i32",
        "gpu.barrier softly",
        "%0 = arith.addf %f, %f fastmath<reckless> : f32",
        "%0 = arith.cmpi roughly, %i, %i : i32",
        "%0 = ub.poison {a = #gpu.brand_new<1>} : i32",
    ]:
        [found] = found_in(project, body)
        assert found.startswith("warning") and "MLIR 22" in found and "mlir-ls.toml" in found, body


def test_a_slip_in_an_upstream_op_stays_an_error(project):
    for body in [
        "%0 = arith.adi %i, %i : i32",
        "%0 = arith.addi %i, %i i32",
        "%0 = arith.addf %f, %f fastmath<nnann> : f32",
        "%0 = arith.addf %f, %f fastmth<nnan> : f32",
        "%0 = ub.poison : tensr<2xf32>",
        "%0 = ub.poison : !toy.box<whatever>",
    ]:
        assert [each[:5] for each in found_in(project, body)] == ["error"], body


def test_an_undeclared_mnemonic_may_be_a_shorthand_for_a_declared_one(project):
    def used_as(declared, used):
        return found_in(project, f"%0 = tensor.rank %t : tensor<2xf32, {used}>", f"%t: tensor<2xf32, {declared}>")

    assert used_as("#toy.tag<size = 1>", "#toy.size<1>") == used_as("#toy.size<1>", "#toy.tag<size = 1>") == []
    assert "expects different type" in used_as("#toy.size<1>", "#toy.weight<1>")[0]
    assert "expects different type" in used_as("#toy.size<1>", "#other.tag<1>")[0]


def test_a_dialect_that_declares_no_ops_may_have_any(tmp_path):
    bare = 'include "mlir/IR/OpBase.td"\ndef Bare_Dialect : Dialect { let name = "bare"; }'
    assert found_in(opened(write(toy(tmp_path), {"Bare.td": bare})), "bare.made_in_cpp %f") == []


def test_a_dialect_that_takes_an_upstream_name_gets_none_of_its_rules(tmp_path):
    workspace = opened(write(tmp_path, {"Own.td": OWN_SCF}))
    assert found_in(workspace, "scf.if above %f") == []
    assert "'f32' vs 'i32'" in found_in(workspace, "scf.if above %i")[0]
    assert found_in(workspace, "scf.execute_region {\n}")[0].startswith("warning: custom op 'scf.execute_region' is")


def test_a_missing_include_costs_only_what_depends_on_it(tmp_path):
    more = 'include "toy/Generated.td"\ndef Toy_LostOp : Toy_Op<"lost"> { let arguments = (ins Generated:$x); }'
    workspace = opened(toy(tmp_path, more))
    assert ["toy/Generated.td" in fault.message for fault in workspace.definitions.faults] == [True]
    assert found_in(workspace, "toy.lost %f\n  toy.generated") == []
    assert "must be floating-point" in found_in(workspace, "%0 = toy.negate %i : i32")[0]
    assert "did you mean 'toy.lost'" in found_in(workspace, "toy.losst %f")[0]


def test_with_no_mlir_names_and_documentation_are_known(tmp_path, monkeypatch):
    monkeypatch.setattr(installations, "installed_mlir", lambda: None)
    workspace = opened(toy(tmp_path))
    assert found_in(workspace, "%0 = toy.negate %i : !toy.box<?>") == []
    assert "did you mean 'toy.negate'" in found_in(workspace, "%0 = toy.negat %f : f32")[0]
    assert workspace.definitions.documentation["toy.negate"].description == "Gives the *opposite* number."
    assert workspace.definitions.faults == []
    assert ["libmlir-22-dev" in each for each in workspace.definitions.advice] == [True]


def test_a_broken_op_with_an_open_bracket_leaves_the_next_line_alone(project):
    body = "%t = call @f(%f, %i) : (f32, i32) -> (i3\n  %0:2 = toy.keep %f, %i : f32, i32\n  toy.tame %0#1 : i32"
    assert len(found_in(project, body)) == 1


def test_results_may_be_named_over_several_lines_after_unknown_syntax(project):
    assert found_in(project, "toy.half x\n  %a,\n  %b = toy.keep %f, %i : f32, i32\n  toy.tame %b : i32") == []
