"""Many edits in one message."""

import random

import pytest

from mlir_ls.base.positions import Position, Range
from mlir_ls.documents import buffer
from mlir_ls.documents.fragment import Fragment
from mlir_ls.ide.diagnostics.reports import diagnostics
from support import document

FUNCTION = """\
func.func @f{0}(%a: i8) -> i8 {{
  %b = arith.addi %a, %a : i8
  %c = arith.muli %a, %b : i8
  return %c : i8
}}
"""
INSERTIONS = [
    "",
    "// ",
    "x",
    "\n",
    "{",
    "}",
    "\n// -----\n",
    "%z = arith.constant 1 : i8\n",
    "// *** IR Dump After x\n",
]


def at(line, column=0, length=0):
    return Range(Position(line, column), Position(line, column + length))


@pytest.fixture
def replacements(monkeypatch):
    """The lines that each rereading is given."""
    counts, replace = [], Fragment.replace
    monkeypatch.setattr(Fragment, "replace", lambda *given: counts.append(len(given[-1])) or replace(*given))
    return counts


def test_commenting_out_lines_is_one_edit(replacements):
    edited = document("".join(map(FUNCTION.format, range(400))))
    for line in reversed(range(500, 700)):
        edited.buffer.edit(at(line), "// ")
    edited.follow_buffer()
    assert (replacements, diagnostics(edited)) == ([200], [])


def test_two_cursors_far_apart_reread_only_their_lines(replacements):
    edited = document("".join(map(FUNCTION.format, range(400))))
    for line in (1992, 2):
        edited.buffer.edit(at(line, 3), "c")
    edited.follow_buffer()
    assert (replacements, [each.range.start.line for each in diagnostics(edited)]) == ([1, 1], [3, 1993])


def test_an_edit_across_sections_keeps_those_that_it_leaves_alone():
    text = "// -----\n".join(map(FUNCTION.format, range(4)))
    edited = document(text)
    edited.set_text(text.replace("@f0", "@g").replace("@f3", "@h"))
    assert [fragment.is_read for fragment in edited.fragments] == [False, True, True, False]


@pytest.mark.parametrize("seed", range(60))
def test_a_batch_gives_what_opening_the_result_gives(seed, monkeypatch):
    draw = random.Random(seed)
    monkeypatch.setattr(buffer, "_NEAR", draw.choice([0, 2]))
    monkeypatch.setattr(buffer, "_MOST_SPLICES", draw.choice([3, 20]))
    edited = document("".join(FUNCTION.format(n) + "// -----\n" * (n % 4 == 3) for n in range(10)))
    for _ in range(4):
        for _ in range(draw.randint(1, 6)):
            first = draw.randrange(len(edited.lines))
            last = min(first + draw.choice([0, 0, 0, 1, 7]), len(edited.lines) - 1)
            ends = sorted(Position(n, draw.choice([0, draw.randint(0, len(edited.lines[n]))])) for n in (first, last))
            edited.buffer.edit(Range(*ends), draw.choice(INSERTIONS))
        edited.follow_buffer()
        text = "\n".join(edited.lines)
        fresh = document(text)
        layouts = ([(each.span, each.lines, each.outside) for each in one.fragments] for one in (edited, fresh))
        assert next(layouts) == next(layouts)
        assert (diagnostics(edited), edited.buffer.size) == (diagnostics(fresh), len(text))
