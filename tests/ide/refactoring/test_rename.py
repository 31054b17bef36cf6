"""In each text, `‸` is the cursor and `«»` marks what is renamed."""

import random
import re
from pathlib import Path

import pytest

from ide.markers import edited, text_of
from mlir_ls.base.positions import Position
from mlir_ls.ide.refactoring.rename import prepare_rename, rename
from mlir_ls.ide.refactoring.rename_scopes import Refusal
from support import CURSOR, at_cursor, document, mlir_opt

ONE = "arith.constant 1 : i8"
RENAMED = {
    "result": f'%«a» = {ONE} // %a\n%ab = arith.addi %«‸a», %«a» {{s = "%a"}} : i8',
    "result group": '%«r»:2 = "d.op"() : () -> (i8, i8)\n"d.use"(%«r»#‸1, %«r»#0) : (i8, i8) -> ()',
    "one of two loops": "affine.for %i = 0 to 2 {\n d.use %i\n}\naffine.for %«i» = 0 to 2 {\n d.use %«‸i»\n}",
    "name of a sibling": "affine.for %new = 0 to 2 {\n}\naffine.for %«‸i» = 0 to 2 {\n}",
    "name from a closed region": f"affine.for %new = 0 to 2 {{\n}}\n%«‸a» = {ONE}",
    "name of a later value": f"affine.for %«‸i» = 0 to 2 {{\n}}\n%new = {ONE}",
    "name from its own region": f"%«‸r» = scf.execute_region -> i8 {{\n %new = {ONE}\n scf.yield %new : i8\n}}",
    "argument of a declaration": "func.func private @f(%«‸a»: i8)\nfunc.func private @g(%a: i8)",
    "block": "func.func @f() {\n cf.br ^«‸b»\n^«b»:\n d.op {\n ^b:\n ^new:\n }\n cf.br ^«b»\n}",
    "symbol": 'func.func private @«g»()\nd.use {s = @«‸g», t = "g", u = #d.ref<@«g»>}',
    "generic symbol": '"d.def"() {sym_name = "«‸s»"} : () -> ()\n"d.use"() {s = @«s»} : () -> ()',
    "nested symbol": "func.func private @f()\nmodule @m {\n func.func private @«f»()\n}\nd.op {s = @m::@«‸f», t = @f}",
    "symbol table": "module @«‸m» {\n func.func private @m()\n}\nd.op {s = @«m»::@m}",
    "unknown symbols": "module {\n d.func @«f»() {\n  d.call @«‸f»()\n }\n}\nmodule {\n d.func @f() {\n  d.end\n }\n}",
    "type alias": "!«t» = i32\n#t = 1\nfunc.func private @f(!«‸t», memref<2x!«t»>, !d.box<!«t»>, !t<x>)",
    "alias in an unknown body": "#«a-‸b» = 1\nd.op {x = #d.y<#«a-b»>} loc(#«a-b»)",
    "alias like a result number": "#«‸1» = 1\n%r:2 = d.op {x = #«1»}\nd.use %r#1",
    "map identifier": "d.op {a = affine_map<(«i»)[n] -> («‸i» + n)>, b = affine_map<(i, new) -> (i)>}",
    "map after one with no results": "d.op {a = affine_map<(«‸i») -> ()>, b = affine_map<()[new] -> (new)>}",
    "broken file": f"%«a» = {ONE}\n%t = arith.addi (%«a»\n%b = arith.addi %«‸a», %oops : i8",
    "operand that a body rebinds": (
        "func.func @f(%«a»: i32) {\n %r = emitc.expression %«a» : (i32) -> i32 {\n"
        "  %s = add %«‸a», %«a» : (i32, i32) -> i32\n  yield %s : i32\n }\n return\n}"
    ),
    "operand or argument": f"%«‸a» = {ONE}\nd.loop ins(%«a»: i8) {{\n d.use %«a»\n}}",
    "label under an unknown op": f"%«a» = {ONE}\nd.loop %«a» {{\n^b(%«a»: i8):\n d.use %«‸a»\n}}",
    "argument of two unknown regions": "d.while %«i» {\n d.use %«‸i»\n} do {\n d.use %«i»\n}",
    "second part": f"%a = {ONE}\n%new = {ONE}\n// -----\n%«a» = {ONE}\nd.use %«‸a»",
    "FileCheck variable": "// CHECK: %[[«V»:.*]] = x\n// CHECK: use %[[«‸V»]], %[[W]]",
}
REFUSED = [
    (f"%‸a = {ONE}", "1x", "not a valid name for a value"),
    (f"%‸a = {ONE}", "a b", "not a valid name"),
    (f"%‸a = {ONE}", "", "not a valid name"),
    (f"%‸a = {ONE}", "é", "not a valid name"),
    (f"%‸a = {ONE}", "^b", "not a valid name"),
    ("#‸a = 1", "a.b", "not a valid name for an attribute alias"),
    ("func.func private @‸f()", "a-b", "or a string in quotes"),
    ("func.func private @‸f()", '"a\nb"', "not a valid name"),
    ("#m = affine_map<(‸i) -> (i)>", "mod", "keyword"),
    ("#m = affine_map<(‸i)[n] -> (i)>", "n", "already has an identifier 'n'"),
    (f"%‸a = {ONE}\n%b = {ONE}", "b", "'%b' is already defined on line 2"),
    (f"%‸a = {ONE}\naffine.for %i = 0 to 2 {{\n}}", "i", "'%i' is already defined on line 2"),
    (f"%a = {ONE}\naffine.for %‸i = 0 to 2 {{\n}}", "a", "'%a' is already defined on line 1"),
    (f"d.use %a\naffine.for %i = 0 to 2 {{\n}}\n%‸a = {ONE}", "i", "already defined on line 2"),
    (f"%‸a = {ONE}\nd.use %typo", "typo", "captured on line 2"),
    ("%‸r = d.loop %i {\n d.use %i\n}", "i", "already defined"),
    ("func.func @f() {\n cf.br ^‸a\n^a:\n cf.br ^b\n^b:\n return\n}", "b", "'\\^b' is already defined on line 5"),
    ("func.func @f() {\n cf.br ^‸a\n^a:\n cf.br ^b\n}", "b", "captured on line 4"),
    ("#‸a = 1\n#b = 2", "b", "already defined on line 2"),
    ("#‸a = 1\nd.op loc(#b)", "b", "captured on line 2"),
    ("func.func private @‸f()\nfunc.func private @g()", '"g"', "'@g' is already defined on line 2"),
    ("func.func private @‸f()\nd.op {s = @g}", "g", "captured on line 2"),
    ("func.func private @‸f()\nmodule {\n func.func private @g()\n d.op {s = @f}\n}", "g", "captured on line 4"),
    ("func.func private @g()\nmodule {\n func.func private @‸f()\n d.op {s = @g}\n}", "g", "captured on line 4"),
    ("func.func private @g()\nmodule {\n func.func private @‸f()\n d.call @g\n}", "g", "captured on line 4"),
    (f"%a = {ONE}\n%a = {ONE}\nd.use %‸a", "b", "on line 1 and again on line 2"),
    (f"%a = {ONE}\nscf.execute_region {{\n %‸a = math.absi %a : i8\n}}", "b", "on line 1 and again on line 3"),
    (f'%‸a = {ONE}\nd.op {{x = #d.y<%a>, y = 1}} : !d.t\n"d.op"() {{x = #d.y<%a>}} : () -> ()', "b", "on line 3"),
    ("d.export @f\nmodule {\n func.func private @‸f()\n}", "g", "cannot tell whether '@f' on line 1"),
    ('func.func private @‸f()\n"d.op"() {s = #d.ref<@m::@f>} : () -> ()', "g", "cannot tell whether '@f' on line 2"),
    ("d.use %‸a", "b", "no definition of '%a'"),
    ("%a = arith.con‸stant 1 : i8", "b", "there is no value"),
    ("// CHECK: [[‸V:.*]]", "1", "not a FileCheck variable's name"),
]


