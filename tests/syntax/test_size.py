"""Inputs on which a naive cost would never end."""

import pytest

from mlir_ls.base.positions import Position
from mlir_ls.ide.presentation.hover import hover
from support import document, errors


def doubling(sigil, first, template):
    steps = (f"{sigil}a{n + 1} = {template.format(f'{sigil}a{n}')}\n" for n in range(100))
    return f"{sigil}a0 = {first}\n{''.join(steps)}"


@pytest.mark.parametrize(
    "text",
    [
        doubling("!", "i8", "tuple<{0}, {0}>"),
        doubling("#", 1, "[{0}, {0}]"),
        doubling("#", 'loc("a")', "loc(fused[{0}, {0}])"),
    ],
    ids=["type", "attribute", "location"],
)
def test_aliases_that_double_at_each_step(text):
    assert "a100 = …" in hover(document(text), Position(100, 1)).markdown


def test_a_message_that_names_such_a_type():
    text = doubling("!", "i8", "tuple<{0}, {0}>") + "func.func @f(%x: !a100) -> i8 {\n  return %x : i8\n}"
    assert errors(text) == [(103, "use of value '%x' expects different type than prior uses: 'i8' vs '…'")]


def test_a_function_with_many_arguments():
    arguments = ", ".join(f"%a{n}: i{n + 1}" for n in range(100))
    ((line, message),) = errors(
        f"func.func @f({arguments}) {{\n  math.absi %a63 : i64\n  math.absi %a64 : i64\n  return\n}}"
    )
    assert (line, message[-14:]) == (3, "'i64' vs 'i65'")
