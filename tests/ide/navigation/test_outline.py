import pytest

from mlir_ls.ide.navigation.definitions import definition, references
from mlir_ls.ide.navigation.outline import outline
from mlir_ls.ide.navigation.workspace_symbols import symbols_of
from support import at_cursor, document, errors


def summary(entries):
    return [
        (each.name, each.kind, each.range.start.line, each.range.end.line, *summary(each.children)) for each in entries
    ]


def test_aliases_and_nested_symbols():
    text = """\
#map = affine_map<(i) -> (i)>
module @outer {
  memref.global @g : memref<2xf32>
  func.func @f() {
    oops
  }
  paint.kernel @k {
    paint.call @f
  }
}
// -----
!t = i8
"""
    assert summary(outline(document(text))) == [
        ("#map", "constant", 0, 0),
        ("@outer", "module", 1, 9, ("@g", "variable", 2, 2), ("@f", "function", 3, 5), ("@k", "function", 6, 8)),
        ("!t", "type", 11, 11),
    ]


@pytest.mark.parametrize("body", [" {\n  }", " {\n  // nothing\n\n  }", " {}", " { } loc(unknown)", ""])
def test_an_unknown_op_with_nothing_in_it_is_a_symbol(body):
    text = f"""\
chip.design "top" {{
  chip.probe @Cell
  chip.unit @Top() {{
    chip.place @‸Cell
  }}
  chip.unit private @Cell(in %a: i1){body}
}}"""
    opened, position = at_cursor(text if body else text.replace("chip.probe @Cell", "chip.probe"))
    assert [(each.name, each.range.start.line) for each in symbols_of(opened)] == [("@Top", 2), ("@Cell", 5)]
    assert definition(opened, position).start.line == 5
    assert [each.start.line for each in references(opened, position, False)] == ([1, 3] if body else [3])
    assert errors("\n".join(opened.lines)) == []


@pytest.mark.parametrize("rest", ["{} : i8", "attributes {}", "x = {\n}", "({})"])
def test_an_empty_dictionary_is_no_body(rest):
    text = f"chip.unit @Top() {{\n  chip.place @Cell {rest}\n}}"
    assert [each.name for each in symbols_of(document(text))] == ["@Top"]
