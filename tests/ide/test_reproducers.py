"""Cutting IR apart. The compiler must accept each result."""

import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.ide.edits import applied
from mlir_ls.ide.reproducers.actions import deletions, extractions, replacements
from mlir_ls.ide.reproducers.graphs import MOST_NODES, graph_of
from mlir_ls.ide.reproducers.pieces import CannotExtract
from mlir_ls.ide.reproducers.slices import op_on, slice_of
from mlir_ls.ide.reproducers.wrapping import wrappings
from support import CURSOR, compiler_errors, document

MODULE = """\
#twice = affine_map<(d0) -> (d0 * 2)>
#other = affine_map<(d0) -> (d0 + 1)>
!buffer = memref<8xf32>
memref.global "private" @table : !buffer = dense<1.0>
func.func private @helper(f32) -> (f32, f32)
func.func private @unrelated()
func.func @main(%x: f32, %out: !buffer) -> f32 {
  %table = memref.get_global @table : !buffer
  %pair:2 = call @helper(%x) : (f32) -> (f32, f32)
  %square = arith.mulf %pair#1, %pair#1 : f32
  affine.for %i = 0 to 4 {
    %j = affine.apply #twice(%i)
    %v = affine.load %table[%j] : !buffer
    %sum = arith.addf %v, %square : f32
    affine.store %sum, %out[%i] : !buffer
  }
  return %pair#0 : f32
}
"""


def line_of(text, words):
    return text[: text.index(words)].count("\n")


def marked(*places, text=MODULE):
    for each in places:
        text = text.replace(each.replace(CURSOR, ""), each, 1)
    return text


def offered(feature, text):
    """At one cursor, or between two."""
    pieces = text.split(CURSOR)
    heads = ["".join(pieces[:count]).split("\n") for count in (1, len(pieces) - 1)]
    opened = document("".join(pieces))
    return opened, [*feature(opened, Range(*(Position(len(each) - 1, len(each[-1])) for each in heads)))]


def after(feature, text):
    opened, (action, *_) = offered(feature, text)
    result = "\n".join(applied(opened.lines, action.later() if action.later else action.edits)[0])
    assert compiler_errors(result) == [], result
    return result


def sliced(text, words, depth=None):
    opened = document(text)
    result = slice_of(opened, *op_on(opened, line_of(text, words)), depth)
    assert compiler_errors(result) == [], result
    return result


def test_a_slice_has_what_the_op_needs_and_no_more():
    result = sliced(MODULE, "%sum =")
    assert all(each in result for each in ("#twice =", "memref.global", "private @helper", "arith.mulf"))
    assert not any(each in result for each in ("#other", "@unrelated", "affine.store"))


def test_a_slice_ends_at_its_depth():
    result = sliced(MODULE, "%sum =", 0)
    assert "(%v: f32, %square: f32) -> f32" in result and "@helper" not in result


@pytest.mark.parametrize("words", [line.strip() for line in MODULE.split("\n")[7:-2] if line.strip() != "}"])
def test_each_op_can_be_sliced(words):
    assert words.split(" = ")[-1].split()[0].removeprefix("func.") in sliced(MODULE, words)


def test_an_unknown_dialect_is_sliced_where_its_types_are_known():
    text = (
        'func.func @f(%a: i8) {\n %b = "my.op"(%a) : (i8) -> i1\n %c = my.odd %b\n %d = arith.addi %b, %b : i1\n'
        " my.use %c\n return\n}"
    )
    assert '"my.op"' in sliced(text, "%d =")
    with pytest.raises(CannotExtract, match="the type of '%c', from line 3, is not known"):
        sliced(text, "my.use", 0)


def test_a_selection_becomes_a_function_and_a_call():
    result = after(extractions, marked("‸%pair:2", "%pair#1 : f32‸"))
    assert "func.func private @extracted(%x: f32) -> (f32, f32) {" in result
    assert ", %square = func.call @extracted(%x) : (f32) -> (f32, f32)" in result


def test_a_whole_loop_is_extracted_with_its_free_values():
    result = after(extractions, marked("‸  affine.for", "  }\n‸"))
    assert "func.call @extracted(%table, %square, %out)" in result


def test_an_extraction_that_would_not_be_valid_is_refused():
    with pytest.raises(CannotExtract, match="would not be valid"):
        after(extractions, marked("‸%j =", "#twice(%i)‸"))


def test_a_value_becomes_an_argument_and_what_only_it_used_goes():
    result = after(replacements, marked("%v, %sq‸uare"))
    assert "%out: !buffer, %square: f32) -> f32" in result and "arith.mulf" not in result and "call @helper" in result
    assert "return %pair_1 : f32" in after(replacements, marked("return %pa‸ir#0"))


def test_a_function_with_callers_gets_no_argument():
    text = "func.func @f() -> i8 {\n %‸a = call @f() : () -> i8\n return %a : i8\n}"
    with pytest.raises(CannotExtract, match="@f has callers"):
        after(replacements, text)


@pytest.mark.parametrize(
    ("pasted", "header"),
    [
        ("    ‸%6 = arith.addi %5, %5 : i32\n    %7 = arith.muli %6, %arg0 : i32\n", "(%5: i32, %arg0: i32) {"),
        ("‸%r = call @g(%a) : (f32) -> i1\nscf.yield %r : i1\n", "(%a: f32) -> i1 {"),
        ("‸scf.for %i = %a to %b step %b {\n  memref.store %i, %m[%i] : memref<?xindex>\n}", "%m: memref<?xindex>) {"),
    ],
)
def test_pasted_ops_are_wrapped(pasted, header):
    assert header in after(wrappings, pasted)


def test_maps_that_were_not_pasted_do_not_hide_the_types():
    pasted = """‸%r = linalg.generic {indexing_maps = [#in, #out], iterator_types = ["parallel"]}
      ins(%a : tensor<8xi1>) outs(%b : tensor<8xi1>) {
      ^bb0(%x: i1, %y: i1):\n linalg.yield %x : i1\n} -> tensor<8xi1>"""
    opened, (action,) = offered(wrappings, pasted)
    result = "\n".join(applied(opened.lines, action.later())[0])
    assert compiler_errors(f"#in = affine_map<(i) -> (i)>\n#out = #in\n{result}") == [], result


def test_an_unused_op_goes_with_what_only_it_used():
    body = "%k = arith.constant 1 : i8\n %p = arith.addi %a, %k : i8\n ‸%q = arith.muli %p, %p : i8\n "
    assert after(deletions, f"func.func @f(%a: i8) {{\n {body}return\n}}") == "func.func @f(%a: i8) {\n return\n}"
    assert offered(deletions, marked("‸%square ="))[1] == []


def test_a_function_is_drawn_as_its_blocks():
    text = "func.func @f(%c: i1) {\n cf.cond_br %c, ^a, ^b\n^a:\n cf.br ^b\n^b:\n return\n}"
    dot = graph_of(*op_on(document(text), 0))
    assert [line.split()[:3:2] for line in dot.split("\n") if "->" in line] == [
        ["n0", "n1"],
        ["n0", "n2"],
        ["n1", "n2;"],
    ]
    assert 'n1 [id="L3"' in dot


def test_a_big_graph_is_cut_and_says_so():
    chain = "".join(f" %{n + 1} = arith.addi %{n}, %{n} : i8\n" for n in range(200))
    dot = graph_of(*op_on(document(f"func.func @f(%0: i8) {{\n{chain} return\n}}"), 200))
    assert f"Cut to a depth of {MOST_NODES - 1}: {MOST_NODES} of 201 nodes." in dot
