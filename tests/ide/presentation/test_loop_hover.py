"""What hover says of loops, accesses, sizes and constants."""

import pytest

from mlir_ls.ide.presentation.hover import hover
from support import at_cursor, errors

HEADER = """func.func @f(%a: memref<64x64xf32>, %b: memref<64x64xf32>, %x: f32, %n: index) {
%c0 = arith.constant 0 : index
%c2 = arith.constant 2 : index
%c9 = arith.constant 9 : index
"""


def copy(source, target="%a[%i, %j]"):
    return f"%v = affine.load {source} : memref<64x64xf32>\naffine.store %v, {target} : memref<64x64xf32>"


def nest(body):
    return f"affine.f‸or %i = 2 to 10 {{\naffine.for %j = 1 to 5 {{\n{body}\n}}\n}}"


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (
            nest(copy("%b[%i, %j]")),
            ["Trip count: 8. It is **parallel**", "may be interchanged", "128 bytes of `%b`", "not to alias"],
        ),
        (
            nest(copy("%a[%i - 2, %j + 1]")),
            ["**sequential**", "read after write of `%a` from `affine.store` on line 8", "distance (2, -1)", "may not"],
        ),
        (nest(copy("%a[%i + 1, %j]")), ["write after read", "distance (1, 0)", "may be interchanged"]),
        (nest(copy("%b[%i, %j]", "%a[0, %j]")), ["write after write", "direction `(<, =)`"]),
        (nest('"my.op"(%a) : (memref<64x64xf32>) -> ()'), ["unknown: `my.op` on line 7 is in the way"]),
        (
            "%w = memref.cast %a : memref<64x64xf32> to memref<?x?xf32>\n"
            + nest(
                "%v = affine.load %w[%i - 1, %j] : memref<?x?xf32>\naffine.store %v, %a[%i, %j] : memref<64x64xf32>"
            ),
            ["**sequential**", "distance (1, 0)"],
        ),
        (
            "%r = scf.f‸or %i = %c0 to %c9 step %c2 iter_args(%s = %x) -> f32 {\n"
            "%t = arith.addf %s, %x : f32\nscf.yield %t : f32\n}",
            ["Trip count: 5.", "a reduction of `%s` by `arith.addf`"],
        ),
        (
            nest(
                "%v = affine.load %a[0, %j] : memref<64x64xf32>\n%t = arith.addf %v, %x : f32\n"
                "affine.store %t, %a[0, %j] : memref<64x64xf32>"
            ),
            ["a reduction by `arith.addf`"],
        ),
        (
            nest(copy("%a[%i - 1, %j]")).replace("‸", "").replace(".load", ".lo‸ad"),
            ["It depends on:\n- `affine.store` on line 8: read after write, with distance (1, 0)"],
        ),
        ("scf.for %‸i = %c0 to %c9 step %c2 {\n}", ["0..8, in steps of 2"]),
        ("%‸k = arith.muli %c2, %c9 : index", ["Value: `18`"]),
        ("%m = memref.alloc() : mem‸ref<32x64xf16>", ["2,048 elements, 4,096 bytes (4 KiB)", "Strides `[64, 1]`"]),
    ],
)
def test_hover_says(body, wanted):
    text = f"{HEADER}{body}\nreturn\n}}"
    assert errors(text.replace("‸", "")) == []
    markdown = hover(*at_cursor(text)).markdown
    assert [each for each in wanted if each not in markdown] == [], markdown
