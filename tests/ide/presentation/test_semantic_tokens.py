import random
from pathlib import Path

import pytest

from documents.edits import apply, random_edit
from ide.markers import whole
from mlir_ls.base.positions import Position, Range
from mlir_ls.ide.presentation.semantic_tokens import all_tokens, tokens_between
from mlir_ls.syntax.tree import pages
from support import document

MIXED = (Path(__file__).parents[2] / "documents/mixed.mlir").read_text("utf-8")
# Each line, and its tokens. A `*` marks a declaration.
LINES = [
    ("#m = affine_map<(i)[n] -> (i + n)>", "#m macro*, i parameter*, n type_parameter*, i parameter, n type_parameter"),
    ("!t = i8", "!t type*"),
    ("module @top {", "module method, @top namespace*"),
    ("memref.global @g : memref<i8>", "memref.global method, @g property*"),
    ("func.func @f(%a: !t) {", "func.func method, @f function*, %a parameter*, !t type"),
    ("  %b = math.absi %a : i8", "%b variable*, math.absi method, %a parameter"),
    ("  %c = math.absi %b : i8", "%c variable*, math.absi method, %b variable"),
    ("    %longer = math.absi %a : i8", "%longer variable*, math.absi method, %a parameter"),
    ("  %r:2 = d.op @g, @f", "%r variable*, d.op method, @g property, @f function"),
    ("  d.loop %b, %i {", "d.loop method, %b variable, %i parameter"),
    ("    %d = math.absi %b : i8", "%d variable*, math.absi method, %b variable"),
    ("    %e = math.absi %i : i8", "%e variable*, math.absi method, %i parameter"),
    ("  } and %r#1", "%r variable"),
    ("  %broken = arith.addi (%a", "%broken variable*, arith.addi method, %a parameter"),
    (
        "  cf.br ^next // CHECK: [[V:.*]] {{.*}}",
        "cf.br keyword, ^next label, CHECK: keyword, V variable*, {{.*}} regexp",
    ),
    ("^next(%x: i8):", "^next label*, %x parameter*"),
    ("  return } }", "return keyword"),
    ("// -----", ""),
    ("!u = i8", "!u type*"),
]


def rows(batches):
    return {top + line: row for top, batch in batches for line, row in batch.rows.items()}


def test_kinds():
    opened, first, stop = whole("\n".join(text for text, _ in LINES))
    found = rows(tokens_between(opened, first, stop))
    for line, (text, expected) in enumerate(LINES):
        row = found.get(line, ())
        shown = (f"{text[at : at + length]} {kind.name.lower()}{'*' * flags}" for at, length, kind, flags in row)
        assert ", ".join(shown) == expected


def test_any_range_is_a_slice_of_the_whole():
    opened = document(MIXED)
    everything = rows(all_tokens(opened))
    for first in range(len(opened.lines)):
        wanted = {line: row for line, row in everything.items() if first <= line < first + 3}
        assert rows(tokens_between(opened, first, first + 3)) == wanted


@pytest.mark.parametrize("seed", range(40))
def test_what_is_kept_across_edits_equals_a_fresh_open(seed, monkeypatch):
    monkeypatch.setattr(pages, "_LINES_PER_PAGE", 4)
    rng, opened = random.Random(seed), document(MIXED if seed % 2 else "\n".join(text for text, _ in LINES))
    for _ in range(12):
        assert rows(all_tokens(opened)) == rows(all_tokens(document("\n".join(opened.lines))))
        apply(opened, *random_edit(rng, opened.lines))


def test_an_edit_paints_only_what_it_affects():
    steps = "".join(f"  %v{n} = arith.constant 1 : i8\n" for n in range(2000))
    opened = document(f"func.func @f(%a: i8) {{\n{steps}  d.use %a\n}}")
    before = all_tokens(opened)
    opened.edit(Range(Position(0, 14), Position(0, 15)), "b")
    after = all_tokens(opened)
    painted = [index for index, (old, new) in enumerate(zip(before, after)) if old[1] is not new[1]]
    assert painted == [0, len(after) - 1] and len(after) > 4
    assert rows(after)[2001][1].kind.name == "VARIABLE"
