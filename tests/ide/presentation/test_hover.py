import pytest

from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ods.model.documentation import Documentation
from support import at_cursor, stock_context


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
                "lhs        %a : i8\nrhs        %a : i8\n-> result  %b : i8\n",
                '%b = "arith.addi"(%a, %a) : (i8, i8) -> i8',
            ],
        ),
        ("arith.ad‸di %a,", ["- `%lhs`, `%rhs`: signless-integer-like", "- attribute `overflowFlags` (optional)"]),
        ("llvm.func @‸f(i8, ...) -> i8", ["llvm.func @f(i8, ...) -> i8\n"]),
        ("func.func @‸f(%a: i8, %b: i1) -> (i8, i1) {\n}", ["func.func @f(%a: i8, %b: i1) -> (i8, i1)\n"]),
        ("memref.global @‸g : memref<2xi8>", ["memref.global @g : memref<2xi8>"]),
        ("aff‸ine.for %i = 0 to 2 {\n}", ["affine.for %i = max? lower to", '^bb0(%i: index):\n  "affine.yield"()']),
        ("func.func @f() {\n  cf.br ^‸b\n^b:\n  cf.br ^b\n}", ["Reached from the entry, `^b`."]),
        ('func.func private @f(i8) -> f32\n"d.op"() {s = @‸f} : () -> ()', ["func.func @f(i8) -> f32"]),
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
    assert 'func.func @"a b"()' in hover(*at_cursor('func.func private @"a‸ b"()')).markdown


DESCRIPTION = f"""\
Syntax:

```
op ::= `arith.negf` value
```

Flips the sign, e.g. of
zero. {"And so on. " * 100}

{"More prose. " * 500}

```mlir
// Unlike arith.negf:
%no = arith.subf %x, %y : f32

%yes = arith.negf %x : f32
```
"""


def test_an_op_leads_with_what_it_does_and_stays_short(monkeypatch):
    record = Documentation("ops.td", 0, 0, 0, "negation", DESCRIPTION)
    monkeypatch.setitem(stock_context().documentation, "arith.negf", record)
    markdown = hover(*at_cursor("%a = arith.constant 1.0 : f32\n%b = arith.ne‸gf %a : f32")).markdown
    order = [
        "**`arith.negf`** ",
        "operand    %a : f32",
        "```mlir\n%yes = ",
        "e.g. of zero.",
        "Syntax:",
        "Generic form:",
    ]
    assert sorted(order, key=markdown.index) == order
    assert len(markdown) < 800 and "::=" not in markdown and "so on.\n" in markdown


@pytest.mark.parametrize("head", ["func.func @‸f", "func.fu‸nc @f"])
def test_a_long_signature_has_a_line_for_each_of_its_first_arguments(head):
    arguments = ", ".join(f"%w{n}: tensor<{n}x64xf32>" for n in range(300))
    markdown = hover(*at_cursor(f"{head}({arguments}) -> i8 {{\n}}")).markdown
    assert "@f(\n  %w0: tensor<0x64xf32>,\n  %w1: " in markdown and "\n  // and 292 more\n) -> i8\n" in markdown
    assert len(markdown) < 600


def test_many_operands_are_counted():
    operands, types = ", ".join(["%a"] * 50), ", ".join(["i8"] * 50)
    markdown = hover(*at_cursor(f"func.func @f(%a: i8) {{\n  ret‸urn {operands} : {types}\n}}")).markdown
    assert "operands  %a, %a, %a, %a : i8  // and 46 more\n" in markdown


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("affine.apply ‸affine_map<(i)[n] -> (i + n)>(%s#0)[%s#1]", "Here: `(%s#0 + %s#1)`"),
        ("affine.for %‸i = 0 to %s#0 {\n}", "%i < %s#0`"),
        ("arith.ad‸di %s#0, %s#1 : index", '"arith.addi"(%s#0, %s#1)'),
    ],
)
def test_the_first_result_of_a_group_keeps_its_number(line, expected):
    text = f"func.func @f(%n: index) {{\n%s:2 = arith.mului_extended %n, %n : index\n{line}\nreturn\n}}"
    assert expected in hover(*at_cursor(text)).markdown
