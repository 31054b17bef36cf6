import pytest

from ide.markers import text_of
from mlir_ls.ide.navigation.selection import selections
from support import at_cursor


def chain(text):
    document, position = at_cursor(text)
    return [text_of(document.lines, where) for where in selections(document, position)]


def test_from_a_name_to_the_whole_text():
    use, block = "d.use(%r#1, %b)", "^b:\n  d.use(%r#1, %b)\n  return"
    function = f"func.func @f() {{\n  cf.br ^b\n{block}\n}}"
    expected = ["%r", "%r#1", "%r#1, %b", "(%r#1, %b)", use, block, f"cf.br ^b\n{block}", function, f"{function}\n"]
    assert chain(f"{function}\n".replace("%r", "%‸r")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("func.func private @f(%a: tuple<i‸8>, i1)", ["i8", "<i8>", "tuple<i8>", "%a: tuple<i8>", "%a: tuple<i8>, i1"]),
        ("#s = affine_set<(i) : (i >= ‸0)>", ["0", "i >= 0", "(i >= 0)", "(i) : (i >= 0)"]),
        ('d.op [\n  "a, ‸)",\n  2\n]', ['"a, )"', '"a, )",\n  2']),
        ("d.op {\n  d.end\n} and (‸x, y)", ["x", "x, y", "(x, y)", "d.op {\n  d.end\n} and (x, y)"]),
        ("%t = arith.addi (%‸a", ["%a", "%t = arith.addi (%a"]),
        ("d.op(‸%a)", ["%a", "(%a)"]),
        ("‸", [""]),
    ],
)
def test_innermost(text, expected):
    assert chain(text)[: len(expected)] == expected


def test_in_a_huge_constant_only_the_brackets_near_its_start_are_followed():
    def constant(first, last):
        return f"%c = arith.constant dense<[{first}, {'[1, 2], ' * 30_000}{last}]> : tensor<30002x2xi8>"

    whole = constant("[3, 4]", "[5, 6]")
    assert chain(constant("[‸3, 4]", "[5, 6]")) == ["3", "3, 4", "[3, 4]", whole]
    assert chain(constant("[3, 4]", "[‸5, 6]")) == [whole]
