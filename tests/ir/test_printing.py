"""Types and attributes print as the compiler prints them."""

import random
import re

from support import document, mlir_opt

SPELLINGS = [
    "tensor<0x4x?xf32>",
    "tensor<*xcomplex<f16>>",
    "vector<[4]x2xbf16>",
    "memref<2 x 3 x i1, affine_map<(i, j) -> (i, j)>, 0>",
    "memref<?xsi7, strided<[?], offset: 0>, 3 : i32>",
    "memref<*xui8, 1>",
    'tensor<2xindex, "enc\\n">',
    "(i1, () -> (none)) -> (() -> ())",
    "tuple<tuple<>, f8E4M3FN>",
    "[1, 2 : i32, 1.5, 0x7FC00000 : f32, true, unit, @a::@b, 255 : i8]",
    '{z, a = {"b c" = 1}}',
    "array<i1: true, false>",
    "array<f32: 1.5>",
    "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>",
    "affine_set<(i)[n] : (i <= n, 2 * i == 4)>",
    "#arith.fastmath<ninf, nnan>",
    "#arith<overflow<nuw>>",
    '!demo<"odd body">',
    "#demo.attr<[1, {a}]> : i8",
]


def random_expression(rng, depth, is_symbolic=False):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(["s0", "s1", "0", "1", "2", "4", "6"] + ["d0", "d1"] * 3 * (not is_symbolic))
    operator = rng.choice(["+", "+", "-", "*", "*", "floordiv", "ceildiv", "mod"])
    right = random_expression(rng, depth - 1, is_symbolic or operator not in "+-")
    return f"({random_expression(rng, depth - 1, is_symbolic)} {operator} {rng.choice([right, '2', '4', '-3'])})"


def check(spellings):
    text = "".join(f'"demo.op"() {{a = {spelling}}} : () -> ()\n' for spelling in spellings)
    theirs = re.findall(r"\{a = (.*)\} : \(\) -> \(\)", mlir_opt(text, "--mlir-print-local-scope").stdout)
    ours = [str(op.template.attributes["a"]) for op in document(text).fragments[0].sema.root.items]
    assert len(theirs) == len(spellings)
    assert [each for each in zip(spellings, ours, theirs) if each[1] != each[2]] == []


def test_builtin_values():
    check(SPELLINGS)


def test_affine_expressions_fold_alike():
    rng = random.Random(0)
    check([f"affine_map<(d0, d1)[s0, s1] -> ({random_expression(rng, 3)})>" for _ in range(2000)])
