from mlir_ls.base.positions import Range
from mlir_ls.ide.refactoring.quick_fixes import quick_fixes
from support import at_cursor

FILLER = "".join(f"  %c{n} = arith.constant {n} : i8\n" for n in range(1000))


def test_a_fix_is_tried_on_an_excerpt_that_has_what_is_far_away():
    head = "!t = i8\nfunc.func private @g(!t) -> !t\nfunc.func @f() {\n  %total = arith.constant 0 : !t\n"
    document, position = at_cursor(f"{head}{FILLER}  %r = call @g(%‸totl) : (!t) -> !t\n{FILLER}  return\n}}")
    sema = document.semantics_at(0)
    nodes = [*sema.root.walk()]
    assert quick_fixes(document, Range(position, position))[0].title == "Change to '%total'"
    assert [*document.semantics_at(0).root.walk()] == nodes
