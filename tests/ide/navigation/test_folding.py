from mlir_ls.ide.navigation.folding import Fold, folds
from support import document

TEXT = """\
// One
// Two
#a = 1
#b = 2
func.func @f(%c: i1) {
  scf.if %c {
    d.op [1,
          2]
  } else {
    %broken = arith.addi (
  }
  d.empty {}
  cf.br ^next
^next:
  d.loop {
    d.end
  }
}
// -----
// Alone
func.func @unclosed() {
  return"""


def test_folds():
    expected = [(0, 1, True), (2, 3), (4, 16), (5, 7), (6, 7), (8, 9), (13, 16), (14, 15), (18, 21), (20, 21)]
    assert folds(document(TEXT)) == [Fold(*each) for each in expected]


def test_a_limit_keeps_the_longest():
    assert folds(document(TEXT), limit=3) == [Fold(4, 16), Fold(13, 16), Fold(18, 21)]


def test_folds_never_cross():
    text = '"d.op"()\n  {a}\n  : () -> () d.loop {\n  d.end\n}'
    assert folds(document(text)) == [Fold(0, 1), Fold(2, 3)]