def renamed(text, name):
    opened, position = at_cursor(text)
    return edited(opened.lines, rename(opened, position, name))


@pytest.mark.parametrize("text", RENAMED.values(), ids=RENAMED)
def test_renamed(text):
    assert renamed(re.sub("[«»]", "", text), "new") == re.sub("«.*?»", "new", text.replace(CURSOR, ""))


@pytest.mark.parametrize(("text", "name", "reason"), REFUSED)
def test_refused(text, name, reason):
    with pytest.raises(Refusal, match=reason):
        renamed(text, name)


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("%‸a = d.op", "%b", "%b = d.op"),
        ("%‸a = d.op", "a", "%a = d.op"),
        ("%‸0 = d.op\nd.load %m[%0-1]", "i", "%i = d.op\nd.load %m[%i -1]"),
        ('d.def {sym_name = "f"}\nd.use {s = @‸f}', '@"a b"', 'd.def {sym_name = "a b"}\nd.use {s = @"a b"}'),
        ('func.func private @"‸f"()\nd.use {s = @"\\66"}', "g", "func.func private @g()\nd.use {s = @g}"),
    ],
)
def test_spelling(text, name, expected):
    assert renamed(text, name) == expected


def test_prepare_gives_the_name_without_its_result_number():
    opened, position = at_cursor("%r:2 = d.op\nd.use %‸r#1")
    target = prepare_rename(opened, position)
    assert (text_of(opened.lines, target.range), target.name) == ("%r", "%r")
    assert prepare_rename(*at_cursor("// %‸r")) is None


