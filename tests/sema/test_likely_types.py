import pytest

from mlir_ls.ide.presentation.hover import hover
from mlir_ls.ide.presentation.inlay_hints import inlay_hints
from support import at_cursor, document, errors


def in_function(body):
    return f"func.func @f(%a: tensor<4xf32>, %p: !my.ptr<f32>) {{\n{body}\nreturn\n}}"


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("%‸c = my.constant dense<0> : tensor<i32>", "%c : tensor<i32>"),
        ("%‸c = my.constant 3 : i8", "%c : i8"),
        ("%‸c = my.iota dim = 0 : tensor<9xi32>", "%c : tensor<9xi32>"),
        ("%‸c = my.compare LT, %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>", "%c : tensor<4xi1>"),
        ("%‸c = my.select %a, %a {n = 1 : i8} : tensor<i1>, tensor<4xf32>", "%c : tensor<4xf32>"),
        ("%‸c = my.cast %a : tensor<4xf32> to tensor<4xi8>", "%c : tensor<4xi8>"),
        ("%‸c:2 = my.split %a : tensor<4xf32> -> (f32, i8)", "%c : f32, i8"),
        ("%b, %‸c = my.while(%x = %a) : f16, i8\n cond {\n my.yield\n }", "%c : i8"),
        ("%‸c = my.reduce(%a) : (tensor<4xf32>) -> f32\n body(%x: i1, %y: i1) {\n my.yield\n }", "%c : f32"),
        ("%‸c = my.load %p : !my.ptr<f32>\n%d = arith.negf %c : f32", "%c : f32"),
        ("%‸c = my.clock\nmy.use %c : (i64) -> ()", "%c : i64"),
        ("%‸c = my.clock\n%d = arith.negf %c : f32\n%e = arith.addi %c, %c : i8", "%c"),
        ("%c = my.cast %a : tensor<4xf32> -> f16\n%d = arith.addi %‸c, %c : i32", "%c : f16"),
    ],
)
def test_hover_takes_the_type_from_the_text_or_the_uses(body, shown):
    assert hover(*at_cursor(in_function(body))).markdown.split("\n")[1] == shown


def test_a_hint_gives_what_only_the_uses_say():
    text = in_function("%c = my.load %p : !my.ptr<f32>\n%d = my.neg %c : (f32) -> f32")
    assert [(hint.position.line, hint.label) for hint in inlay_hints(document(text), 0, 9)] == [(1, ": f32")]


def test_a_likely_type_is_no_ground_for_an_error():
    assert errors(in_function("%c = my.constant 3 : i8\n%d = arith.negf %c : f32")) == []
