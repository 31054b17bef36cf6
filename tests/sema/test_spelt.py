from mlir_ls.sema.occurrences import uses
from mlir_ls.sema.spelt import spelt_in
from support import at_cursor


def spelt(marked):
    document, position = at_cursor(marked)
    sema = document.semantics_at(position.line)
    return [(sema.text_of(each.range), each.is_nested) for each in spelt_in(sema, sema.node_at(position))]


def test_types_and_attributes_come_before_those_inside_them():
    assert spelt('!t = f32\n// -----\n!t = i8\n‸"x.y"() {a = [1 : i32]} : () -> tensor<4x!t>') == [
        ("{a = [1 : i32]}", False),
        ("[1 : i32]", True),
        ("1 : i32", True),
        ("i32", True),
        ("() -> tensor<4x!t>", False),
        ("tensor<4x!t>", False),
        ("!t", True),
    ]


def test_an_unknown_op_and_an_unknown_type_are_searched_too():
    assert spelt("‸x.y with !x.t<affine_map<(d0) -> (d0)>> {\n  x.z : i1\n} to f32") == [
        ("!x.t<affine_map<(d0) -> (d0)>>", False),
        ("affine_map<(d0) -> (d0)>", True),
        ("f32", False),
    ]


def test_a_value_has_a_list_of_its_own_uses():
    body = "  %b = arith.addi %a, %a : i8\n  return %a : i8\n}\n"
    document, position = at_cursor(f"func.func @f(%‸a: i8) -> i8 {{\n{body}func.func @g(%a: i8) -> i8 {{\n{body}")
    found = document.occurrence_at(position)
    assert [each.range.start for each in uses(found.sema, found.entity)] == [(1, 18), (1, 22), (2, 9)]
