import pytest

from ide.markers import edited, text_of
from mlir_ls.ide.navigation.highlight import highlights
from support import at_cursor


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("%a = d.op\n%b = arith.addi %‸a, (%a", "«%a» = d.op\n%b = arith.addi ⟦%a⟧, (⟦%a⟧"),
        ("#m = affine_map<(i, j) -> (‸j)>", "#m = affine_map<(i, «j») -> (⟦j⟧)>"),
        ("// CHECK: [[V:.*]]\n// CHECK: [[‸V]]", "// CHECK: [[«V»:.*]]\n// CHECK: [[⟦V⟧]]"),
        ("d.o‸p", "d.op"),
    ],
)
def test_definitions_and_uses_differ(text, expected):
    document, position = at_cursor(text)
    marks = [
        (where, ("«{}»" if is_definition else "⟦{}⟧").format(text_of(document.lines, where)))
        for where, is_definition in highlights(document, position)
    ]
    assert edited(document.lines, marks) == expected
