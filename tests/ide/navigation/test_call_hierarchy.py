import pytest

from mlir_ls.ide.navigation.call_hierarchy import function_at, incoming_calls, outgoing_calls
from support import CURSOR, at_cursor

TEXT = """\
memref.global @g : memref<i8>
func.func private @leaf()
module @inner {
  func.func private @leaf()
}
func.func @main() {
  call @leaf() : () -> ()
  %g = memref.get_global @g : memref<i8>
  scf.execute_region {
    func.call @leaf( : broken
  }
  d.launch @inner::@leaf
  call @main() : () -> ()
}
d.func @foreign() {
  d.call @leaf()
}
d.start {entry = @main}
"""


def at(text):
    return at_cursor(TEXT.replace(text, text[0] + CURSOR + text[1:], 1))


def summary(calls):
    return [(other.name, other.range.start.line, [site.start.line for site in sites]) for other, sites in calls]


@pytest.mark.parametrize(("text", "line"), [("@leaf( :", 1), ("func.func @main", 5), ("@foreign", 14), ("@leaf\n", 3)])
def test_the_function_at_a_name_or_an_op(text, line):
    assert function_at(*at(text)).range.start.line == line


@pytest.mark.parametrize("text", ["@g", "@inner", "%g", "scf.execute_region"])
def test_other_things_have_no_hierarchy(text):
    assert (function_at(*at(text)), incoming_calls(*at(text)), outgoing_calls(*at(text))) == (None, [], [])


def test_incoming():
    assert summary(incoming_calls(*at("@leaf"))) == [("@main", 5, [6, 9]), ("@foreign", 14, [15])]
    assert summary(incoming_calls(*at("@main"))) == [("@main", 5, [12]), ("d.start", 17, [17])]


def test_outgoing():
    assert summary(outgoing_calls(*at("@main"))) == [("@leaf", 1, [6, 9]), ("@leaf", 3, [11]), ("@main", 5, [12])]
    assert summary(outgoing_calls(*at("@foreign"))) == [("@leaf", 1, [15])]
