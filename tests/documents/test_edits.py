"""Any run of edits gives what a fresh open gives, and costs only what it touches."""

import random
from pathlib import Path

import pytest

from documents.edits import check_edits
from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project.project import Project
from mlir_ls.syntax.incremental.reader import Reader
from mlir_ls.syntax.tree import pages
from mlir_ls.verify import checker
from mlir_ls.verify.checker import Checker
from support import document

HERE = Path(__file__).parent
TEXTS = [(HERE / "mixed.mlir").read_text("utf-8"), (HERE.parents[1] / "examples/matmul.mlir").read_text("utf-8")]


@pytest.mark.parametrize("seed", range(150))
def test_random_edits_equal_a_fresh_open(seed, monkeypatch):
    monkeypatch.setattr(pages, "_LINES_PER_PAGE", 4)
    # With these, an edit's nodes are never resolved the fast way, or always; a fresh open's always are.
    monkeypatch.setattr(checker, "_FEW", 0 if seed % 3 else 10**6)
    monkeypatch.setattr(checker, "_QUICKLY_RESOLVED_SHARE", 0 if seed % 3 == 1 else 0.1)
    check_edits(random.Random(seed), document(TEXTS[seed % len(TEXTS)]), 16, document)


@pytest.mark.parametrize("seed", range(40))
def test_the_short_cuts_change_no_answer(seed, monkeypatch):
    def without_short_cuts(text):
        with monkeypatch.context() as patch:
            patch.setattr(Reader, "_is_shareable", lambda *_: False)
            patch.setattr(checker, "resolve_quickly", lambda root, check: [check(node, False) for node in root.walk()])
            return Document(text, plain.context)

    plain = Project()
    check_edits(random.Random(seed), document(TEXTS[seed % len(TEXTS)]), 8, without_short_cuts)


def huge_function():
    steps = (
        f"  %v{n + 1} = arith.addi %v{n}, %v{n} : index\n"
        f"  affine.for %i = 0 to 4 {{\n    affine.store %v{n}, %m[%i] : !m\n  }}\n"
        for n in range(1000)
    )
    return f"!m = memref<4xindex>\nfunc.func @f(%v0: index, %m: !m, %unused: f32) {{\n{''.join(steps)}  return\n}}\n"


@pytest.mark.parametrize(
    ("line", "column", "length", "text", "error_count"),
    [
        (2002, 24, 0, "x", 1),  # An operand.
        (2002, 0, 0, "  affine.for %j = 0 to 8 {\n", 1),  # A region that is not yet closed.
        (2002, 0, 0, '  "demo.use\n', 1),  # A string that is not.
        (2004, 0, 0, "\n\n", 0),
        (2003, 23, 1, "5", 0),  # The head of a loop.
    ],
)
def test_an_edit_in_a_huge_function_touches_little(line, column, length, text, error_count, monkeypatch):
    edited = document(huge_function())
    before = set(edited.fragments[0].sema.root.walk())
    checked = []
    check = Checker._check
    monkeypatch.setattr(Checker, "_check", lambda self, node, *more: checked.append(node) or check(self, node, *more))
    edited.edit(Range(Position(line, column), Position(line, column + length)), text)
    assert len(set(edited.fragments[0].sema.root.walk()) - before) <= 3
    assert len(checked) <= 8
    found = diagnostics(edited)
    assert sum(each.severity == "error" for each in found) == error_count
    assert found == diagnostics(document("\n".join(edited.lines)))


def test_a_new_signature_keeps_the_body():
    edited = document(huge_function())
    before = set(edited.fragments[0].sema.root.walk())
    edited.set_text(huge_function().replace("%unused: f32", "%unused: f64"))
    assert len(set(edited.fragments[0].sema.root.walk()) - before) <= 2


def test_a_changed_alias_reaches_its_users():
    edited = document(huge_function())
    edited.set_text(huge_function().replace("memref<4xindex>", "memref<4x4xindex>"))
    assert sum(len(each.problems) for each in diagnostics(edited)) == 1000
    edited.set_text(huge_function())
    assert diagnostics(edited) == []


def test_a_fault_of_ours_in_an_edit_loses_nothing(monkeypatch, caplog):
    edited = Document("%a = arith.constant 1 : i8\n", Project(is_strict=False).context)
    edited.check()
    monkeypatch.setattr(Checker, "_affected", lambda *_: 1 / 0)
    edited.set_text("%a = arith.constant 1 : i8\nmath.absi %b : i8\n")
    assert [each.code for each in diagnostics(edited)] == ["undefined"]
    assert "ZeroDivisionError" in caplog.text


ALIASED = """\
#map = affine_map<(d0) -> (d0)>
!t = memref<4xindex>
func.func @f(%i: index, %m: !t) {
"""


def aliased(count):
    step = "  %a{0} = affine.apply #map(%i)\n  %b{0} = affine.load %m[%a{0}] : !t\n  memref.store %b{0}, %m[%i] : !t\n"
    return ALIASED + "".join(map(step.format, range(count))) + "  return\n}\n"


@pytest.mark.parametrize("seed", range(40))
def test_edits_of_an_alias_with_many_users_equal_a_fresh_open(seed):
    check_edits(random.Random(seed), document(aliased(4)), 16, document, first_lines=2)


@pytest.mark.parametrize("alias", ["#map = affine_map<(d0) -> (d0 + 1)>", "#map = affine_map<(d0) -> (d0 +)>", ""])
def test_alike_users_of_a_changed_alias_are_read_once(alias):
    edited = document(aliased(100))
    before = set(edited.fragments[0].sema.root.walk())
    edited.edit(Range(Position(0, 0), Position(0, len(edited.lines[0]))), alias)
    assert len(set(edited.fragments[0].sema.root.walk()) - before) <= 3
    assert diagnostics(edited) == diagnostics(document("\n".join(edited.lines)))


def test_an_edit_below_a_value_with_many_users_leaves_it_alone():
    edited = document("%c = arith.constant 0 : i32\n%d = arith.constant 1 : i32\n" + "arith.addi %c, %c : i32\n" * 50)
    constant = edited.fragments[0].sema.root.items[0]
    edited.edit(Range(Position(1, 20), Position(1, 21)), "2")
    assert edited.fragments[0].sema.root.items[0] is constant


def test_a_loop_whose_last_op_changes_with_an_alias_is_checked_again():
    loop = '"affine.for"() <{lowerBoundMap = #zero, upperBoundMap = #zero, step = 1 : index, SIZES}> ({\n'
    loop = loop.replace("SIZES", "operandSegmentSizes = array<i32: 0, 0, 0>")
    body = "^bb0(%i: index):\n  %a = affine.apply #map(%i)\n}) : () -> ()\n"
    edited = document(f"#map = affine_map<(d0) -> (d0)>\n#zero = affine_map<() -> (0)>\n{(loop + body) * 3}")
    for name, code in (("#lost", "undefined"), ("#map", "terminator")):
        edited.edit(Range(Position(0, 0), Position(0, edited.lines[0].index(" "))), name)
        assert [each.code for each in diagnostics(edited)] == [code] * 3
