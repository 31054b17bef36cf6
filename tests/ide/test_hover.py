import pytest

from mlir_ls.ide.hover import hover
from support import at_cursor


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "!t = tensor<2x?xf32>\nfunc.func @f(%‸a: !t) {\n  return\n}",
            ["%a : tensor<2x?xf32>\n", "Argument 0 of `func.func`"],
        ),
        (
            "%c = arith.constant 1 : i8\n%‸b = arith.cmpi eq, %c, %c : i8",
            ["%b : i1\n", "Result of `arith.cmpi`, on line 2"],
        ),
        ('%r:2 = "d.op"() : () -> (i8, f16)\n"d.use"(%‸r#1) : (f16) -> ()', ["%r#1 : f16\n", "Result 1 of `d.op`"]),
        ("%m = paint.mix\n%r = arith.negf %‸m : f32", ["%m : f32\n"]),
        ("func.func @f(%‸m: memref<4xf32, affine_map<(i) -> (1 + i + 1)>, 0>) {\n return\n}", ["(d0) -> (d0 + 2)>>\n"]),
        (
            "%a = arith.constant 1 : i8\n%b = arith.ad‸di %a, %a : i8",
            [
                "Adds two integers.",
                "arith.addi %lhs, %rhs (overflow $overflowFlags)? {…}? : type(result)",
                "- `%lhs`, `%rhs`: signless-integer-like",
                "- attribute `overflowFlags` (optional)",
                '%b = "arith.addi"(%a, %a) : (i8, i8) -> i8',
            ],
        ),
        ("aff‸ine.for %i = 0 to 2 {\n}", ["affine.for %i = max? lower to", '^bb0(%i: index):\n  "affine.yield"()']),
        ("func.func @f() {\n  cf.br ^‸b\n^b:\n  cf.br ^b\n}", ["Reached from the entry, `^b`."]),
        ('func.func private @f(i8) -> f32\n"d.op"() {s = @‸f} : () -> ()', ["func.func @f : (i8) -> f32"]),
        ("#a = [1, 2]\n#b = {x = #‸a}", ["#a = [1, 2]"]),
        ("#m = affine_map<(i, j)[n] -> (i + ‸n)>", ["Symbol 0, printed as `s0`."]),
        ("#m = affine_map<(i, ‸j)[n] -> (i + n)>", ["Dimension 1, printed as `d1`."]),
    ],
)
def test_hover(text, expected):
    markdown = hover(*at_cursor(text)).markdown
    assert [each for each in expected if each not in markdown] == [], markdown


def test_backticks_cannot_end_the_code_block():
    markdown = hover(*at_cursor('#‸a = "``` **bold**"')).markdown
    assert markdown == '````mlir\n#a = "``` **bold**"\n````'


def test_a_long_value_is_cut():
    assert len(hover(*at_cursor(f'#‸a = "{"x" * 100_000}"')).markdown) < 5000


def test_a_symbol_keeps_the_quotes_that_it_needs():
    assert 'func.func @"a b" : ' in hover(*at_cursor('func.func private @"a‸ b"()')).markdown
