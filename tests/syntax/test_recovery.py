"""One slip is one error, and what is around it is still checked."""

import pytest

from support import errors

TEMPLATE = """\
module {
  func.func @f(%x: i32, %n: index, %c: i1) -> i32 {
    %before = arith.addi %x, %x : i32
    SLIP
    %after = arith.addf %before, %before : i32
    return %after : i32
  }
}
"""


@pytest.mark.parametrize(
    "slip",
    [
        "%t = arith.addi %x %x : i32",
        "%t = arith.addi %x,",
        "%t =",
        "%t",
        "arith.",
        '%t = "arith.addi"(%x, ',
        '%t = "arith.add',
        "%t = memref.alloc() {alignment = 8 : memref<2xf32>",
        "%t = memref.alloc() alignment = 8} : memref<2xf32>",
        "%t = memref.alloc() : memref<2x",
        "%t = memref.alloc() : !demo.buffer<2, (",
        "%t = arith.constant dense<[[1, 2], [3",
        "affine.for %i = 0 to 8 {",
        "affine.for %i = 0 to 8 {\n      arith.addi %i, %i : index",
        "affine.for %i = 0 to 8\n      arith.addi %i, %i : index\n    }",
        "affine.for %i = 0 too 8 {\n      arith.addi %i, %i : index\n    }",
        "scf.if %c {\n    } els {\n    }",
        "}",
        "\n}",
        "\n  }",
        ")",
        "\\",
    ],
)
def test_one_slip_is_one_error(slip):
    found = errors(TEMPLATE.replace("SLIP", slip))
    last = 4 + slip.count("\n")
    assert len(found) == 2, found
    assert 4 <= found[0][0] <= last + 1
    assert found[1] == (last + 1, "'arith.addf' op operand #0 must be floating-point-like, but got 'i32'")


def test_a_broken_op_still_defines_its_results():
    assert [line for line, _ in errors("%a:2 = arith.oops\n%b = arith.addi %a#0, %a#1 : i8\nmath.absf %a : f32")] == [1]


def test_a_broken_alias_is_not_reported_at_its_uses():
    assert [line for line, _ in errors("!t = tensor<2xf32\n!u = tuple<!t>\nfunc.func private @f(!u, !t)")] == [1]


def test_indentation_is_ignored_while_braces_balance():
    assert errors("  module {\nfunc.func @f() {\nreturn\n      }\n}") == []


@pytest.mark.parametrize(
    "banner",
    ["// -----", "// -----// IR Dump After CSE (cse) //----- //", "// *** IR Dump After Canonicalizer ***"],
)
def test_parts_are_independent(banner):
    assert errors(f"func.func private @f()\n{banner}\nfunc.func private @f()") == []


def test_a_rule_of_dashes_does_not_split():
    assert len(errors("func.func private @f()\n// ---------- helpers ----------\nfunc.func private @f()")) == 1


def test_nesting_up_to_the_limit_is_fine_and_beyond_it_is_one_error():
    assert errors("module {\n" * 500 + "}\n" * 500) == []
    assert errors("module {\n" * 600 + "}\n" * 600) == [(501, "regions are nested more than 500 deep")]
    assert errors("#a = " + "[" * 50_000 + "]" * 50_000) == [(1, "this is nested too deeply")]


def test_two_lost_headers_under_one_line_do_not_swallow_the_rest():
    lost = (
        "  %a = arith.constant 1 : i8\n      %b = arith.addi %a, %a : i8\n    }\n    %c = arith.addi %a, %a : i8\n  }\n"
    )
    text = f"func.func @f() {{\n{lost}  return\n}}\nfunc.func @g() -> i8 {{\n  return %x : i8\n}}"
    assert [each for each in errors(text) if each[0] > 6] == [(10, "use of undeclared SSA value name")]
