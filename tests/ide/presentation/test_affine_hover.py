"""Hover on maps, sets, index values and `linalg` ops."""

import pytest

from mlir_ls.ide.presentation.hover import hover
from support import at_cursor


def shown(marked):
    return hover(*at_cursor(marked)).markdown


def in_function(body):
    return shown(
        f"#m = affine_map<(d0)[s0] -> (d0 * 32 + s0)>\nfunc.func @f(%n: index, %k: index) {{\n{body}\nreturn\n}}"
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("map<(d0, d1) -> (d0, d1)>", "The identity."),
        ("map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4)>", "affine_map<(d0) -> (d0)>\n```\n\nThe identity."),
        ("map<(d0, d1, d2) -> (d2, d0, d1)>", "A permutation."),
        ("map<(d0, d1, d2) -> (d0, d2)>", "A projection (as an operand's map, a broadcast). Does not use `d1`."),
        ("map<(d0, d1) -> (0, d1)>", "A broadcast, with result 0 always 0."),
        ("map<()[s0] -> (3)>", "A constant. Does not use `s0`."),
        ("map<(d0) -> (d0 floordiv 4, d0 mod 4)>", "A tiling of `d0` by `4`."),
        ("map<(d0) -> ((d0 + 1) floordiv 4, (d0 + 1) mod 4)>", "A tiling of `d0 + 1` by `4`."),
        ("map<(d0) -> (d0 ceildiv 2)>", "d0 | 0 1 2 3 4 5 6 7 8 9\n-> | 0 1 1 2 2 3 3 4 4 5"),
        ("set<(d0) : (d0 >= 1, d0 <= 2)>", "d0 |  0  1  2  3"),
        ("set<(d0, d1) : (d0 - d1 == 0)>", "    1 |  .  #  .  ."),
        ("set<(d0) : (d0 mod 2 - 2 >= 0)>", "Empty."),
        ("set<(d0) : (d0 mod 2 >= 0)>", "Holds every point."),
    ],
)
def test_a_map_or_a_set(text, said):
    for marked in (f"#‸a = affine_{text}", f'"x.y"() {{a = aff‸ine_{text}}} : () -> ()'):
        assert said in shown(marked)


def test_a_simplest_map_is_not_simplified():
    assert "Simplified" not in shown("#‸a = affine_map<(i, j) -> (i * 4 + j)>")


def test_a_map_in_a_comment_or_a_string_is_text():
    for marked in ('{a = "aff‸ine_map<() -> ()>"} : () -> ()', ": () -> () // aff‸ine_map<() -> ()>"):
        assert hover(*at_cursor(f'"x.y"() {marked}')) is None


def test_a_use_shows_its_own_operands():
    assert "`(%n * 32 + %k)`" in in_function("affine.for %i = #‸m(%n)[%k] to #m(%k)[%n] {}")
    assert "`(%k * 32 + %n)`" in in_function("affine.for %i = #m(%n)[%k] to #‸m(%k)[%n] {}")
    assert "`(%n - 1 == 0)`" in in_function("affine.if affine_set<(d0) :‸ (d0 == 1)>(%n) {}")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("affine.for %‸i = 1 to 11 step 4 {}", "1..9, in steps of 4."),
        ("affine.for %‸i = 0 to %n {}", "at least 0, with `0 <= %i < %n`."),
        ("affine.parallel (%i, %‸j) = (0, 2) to (4, 3) {}", "always 2."),
        ("affine.for %‸i = 3 to 3 {}", "empty, since this never runs."),
        ("%c = arith.constant 5 : index affine.for %i = 0 to 4 { %‸a = affine.apply #m(%i)[%c] }", "5..101."),
        ("%‸a = affine.min affine_map<()[s0] -> (s0, 8)>()[%n]", "at most 8."),
    ],
)
def test_ranges(body, said):
    assert in_function(body).endswith(f"Range: {said}")


def test_a_carried_value_has_no_range():
    assert "Range" not in in_function("affine.for %i = 0 to 4 iter_args(%‸a = %n) -> index { affine.yield %a : index }")


def test_a_linalg_op_as_loops():
    text = """func.func @f(%A: memref<4x8xf32>, %B: memref<8x?xf32>, %C: memref<4x?xf32>) {
      linalg.mat‸mul ins(%A, %B : memref<4x8xf32>, memref<8x?xf32>) outs(%C : memref<4x?xf32>)
      return
    }"""
    loops = "for i in 0..3  parallel\nfor j in 0..?  parallel\nfor k in 0..7  reduction"
    assert f"{loops}\nins  %A[i, k], %B[k, j]\nouts %C[i, j]" in shown(text)


def test_a_generic_op_has_its_own_kinds():
    text = """func.func @f(%A: memref<9xf32>, %s: memref<f32>) {
      linalg.gen‸eric {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>],
                       iterator_types = ["reduction"]} ins(%A : memref<9xf32>) outs(%s : memref<f32>) {
      ^bb0(%a: f32, %b: f32):
        linalg.yield %a : f32
      }
      return
    }"""
    assert "for i in 0..8  reduction\nins  %A[i]\nouts %s\n" in shown(text)


def test_a_linalg_op_that_does_not_fit_its_operands_has_no_loops():
    text = """func.func @f(%A: memref<4xf32>) {
      linalg.trans‸pose ins(%A : memref<4xf32>) outs(%A : memref<4xf32>) permutation = [1, 0]
      return
    }"""
    assert "for i in" not in shown(text)
