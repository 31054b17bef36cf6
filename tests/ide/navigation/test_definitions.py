"""In each text, `‸` is the cursor, `«»` marks the definition, and `⟦⟧` the other references."""

import re

import pytest

from mlir_ls.ide.navigation.definitions import definition, references
from support import CURSOR, at_cursor

CASES = {
    "result": "«%a» = arith.constant 1 : i8\n%b = arith.addi ⟦%‸a⟧, ⟦%a⟧ : i8",
    "name with a minus": "«%c-3_i16» = arith.constant -3 : i16\n%j = arith.addi ⟦%c-3‸_i16⟧, ⟦%c-3_i16⟧ : i16",
    "result group": '%a, «%r»:2 = "d.op"() : () -> (i8, i8, i8)\n"d.use"(⟦%r#1‸⟧, %a) : (i8, i8) -> ()',
    "alike lines": (
        "%a = arith.constant 1 : i8\n«%longer» = arith.constant 1 : i8\n%x = arith.addi %a, %x2 : i8\n"
        "    %other = arith.addi %x, ⟦%lon‸ger⟧ : i8"
    ),
    "same name in two loops": (
        'affine.for %i = 0 to 2 {\n "d.use"(%i) : (index) -> ()\n}\n'
        'affine.for «%i» = 0 to 2 {\n "d.use"(⟦‸%i⟧) : (index) -> ()\n}'
    ),
    "argument": "func.func @f(%a: i8,\n  «%‸b»: i8) -> i8 {\n  return ⟦%b⟧ : i8\n}",
    "block": "func.func @f() {\n  cf.br ⟦^‸next⟧\n«^next»:\n  cf.br ⟦^next⟧\n}",
    "block argument": "func.func @f() -> i8 {\n  cf.br ^b\n^b(«%x»: i8):\n  return ⟦%x‸⟧ : i8\n}",
    "symbol": "func.func private «@g»()\nfunc.func @f() {\n  call ⟦@‸g⟧() : () -> ()\n  return\n}",
    "nested symbol": (
        'func.func private @f()\nmodule @m {\n  func.func private «@f»()\n}\n"d.op"() {s = @m::⟦@‸f⟧} : () -> ()'
    ),
    "generic symbol": '"d.def"() {sym_name = «"s"»} : () -> ()\n"d.use"() {s = ⟦@‸s⟧} : () -> ()',
    "type alias": "«!t» = i32\nfunc.func private @f(⟦!‸t⟧, memref<2x⟦!t⟧>)",
    "location alias ahead": 'func.func private @f() loc(⟦#‸l⟧)\n«#l» = loc("a")\n#m = loc("b"(⟦#l⟧))',
    "map identifier": "#m = affine_map<(i, «j»)[n] -> (⟦‸j⟧ + n, i * 2 + ⟦j⟧)>\n#n = affine_map<(j) -> (j)>",
    "keyword as identifier": "#m = affine_map<(d0)[«mod»] -> (d0 mod ⟦m‸od⟧)>",
    "unknown op's result": "«%m» = paint.mix %p with %q : f32\n%r = arith.mulf ⟦%‸m⟧, ⟦%m⟧ : f32",
    "unknown op's operand": "«%p» = arith.constant 1 : i8\npaint.loop ⟦%p⟧ {\n  paint.use ⟦%‸p⟧\n}",
    "unknown op's argument": "paint.func @f(«%x»: i8) {\n  %y = arith.addi ⟦%‸x⟧, ⟦%x⟧ : i8\n}",
    "unknown op's symbol": "paint.func «@f»() {\n  paint.call ⟦@‸f⟧()\n}",
    "unknown op's alias": "«#b» = #gfx.blocked<1>\npaint.op : tensor<2xf32, ⟦#‸b⟧>, !gfx.ptr<f32, ⟦#b⟧>",
    "below a half-typed op": "«%a» = arith.constant 1 : i8\n%t = arith.addi (\n%b = arith.addi ⟦%‸a⟧, ⟦%a⟧ : i8",
    "broken function": "func @same(«%v»: f64) -> f64 {\n  return ⟦%‸v⟧ : f64\n}",
    "second part": "%a = arith.constant 1 : i8\n// -----\n«%a» = arith.constant 1 : i8\n%b = math.absi ⟦%‸a⟧ : i8",
}


def marked(text, brackets):
    """The ranges between these brackets, once all the markers are gone."""
    ranges = []
    for match in re.finditer(f"{brackets[0]}(.*?){brackets[1]}", text):
        above = re.sub(f"[«»⟦⟧{CURSOR}]", "", text[: match.start()]).split("\n")
        line, column = len(above) - 1, len(above[-1])
        ranges.append(((line, column), (line, column + len(match[1].replace(CURSOR, "")))))
    return ranges


@pytest.mark.parametrize("text", CASES.values(), ids=CASES)
def test_definition_and_references(text):
    document, position = at_cursor(re.sub("[«»⟦⟧]", "", text))
    assert [definition(document, position)] == marked(text, "«»")
    assert references(document, position, include_definition=False) == marked(text, "⟦⟧")
    assert references(document, position, include_definition=True) == sorted(marked(text, "«»") + marked(text, "⟦⟧"))


@pytest.mark.parametrize("text", ["%b = math.absi %‸a : i8", "%a = arith.con‸stant 1 : i8", "‸", "// %‸a"])
def test_nothing_to_go_to(text):
    assert definition(*at_cursor(text)) is None
    assert references(*at_cursor(text), include_definition=True) == []
