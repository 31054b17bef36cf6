import random
import re
from pathlib import Path

import pytest

from mlir_ls.ide.refactoring.formatting import formatting_edits
from support import document, edited, errors, mlir_opt

FIXTURES = sorted(Path(__file__).parents[2].rglob("*.mlir"))
TIDY = """\
#map = affine_map<(d0, d1) -> (d0 + d1)>
module {
  // Adds.
  func.func @f(%a: i32, %c: i1) -> i32 {
    %p:2 = arith.mului_extended %a, %a : i32 loc("f.py":1:2)
    scf.if %c {
      "paint.mix"(%p#0) ({
      ^bb0(%x: f32):
        paint.dry %x
      }, {
      }) {name = "a ,  b"} : (i32) -> ()
    } else {
      // Nothing.
    }

    cf.br ^exit(%a : i32)
  ^exit(%r: i32):  // pred: ^bb0
    return %r : i32
  }
}
"""


def formatted(text, lines=None):
    return edited(text, formatting_edits(document(text), lines))


def test_tidy_text_gets_no_edits():
    assert formatting_edits(document(TIDY)) == []


@pytest.mark.parametrize("margin", ["", "\t", "       "])
def test_indentation_follows_the_regions(margin):
    assert formatted(re.sub(r"(?m)^ *(?=.)", margin, TIDY)) == TIDY


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("%a=arith.constant   1:i32  ", "%a = arith.constant 1 : i32"),
        ("func.func private @f( i32 ,f32 )->memref<4xf32,1>", "func.func private @f(i32, f32) -> memref<4xf32, 1>"),
        ("module attributes{a.b=[ 1.0e+3,-2.0 ]}{ }", "module attributes {a.b = [1.0e+3, -2.0]} { }"),
        ("#s=affine_set<(d0):(d0+1>=0,d0==0)>", "#s = affine_set<(d0) : (d0 + 1>=0, d0 == 0)>"),
        ('"a.b"(){c=@x::@y}:()->!a.t<1,  2>   // x  ,y ', '"a.b"() {c = @x::@y} : () -> !a.t<1,  2>   // x  ,y '),
        ('"a.b"() ({ ^bb0(%a: i8): "a.c"() : () -> () }) : () -> ()', None),
        ("paint.mix  %a,%b:f32", None),
        ("module {\n// CHECK: module\n  module {}\n}", None),
        ("{-#\n      external_resources: {a:{b:true}}\n#-}", None),
    ],
)
def test_gaps(text, wanted):
    assert formatted(text) == (wanted or text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("module\n    {\nmodule {}\n    }\n", "module\n    {\n      module {}\n    }\n"),
        ("module\n    {\nmodule {}\n}\n", "module\n    {\n  module {}\n}\n"),
        ("module\n  {\n  module {} }\n", "module\n  {\n  module {} }\n"),
    ],
)
def test_a_region_follows_its_opening_line_if_its_closing_brace_does(text, wanted):
    assert formatted(text) == formatted(wanted) == wanted


def test_a_continuation_moves_with_its_op():
    text = 'module {\n"a.b"() {\nc = 1,\n        d = 2\n}\n      : () -> ()\n}\n'
    assert formatted(text) == 'module {\n  "a.b"() {\n    c = 1,\n          d = 2\n  }\n        : () -> ()\n}\n'


@pytest.mark.parametrize("op", ['"a.b"() : () -> ', "a.b : "])
def test_the_lines_inside_an_unknown_type_are_its_own(op):
    body = "!a.t<  \n     x.y ,1\n \nz.w>"
    assert formatted(f"module {{\n{op}{body}\na.c\n}}\n") == f"module {{\n  {op}{body}\n  a.c\n}}\n"


def test_a_broken_op_is_left_alone():
    text = "func.func @f(%a:i8){\n      arith.addi   %a,:i8  \nmath.absi %lost:i8\nreturn\n}\n"
    wanted = "func.func @f(%a: i8) {\n      arith.addi   %a,:i8  \n  math.absi %lost : i8\n  return\n}\n"
    assert formatted(text) == wanted


def test_no_line_is_indented_into_a_broken_op():
    text = "module {\narith.addi %a,\n%b =\n  arith.constant true\n}\n"
    assert formatted(formatted(text)) == formatted(text) == text


def test_indentation_stays_where_braces_do_not_balance():
    text = "module {\n    module {\n    %a=arith.constant true\n}\n// -----\n   module {}\n"
    assert formatted(text) == text.replace("   module {}", "module {}").replace("=", " = ")


def test_line_endings_and_a_byte_order_mark_stay():
    assert formatted("\ufeff  module {\r\nmodule {}\r\n}") == "\ufeffmodule {\r\n  module {}\r\n}"


def test_a_range_gets_just_its_share_of_the_edits():
    opened = document(re.sub(r"(?m)^ *(?=.)", "", TIDY).replace(" = ", "="))
    whole = formatting_edits(opened)
    for line in range(len(opened.lines)):
        lines = range(line, line + 2)
        assert formatting_edits(opened, lines) == [each for each in whole if each.range.start.line in lines]


@pytest.fixture(scope="module")
def samples():
    """Fixtures with their indentation scrambled, each with what formatting makes of it."""
    chance = random.Random(5)
    texts = [path.read_text("utf-8") for path in chance.sample(FIXTURES, 12)]
    texts = [re.sub(r"(?m)^ +", lambda _: " " * chance.randrange(1, 6), text) for text in texts]
    return [(text, formatted(text)) for text in texts]


def test_only_white_space_changes_and_only_once(samples):
    for before, after in samples:
        assert re.sub("[ \t]", "", before) == re.sub("[ \t]", "", after)
        assert errors(before) == errors(after)
        assert formatted(after) == after


def test_the_compiler_prints_the_same(samples):
    before, after = (mlir_opt("// -----\n".join(texts)).stdout for texts in zip(*samples))
    assert before == after != ""
