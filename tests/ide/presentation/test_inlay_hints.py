"""In each text, `«»` marks the hints."""

import re

import pytest

from ide.markers import edited, whole
from mlir_ls.ide.presentation.inlay_hints import inlay_hints

CASES = [
    "%c«: i1» = arith.cmpi eq, %a, %b : i32\n  %longer«: i1» = arith.cmpi eq, %c, %b : i32",
    "%c = arith.cmpi eq, %a, %b : i1\n%s = arith.addi %a, %b : i32 loc(unknown)",
    "%v«: i64» = memref.load %m[] {n = 1 : i64} : memref<i64>",
    "%low, %overflow = arith.addui_extended %a, %b : i8, i1",
    "%m, %token«: !gpu.async.token» = gpu.alloc async () : memref<8xf32>",
    "%r:2«: (f32, f32)» = vector.to_elements %a : vector<2xf32>",
    "!t = memref<4 x f32>\n%a = memref.alloc() : !t\n%b = memref.alloc() : memref<4 x f32>",
    "%r = scf.execute_region -> (i8) {\n  scf.yield %a : i8\n}",
    "%b = smt.bv.add %a, %a : !smt.bv<8>",
    '%g = "arith.cmpi"(%a, %b) <{predicate = 0}> : (i8, i8) -> i1\n%u = d.op %a\n%broken = arith.cmpi eq, (',
    "%r«: index» = affine.apply affine_map<(d0«= %i»)[s0«= %p#1»] -> (d0 + s0)>(%i)[%p#1]",
    "#m = affine_map<(row, j)[n] -> (row + n)>\n%r«: index» = affine.apply #m(«row:»%i, %j)[«n:»%size]",
    "#m = affine_map<()[n] -> (n)>\naffine.for %i = #m()[«n:»%a] to affine_map<(k«= %b») -> (k)>(%b) {«parallel»\n}",
    "affine.if affine_set<(d0«= %i») : (d0 >= 0)>(%i) {\n}",
    '%r = "affine.apply"(%i) <{map = affine_map<(d0«= %i») -> (d0)>}> : (index) -> index',
    "#m = affine_map<(d0) -> (d0)>\nd.apply #m(«d0:»%i)\nd.op {map = #m} ins(%a)\nd.op [affine_map<(x) -> (x)>] (%a)",
    "d.op\n// -----\n%t«: i1» = arith.constant true",
]


@pytest.mark.parametrize("text", CASES)
def test_hints(text):
    document, first, stop = whole(re.sub("«.*?»", "", text))
    hints = [((position, position), f"«{label}»") for position, label, _ in inlay_hints(document, first, stop)]
    assert edited(document.lines, hints) == text


def test_only_the_lines_asked_for():
    document, *_ = whole("".join(f"%t{n} = arith.constant true\n" for n in range(5)))
    assert [hint.position.line for hint in inlay_hints(document, 1, 3)] == [1, 2]


def test_a_long_type_is_cut():
    inner = f"struct<({', '.join(['i64'] * 30)})>"
    (hint,) = inlay_hints(*whole(f"%e = llvm.extractvalue %s[0] : !llvm.struct<({inner})>"))
    assert hint.label.startswith(": !llvm.struct<(i64") and hint.label.endswith("…") and len(hint.label) == 50
