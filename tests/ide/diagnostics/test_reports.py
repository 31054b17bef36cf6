import re
from pathlib import Path

import pytest

from mlir_ls.base.diagnostics import MOST_OPS_REPORTED, Code
from mlir_ls.ide.diagnostics.reports import diagnostics
from support import document, errors


def function(*lines):
    return "\n".join(["func.func @f(%value: i32, %n: index) {", *(f"  {line}" for line in lines), "  return", "}"])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (function("math.absi %valeu : i32"), "%value"),
        (function("arith.adddi %value, %value : i32"), "arith.addi"),
        ("func.func private @callee()\n" + function("call @calee() : () -> ()"), "@callee"),
        ("func.func @f() {\n  cf.br ^exti\n^exit:\n  return\n}", "^exit"),
        ("#layout = 1\n#b = #layuot", "#layout"),
        ("#m = affine_map<(row) -> (rows)>", "row"),
        ("!t = tensr<f32>", "tensor"),
        (function("arith.cmpi sltt, %n, %n : index"), "slt"),
    ],
)
def test_did_you_mean(text, meant):
    ((_, message),) = errors(text)
    assert message.endswith(f"did you mean '{meant}'?")


@pytest.mark.parametrize(
    ("text", "code", "related_line"),
    [
        (function("%a = math.absi %value : i32", "%a = math.absi %value : i32"), Code.REDEFINED, 1),
        ("func.func private @g(i8)\n" + function("call @g(%value) : (i32) -> ()"), Code.INVARIANT, 0),
        (function("math.absi %later : i32", "%later = math.absi %value : i32"), Code.DOMINANCE, 2),
        ("func.func private @g()\nfunc.func private @g()", Code.REDEFINED, 0),
    ],
)
def test_related_locations(text, code, related_line):
    (found,) = diagnostics(document(text))
    assert (found.code, found.related[0][0].start.line) == (code, related_line)


def test_a_lost_definition_is_one_error_that_lists_the_other_uses():
    (found,) = diagnostics(document(function(*["math.absi %lost : i32"] * 3)))
    assert [found.range.start.line, *(where.start.line for where, _ in found.related)] == [1, 2, 3]


def test_one_hint_for_each_unknown_dialect():
    text = 'paint.mix : !gfx.color\n"paint.dry"() {c = #gfx.red} : () -> ()\n// -----\npaint.mix\n'
    found = diagnostics(document(text))
    assert [(each.severity, each.range.start.line, each.message.split()[1]) for each in found] == [
        ("hint", 0, "'paint'"),
        ("hint", 1, "'gfx'"),
    ]


def test_the_number_of_errors_is_bounded():
    found = diagnostics(document("arith.oops\n" * (MOST_OPS_REPORTED + 5)))
    assert len(found) == MOST_OPS_REPORTED + 1
    assert [each.message for each in found if each.code is Code.LIMIT] == ["5 more ops below have errors"]


def test_every_code_is_documented():
    manual = (Path(__file__).parents[3] / "docs/diagnostics.md").read_text("utf-8")
    assert sorted(re.findall(r"^\| `([a-z-]+)` \|", manual, re.M)) == sorted(Code)