TESTS = Path(__file__).parents[2]
SCOPES = """\
func.func @f(%n: index, %c: i1, %x: i32) -> i32 {
  cf.br ^late
^early:
  %twice = arith.addi %ahead, %ahead : i32
  affine.for %0 = 1 to 4 {
    %1 = affine.apply affine_map<(d0) -> (d0)>(%0)
    %m = memref.alloca() : memref<4xi32>
    affine.store %x, %m[%1-1] : memref<4xi32>
  }
  return %twice : i32
^late:
  %pair:2 = scf.while (%w = %x) : (i32) -> (i32, i32) {
    scf.condition(%c) %w, %w : i32, i32
  } do {
  ^bb0(%w: i32, %v: i32):
    scf.yield %v : i32
  }
  %ahead = emitc.expression %x : (i32) -> i32 {
    %sum = add %x, %x : (i32, i32) -> i32
    yield %sum : i32
  }
  %last = arith.addi %pair#1, %ahead : i32
  cf.br ^early
}
"""


@pytest.mark.parametrize("source", ["scopes", "../examples/matmul.mlir"])
def test_the_compiler_prints_the_same_after_a_value_is_renamed(source):
    """The new names are mostly the text's own, so that only the refusals stand between them and a clash."""
    text = SCOPES if source == "scopes" else (TESTS / source).read_text("utf-8")
    opened, rng = document(re.sub("//.*", "", text)), random.Random(0)
    values = [(n, match) for n, line in enumerate(opened.lines) for match in re.finditer(r"%(\d+|[\w$.-]+)", line)]
    names = sorted({match[0] for _, match in values})
    variants, refusals = {"\n".join(opened.lines)}, 0
    for line, match in values:
        for name in ("%fresh", *rng.sample(names, 8)):
            try:
                variants.add(edited(opened.lines, rename(opened, Position(line, match.start()), name)))
            except Refusal:
                assert name != "%fresh"
                refusals += 1
    run = mlir_opt("\n// -----\n".join(sorted(variants)))
    assert run.returncode == 0, run.stderr
    printed = [each.strip() for each in run.stdout.split("// -----")]
    assert len(printed) == len(variants) > len(names) and refusals
    assert len(set(printed)) == 1
