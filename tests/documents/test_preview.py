import re
from pathlib import Path

import pytest

from mlir_ls.base.positions import Position
from mlir_ls.documents.preview import Need, preview
from mlir_ls.ide.navigation.definitions import definition
from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ide.presentation.inlay_hints import inlay_hints
from support import document

TESTS = Path(__file__).parents[1]
FILES = [TESTS.parent / "examples/matmul.mlir", *sorted((TESTS / "dialects/fixtures").glob("*.mlir"))[::8]]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_early_answer_is_the_one_that_reading_gives(path):
    opened, answered = document(path.read_text("utf-8")), 0
    for number in range(0, len(opened.lines), len(opened.lines) // 100 + 1):
        places = [Position(number, each.start() + 1) for each in re.finditer("%", opened.lines[number])]
        for feature, need in ((definition, Need.DEFINITIONS), (hover, Need.HISTORY)):
            if places and (early := preview(opened, range(number, number + 1), need)):
                answered += 1
                assert [feature(early, each) for each in places] == [feature(opened, each) for each in places]
        if early := preview(opened, range(number, number + 5), Need.TYPES):
            hints = (
                [h for h in inlay_hints(each, number, number + 5) if h.kind != "verdict"] for each in (early, opened)
            )
            assert next(hints) == next(hints)
    assert answered or path != FILES[0]


def test_only_what_a_line_needs_is_kept():
    lines = [
        "#used = affine_map<(d0) -> (d0)>",
        "#unused = affine_map<(d0) -> (d0)>",
        "func.func @other(%n: index) {",
        "  return",
        "}",
        "func.func @f(%n: index) {",
        "  %a = affine.apply #used(%n)",
        "  %b = affine.apply #unused(%n)",
        "  %c = arith.addi %a, %n : index",
        "  return",
        "}",
    ]
    early = preview(document("\n".join(lines)), range(8, 9), Need.DEFINITIONS)
    assert [number for number, line in enumerate(early.lines) if line] == [0, 5, 6, 8, 9]


@pytest.mark.parametrize("body", ["%a = arith.negf %lost : f32", "%a = demo.unknown %x", "%a = arith.negf %x : f32 {"])
def test_what_is_unsure_waits(body):
    assert preview(document(f"func.func @f(%x: f32) {{\n  {body}\n  return\n}}"), range(1, 2), Need.TYPES) is None
