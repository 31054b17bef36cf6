"""Races, lifetimes, bounds outside the affine dialect, and unused results."""

import random

import pytest

from documents.edits import apply, random_edit
from mlir_ls.analysis.unused import UnusedResults
from mlir_ls.ide.diagnostics.findings import all_findings, fading_fragments, unused_so_far
from support import document, errors

HEADER = """func.func @f(%m: memref<8xf32>, %t: tensor<8xf32>, %x: f32, %n: index, %flag: i1) {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c9 = arith.constant 9 : index
"""
ALLOC = "%b = memref.alloc() : memref<8xf32>\n"
WRITE = "memref.store %x, %b[%c0] : memref<8xf32>\n"
READ = "%v = memref.load %b[%c0] : memref<8xf32>\n"
FREE = "memref.dealloc %b : memref<8xf32>\n"
VIEW = "%s = memref.subview %b[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>\n"
FOR = "scf.for %i = %c0 to {} step %c1 {{\n{}\n}}\n".format
IF = "scf.if %flag {{\n{}}}\n".format
FAULTS = [
    (ALLOC + WRITE + FREE + READ, "use-after-free", "'%b' is used after"),
    (ALLOC + FREE + FREE, "use-after-free", "'%b' is freed"),
    (ALLOC + VIEW + FREE + "memref.store %x, %s[%c0] : memref<4xf32, strided<[1]>>", "use-after-free", "is used after"),
    (ALLOC + FOR("%c9", FREE), "use-after-free", "by the loop's next iteration"),
    (ALLOC + READ + WRITE, "uninitialized", "nothing has been written"),
    (FOR("%c9", "memref.store %x, %m[%i] : memref<8xf32>"), "out-of-bounds", "index 8 is outside 0..7 when %i = 8"),
    ("%v = tensor.extract %t[%c9] : tensor<8xf32>", "out-of-bounds", "index 9 is outside 0..7"),
    ("%v = tensor.extract_slice %t[%c1] [8] [1] : tensor<8xf32> to tensor<8xf32>", "out-of-bounds", "index 8"),
    ("scf.forall (%i) in (4) {\nmemref.store %x, %m[%c1] : memref<8xf32>\n}", "race", "%i = 0 writes %m[1], which"),
    ("affine.parallel (%i) = (0) to (8) {\naffine.store %x, %m[%i floordiv 2] : memref<8xf32>\n}", "race", "%i = 1"),
]


def text_with(body):
    return f"{HEADER}{body}\nreturn\n}}"


def found(text):
    assert errors(text) == []
    return [(each.code, each.message) for each in all_findings(document(text))]


@pytest.mark.parametrize(("body", "code", "words"), FAULTS)
def test_a_certain_fault_is_reported(body, code, words):
    ((own, message),) = found(text_with(body))
    assert own == code and words in message


@pytest.mark.parametrize(
    "body",
    [
        ALLOC + WRITE + READ + FREE,
        ALLOC + WRITE + IF(FREE) + READ,
        ALLOC + IF(WRITE) + READ,
        ALLOC + FOR("%c9", IF(READ) + WRITE),
        ALLOC + FOR("%n", FREE),
        ALLOC + '"my.fill"(%b) : (memref<8xf32>) -> ()\n' + READ,
        ALLOC + VIEW + "memref.store %x, %s[%c0] : memref<4xf32, strided<[1]>>\n" + READ,
        FOR("%c9", ALLOC + WRITE + READ + FREE),
        FOR("%n", "memref.store %x, %m[%i] : memref<8xf32>"),
        "scf.forall (%i) in (8) {\nmemref.store %x, %m[%i] : memref<8xf32>\n}",
        "scf.forall (%i) in (8) {\n" + ALLOC + WRITE + "}",
        "scf.forall (%i) in (8) {\n%o = memref.atomic_rmw addf %x, %m[%c0] : (f32, memref<8xf32>) -> f32\n}",
        "scf.forall (%i) in (8) {\n" + IF("memref.store %x, %m[%c1] : memref<8xf32>\n") + "}",
    ],
)
def test_what_may_be_right_draws_nothing(body):
    assert found(text_with(body)) == []


def test_a_consumed_handle_is_not_to_be_used():
    unroll = "transform.loop.unroll %h {factor = 2} : !transform.any_op\n"
    show = "transform.print %h : !transform.any_op\n"
    script = """module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @s(%h: !transform.any_op {{transform.consumed}}) {{\n{} transform.yield\n}} }}""".format
    assert found(script(show + unroll)) == []
    assert found(script(unroll + show)) == [
        ("consumed-handle", "the handle '%h' is used after 'transform.loop.unroll' has consumed it")
    ]


def faded(opened):
    for fragment in fading_fragments(opened):
        fragment.sema.follower(UnusedResults).settle()
    return [each.message.split("'")[1] for each in unused_so_far(opened)]


def test_only_results_without_an_effect_fade_and_not_in_a_test():
    text = text_with(ALLOC + WRITE + '%u = "my.op"() : () -> i1\n%w = arith.addf %x, %x : f32')
    assert faded(document(text)) == ["%c1", "%c9", "%w"]
    assert faded(document("// RUN: mlir-opt %s\n" + text)) == []


@pytest.mark.parametrize("seed", range(12))
def test_after_edits_the_findings_are_those_of_a_fresh_open(seed):
    chance = random.Random(seed)
    opened = document(text_with("".join(IF(body + "\n") for body, _, _ in chance.sample(FAULTS, 4))))
    for _ in range(12):
        all_findings(opened), faded(opened)
        apply(opened, *random_edit(chance, opened.lines))
        fresh = document("\n".join(opened.lines))
        assert all_findings(opened) == all_findings(fresh)
        if all(each.code != "syntax" for own in fresh.fragments[0].problems.values() for each in own):
            assert faded(opened) == faded(fresh)
