"""One slip is one error, and slips of their own stay apart."""

from mlir_ls.ide.diagnostics.reports import diagnostics
from support import document


def lines_reported(*ops):
    """For each error, its line and those of its related places."""
    text = "\n".join(["func.func @f(%x: i32, %y: i32, %m: memref<2x2xi32>) {", *ops, "return", "}"])
    found = diagnostics(document(text))
    return [[each.range.start.line, *(where.start.line for where, _ in each.related)] for each in found]


def test_a_wrong_type_that_flows_through_many_ops_is_one_error():
    assert lines_reported("%a = math.sin %x : i32", "%b = math.cos %y : i32", "arith.addf %a, %b : i32") == [[1, 2, 3]]


def test_two_ops_may_each_have_slipped():
    assert lines_reported("math.sin %x : i32", "math.cos %x : i32") == [[1], [2]]


def test_other_complaints_about_one_value_stay_apart():
    ops = ["memref.load %m[] : memref<2x2xi32>", "memref.store %x, %m[] : memref<2x2xi32>", "math.sin %x : i32"]
    assert lines_reported(*ops) == [[1], [2], [3]]


def test_a_malformed_type_spelt_many_times_is_one_error():
    assert lines_reported(*["memref.alloc() : memref<complex<index>>"] * 3) == [[1, 2, 3]]


def test_a_type_that_unrelated_ops_refuse_is_one_error():
    ops = ["%a = arith.constant 0 : i32", "math.sin %x : i32", "math.cos %y : i32", "arith.addf %a, %a : i32"]
    assert lines_reported(*ops) == [[2, 3, 4]]


def test_literals_that_do_not_suit_their_type_are_one_error():
    assert lines_reported(*(f"arith.constant {n} : f32" for n in range(3))) == [[1, 2, 3]]


def test_each_function_shows_its_own_errors():
    functions = (f"func.func @f{n}(%x: i32) {{ math.sin %x : i32 return }}" for n in range(3))
    assert [each.range.start.line for each in diagnostics(document("\n".join(functions)))] == [0, 1, 2]
