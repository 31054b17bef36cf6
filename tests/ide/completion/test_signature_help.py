import pytest

from mlir_ls.ide.completion.signature_help import signature_help
from support import CURSOR, at_cursor

AROUND = """\
func.func private @declared(i32, f32) -> (i64, i1)
llvm.func @low(i32, f32) -> i64
func.func @f(%n: i32, %x: f32) {
  LINE
  return
}
"""


def shown(line):
    """The label, with the current operand in guillemets."""
    found = signature_help(*at_cursor(AROUND.replace("LINE", line if CURSOR in line else line + CURSOR)))
    if found is None or found.active is None:
        return found and found.label
    start, end, _ = found.parameters[found.active]
    return f"{found.label[:start]}«{found.label[start:end]}»{found.label[end:]}"


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("%r = arith.divui ", "arith.divui «%lhs», %rhs"),
        ("%r = arith.divui %n", "arith.divui «%lhs», %rhs"),
        ("%r = arith.divui %n,", "arith.divui %lhs, «%rhs»"),
        ("%r = arith.divui %n, ‸%n : i32", "arith.divui %lhs, «%rhs»"),
        ("%r = arith.divui %n,\n    ", "arith.divui %lhs, «%rhs»"),
        ("%r = arith.divui %n, %n : ", "arith.divui %lhs, %rhs"),
        ("%r = arith.divui oops, ", "arith.divui %lhs, %rhs"),
        ("memref.store %x, %m[%i, ", "memref.store %value, %memref [«%indices…»]"),
        ('%r = "arith.select"(%c, ', '"arith.select"(%condition, «%true_value», %false_value)'),
        ("scf.for %i = %a to ", "scf.for unsigned? %i = %lower to «%upper» step"),
        (
            "scf.for %i = %a to %b step %c iter_args(%d = ",
            "scf.for unsigned? %i = %lower to %upper step %step (iter_args(%a = «%init»",
        ),
        ("affine.store %x, %m[", "affine.store %value, %memref[«subscripts»]"),
        ("tensor.extract_slice %t[0] [", "tensor.extract_slice %source [%offsets…] [«%sizes…»]"),
        ("return ‸%n : i32", "func.return {…}? («%operands…»"),
        ("call @f(", "@f(«%n: i32», %x: f32)"),
        ("call @f(%n, %x‸) : (i32, f32) -> ()", "@f(%n: i32, «%x: f32»)"),
        ("call @f(%n, %x, ", "@f(%n: i32, %x: f32)"),
        ("%r:2 = call @declared(%n, ", "@declared(i32, «f32») -> (i64, i1)"),
        ("%r = llvm.call @low(%n, ", "@low(i32, «f32») -> i64"),
        ("call @absent(", "func.call $callee («%operands…»)"),
    ],
)
def test_the_current_operand_is_marked(line, label):
    assert shown(line).startswith(label)
    assert ("«" in shown(line)) == ("«" in label)


@pytest.mark.parametrize(
    "line",
    ["", "// arith.addi ", "paint.mix %n, ", "%r = arith.ad", "%r = arith.addi %n, %n : i32\n  ", "scf.if %c { "],
)
def test_there_is_none_outside_an_op_with_a_definition(line):
    assert shown(line) is None


@pytest.mark.parametrize(
    "line",
    [
        "%r = arith.addi %n, %n : i32",
        "%r = arith.addi %n, %n : i32 ‸// sum",
        "call @f(%n, %x) : (i32, f32) -> ()",
        "scf.if %c {\n  } ",
        "%r = arith.addi %n, %n\n  %s",
    ],
)
def test_it_ends_with_the_op(line):
    assert shown(line) is None


def test_operands_that_were_left_out_are_passed_over():
    line = "gpu.launch_func @m::@k blocks in (%a, %a, %a) threads in (%a, %a, %a) args("
    assert "«%kernelOperands»" in shown(line)


def test_the_syntax_is_shown_once():
    assert "%" not in signature_help(*at_cursor("scf.for %i = ‸")).documentation


def test_an_operand_has_its_constraint():
    found = signature_help(*at_cursor("memref.dealloc ‸"))
    assert found.parameters[0].documentation.startswith("memref: ranked or unranked memref")
