import pytest

from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.refactoring.quick_fixes import quick_fixes
from support import compiler_errors, compiler_meets_expectations, document, edited

EXPECT = "Expect this error"


def function(*lines, head="func.func @f(%value: i32, %m: memref<4xf32>, %n: index) {"):
    return "\n".join([head, *(f"  {line}" for line in lines), "  return", "}"])


def fixes(text):
    """For the first error: the text after each, by its title."""
    opened = document(text)
    before = diagnostics(opened)
    error = next(each for each in before if each.severity == "error")
    actions = quick_fixes(opened, error.range)
    assert (opened.newline.join(opened.lines), diagnostics(opened)) == (text, before)
    return {each.title: edited(text, each.edits) for each in actions if each.diagnostic == error}


CASES = [
    (function("math.absi %valeu : i32", "arith.addi %valeu, %valeu : i32"), "Change to '%value'"),
    (function("%pair:2 = arith.mului_extended %n, %n : index", "math.absi %piar#1 : index"), "Change to '%pair'"),
    (function("arith.adddi %value, %value : i32"), "Change to 'arith.addi'"),
    (function('"arith.adddi"(%n, %n) : (index, index) -> index'), "Change to 'arith.addi'"),
    (function("arith.cmpi sltt, %n, %n : index"), "Change to 'slt'"),
    ("func.func private @callee()\n" + function("call @calee() : () -> ()"), "Change to '@callee'"),
    ("func.func private @callee()\n" + function('call @"calee"() : () -> ()'), "Change to '@callee'"),
    ("func.func @f() {\n  cf.br ^exti\n^exit:\n  return\n}", "Change to '^exit'"),
    ("#layout = 1\n#b = #layuot", "Change to '#layout'"),
    ("#m = affine_map<(row) -> (rows + 1)>", "Change to 'row'"),
    ("!t = tensr<f32>", "Change to 'tensor'"),
    ("func @f() {\n  return\n}", "Change to 'func.func'"),
    (function("addi %value, %value : i32"), "Change to 'arith.addi'"),
    (function("%x = load %m[%n] : memref<4xf32>"), "Change to 'memref.load'"),
    (function("arith.absi %value : i32"), "Change to 'math.absi'"),
    (function("%i64 = math.absi %value : i64 // i64"), "Change 'i64' to 'i32'"),
    (function("memref.load %m[%n] : memref<8 x f32>"), "Change 'memref<8xf32>' to 'memref<4xf32>'"),
    (function("arith.extsi %value : i64 to i64"), "Change 'i64' to 'i32' (place 1)"),
    (function('"paint.mix"(%value)', "  : (!paint.red) -> ()"), "Change '!paint.red' to 'i32'"),
    ("!a = i64\n!b = i32\n" + function("math.absi %value : !a"), "Change 'i64' to '!b'"),
    ("func.func @f(%a: i32) -> i64 {\n  return %a : i32\n}", "Change 'i64' to 'i32' on line 1"),
    (function("%c = constant 1 : i32"), "Change to 'arith.constant'"),
    (function("linalg.map outs(%m : memref<4xf32>) (%x: f32) {", "}"), "Add 'linalg.yield %x : f32'"),
    (function("arith.trunci %value : i32 ot i8"), "Change 'ot' to 'to'"),
    ('"arith.constant"() {valeu = true} : () -> i1', "Change 'valeu' to 'value'"),
    ("func.func @f() {\n}", "Add 'return'"),
    ("func.func @f(%a: i32) { math.absi %a : i32}", "Add 'return'"),
    ("func.func @f(%a: i8) -> (i8, i8) {\n  %b = math.absi %a : i8\n}", "Add 'return %a, %b : i8, i8'"),
    ("func.func @f(%a: i8) {\n  math.absi %a : i8\n^next:\n  return\n}", "Add 'return'"),
    ("llvm.func @f(%a: i8) -> i8 {\n  %b = llvm.add %a, %a : i8\n}", "Add 'llvm.return %b : i8'"),
    ("llvm.func @f() {\n  llvm.mlir.undef : i8\n}", "Add 'llvm.return'"),
    (function("scf.execute_region -> i32 {", "}"), "Add 'scf.yield %value : i32'"),
    (
        function("scf.for %i = %n to %n step %n iter_args(%s = %value) -> i32 {", "  %t = math.absi %s : i32", "}"),
        "Add 'scf.yield %t : i32'",
    ),
    (
        function("linalg.map outs(%m : memref<4xf32>) (%x: f32) {", "%y = math.sin %x : f32", "}"),
        "Add 'linalg.yield %y : f32'",
    ),
]


@pytest.mark.parametrize(("text", "title"), CASES)
def test_the_first_fix_mends_the_error(text, title):
    offered = fixes(text)
    assert next(iter(offered)) == title
    assert [each for each in diagnostics(document(offered[title])) if each.severity == "error"] == []


def test_the_compiler_accepts_what_was_mended():
    assert compiler_errors("\n// -----\n".join(fixes(text)[title] for text, title in CASES)) == []


