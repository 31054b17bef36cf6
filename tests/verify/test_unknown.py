"""What cannot be known is not reported. The compiler rejects most of these only for lack of the dialect."""

import pytest

from support import errors


@pytest.mark.parametrize(
    "text",
    [
        "func.func private @f(memref<4xi8, #npu.bank<3>>, memref<2x!npu.word>, vector<2x!npu.word>)",
        "func.func @f(%p: !tt.ptr<f32>) -> !tt.ptr<f32, 1> {\n  return %p : !tt.ptr<f32, 1>\n}",
        "func.func @f(%p: tensor<2x!a.p<f32>>) -> tensor<2x!a.p<f32, 1>> {\n  return %p : tensor<2x!a.p<f32>>\n}",
        "func.func @f(%x: !fp.posit) {\n  arith.addf %x, %x : !fp.posit\n  return\n}",
        "scf.forall (%i) in (4) {\n} {mapping = [#npu.core<x>]}",
        "func.func @f() {\n  npu.exit\n}",
        "npu.graph {\n  %a = arith.addi %b, %b : i8\n  %b = arith.addi %a, %a : i8\n}",
        "npu.kernel @k {\n  func.func private @inner()\n  func.call @elsewhere() : () -> ()\n}",
        "npu.func @g()\nfunc.func @f() {\n  call @g() : () -> ()\n  return\n}",
        "%a = arith.constant 1 : i8\nnpu.isolated (%a: f32) {\n  %b = arith.negf %a : f32\n  yield %b\n}",
        "npu.loop %i in 0 to 4\n    attributes {unroll} {\n  affine.apply affine_map<()[s] -> (s)>()[%i]\n}",
        "%t = npu.alloc : tensor<?xf32>{%n}\n%u = npu.switch %t {\n  case 1 : [2, 3]\n}",
        '"llvm.intr.newer"() : () -> ()',
        "transform.my_project.tile %x",
    ],
)
def test_no_error(text):
    assert errors(text) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("func.func @f(%p: !tt.ptr<f32>) -> i64 {\n  return %p : i64\n}", "expects different type than prior uses"),
        ("func.func @f(%p: !tt.ptr<f32>) -> !tt.tile {\n  return %p : !tt.tile\n}", "expects different type"),
        (
            "func.func @f(%p: tensor<2x!a.b<1>>) {\n  tensor.rank %p : tensor<3x!a.b<2>>\n  return\n}",
            "expects different",
        ),
        (
            "npu.kernel {\n  %a = arith.constant 1.0 : f32\n  arith.addi %a, %a : f32\n}",
            "must be signless-integer-like",
        ),
        ('"arith.newer"() : () -> ()', "unregistered operation 'arith.newer'"),
        ("transform.yeild", "did you mean 'transform.yield'?"),
    ],
)
def test_what_is_certain_is_still_an_error(text, message):
    ((_, found),) = errors(text)
    assert message in found


@pytest.mark.parametrize("between", ["\n%b\n  = ", "\n%b,\n%c\n  = ", " %b = "])
def test_an_unknown_op_does_not_swallow_the_next_ones_results(between):
    op = "arith.mulsi_extended" if "%c" in between else "arith.addi"
    assert errors(f"%a = demo.make : i32{between}{op} %a, %a : i32\narith.addi %b, %b : i32") == []
