from mlir_ls.ide.outline import outline
from support import document


def summary(entries):
    return [
        (each.name, each.kind, each.range.start.line, each.range.end.line, *summary(each.children)) for each in entries
    ]


def test_aliases_and_nested_symbols():
    text = """\
#map = affine_map<(i) -> (i)>
module @outer {
  memref.global @g : memref<2xf32>
  func.func @f() {
    oops
  }
  paint.kernel @k {
    paint.call @f
  }
}
// -----
!t = i8
"""
    assert summary(outline(document(text))) == [
        ("#map", "constant", 0, 0),
        ("@outer", "module", 1, 9, ("@g", "variable", 2, 2), ("@f", "function", 3, 5), ("@k", "function", 6, 8)),
        ("!t", "type", 11, 11),
    ]