def first_error(text):
    """Its message, and whether each fix is preferred, by the name that it writes."""
    opened = document(text)
    error = next(each for each in diagnostics(opened) if each.severity != "hint")
    actions = (each for each in quick_fixes(opened, error.range) if each.title != EXPECT and each.diagnostic == error)
    return error.message, {each.title.split("'")[-2]: each.is_preferred for each in actions}


def typed(*lines):
    return function(*lines, head="func.func @f(%left: f32, %arg1: f32, %in_a: f32, %ab: f32, %int: i32) {")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (typed("arith.minf %left, %left : f32"), {"arith.minimumf": True}),
        (typed('"arith.maxf"(%left, %left) : (f32, f32) -> f32'), {"arith.maximumf": True}),
        (typed("vector.splat %left : vector<2xf32>"), {"vector.broadcast": True}),
        (typed("arith.addx %int, %int : i32"), {"arith.addi": True}),
        (typed("arith.divi %int, %int : i32"), {"arith.divsi": False, "arith.divui": False}),
        (typed("arith.consta 1 : i32"), {"arith.constant": False}),
        (typed("arith.absi %int : i32"), {"math.absi": False}),
        (typed("arith.negf %lfet : f32"), {"%left": True}),
        (typed("arith.negf %arg2 : f32"), {"%arg1": False}),
        (typed("arith.negf %in_b : f32"), {"%in_a": False}),
        (typed("arith.negf %ac : f32"), {"%ab": False}),
        (typed("%lift = arith.negf %ab : f32", "arith.negf %loft : f32"), {"%left": False, "%lift": False}),
        (typed("arith.cmpi sltt, %int, %int : i32"), {"slt": True}),
        (typed("arith.cmpi slte, %int, %int : i32"), {"slt": False, "sle": False}),
        ("#m = affine_map<(rowa, rowb) -> (rowc)>", {"rowa": False, "rowb": False}),
        ("func.func private @stage1()\n" + typed("call @stage2() : () -> ()"), {"@stage1": False}),
        ("func.func @f() {\n  cf.br ^bb2\n^bb1:\n  return\n}", {"^bb1": False}),
        ("#map1 = 1\n#b = #map2", {"#map1": False}),
        ("func.func @f() {\n}", {"return": True}),
    ],
)
def test_only_a_sure_fix_is_preferred(text, offered):
    assert first_error(text)[1] == offered


@pytest.mark.parametrize(
    "line",
    [
        "arith.adddi %left, %left : f32",
        "math.absi %lfet : f32",
        "arith.addf %lfet, %missing : f32",
        "splat %left : vector<2xf32>",
        "%x = arith.negf %ab : f32 math.absi %lfet : f32",
    ],
)
def test_no_fix_leaves_its_op_with_an_error(line):
    assert first_error(typed(line))[1] == {}


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("arith.maxf", "it is now 'arith.maximumf')"),
        ("vector.splat", "it is now 'vector.broadcast')"),
        ("arith.remi", "did you mean 'arith.remf' or 'arith.remsi' or 'arith.remui'?"),
        ("linalg.matmul_unsigned", "is unknown"),
    ],
)
def test_an_op_that_is_merely_similar_is_not_suggested(name, ending):
    assert first_error(function(name))[0].endswith(ending)


def test_only_the_type_is_changed():
    fixed = fixes(function("%i64 = math.absi %value : i64 // i64"))["Change 'i64' to 'i32'"]
    assert "%i64 = math.absi %value : i32 // i64" in fixed


@pytest.mark.parametrize(
    "line", ["arith.addi %value, %n : i32", "memref.store %value, %m[%n] : memref<4xf32>", "math.sin %value : f32"]
)
def test_a_change_that_only_moves_the_error_is_not_offered(line):
    assert list(fixes(function(line))) == []


def test_an_error_far_down_the_list_has_its_fix_too():
    text = function(*(f"math.absi %valeu{'x' * n} : i8" for n in range(5, 45)), "math.absi %valeu : i32")
    opened = document(text)
    assert quick_fixes(opened, diagnostics(opened)[-1].range)[0].title == "Change to '%value'"


def test_other_errors_do_not_get_in_the_way():
    text = "module {\n" + function("math.absi %valeu : i32", "arith.addi %n :") + "\nscf.yield\n}"
    assert fixes(text)["Change to '%value'"] == text.replace("%valeu", "%value")


def test_a_new_line_is_indented_and_ends_like_the_others():
    text = "module {}\r\n// -----\r\nfunc.func @f(%a: i8) {\r\n\tmath.absi %a : i8 // last\r\n}"
    assert fixes(text)["Add 'return'"].endswith("// last\r\n\treturn\r\n}")


@pytest.mark.parametrize(
    "text",
    [
        function("math.absi %valeu : i32"),
        function("math.sin %value : i32"),
        "func.func @f(%a: i8) {\n  math.absi %a : i8\n}",
    ],
)
def test_an_error_can_be_expected(text):
    fixed = fixes(f"// RUN: mlir-opt %s --verify-diagnostics\n{text}")[EXPECT]
    assert diagnostics(document(fixed)) == []
    assert compiler_meets_expectations(fixed)


def test_an_op_whose_region_runs_to_the_end_is_searched_no_further():
    assert list(fixes("pdl.pattern : benefti(1) {\n  %root = pdl.operation\n")) == []
