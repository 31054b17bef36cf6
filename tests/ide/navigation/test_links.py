import pytest

from ide.markers import text_of
from mlir_ls.ide.navigation.links import links, links_at
from support import at_cursor, document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('d.op loc("model.py":40:7)', [('"model.py":40:7', "near/model.py", 40, 7)]),
        ('#l = loc("name"("far.py" : 3))', [('"far.py" : 3', "far.py", 3, 1)]),
        ('d.op (loc(fused["gone.py":1:1,\n "../model.py":0:0 to :9])', [('"../model.py":0:0', "model.py", 1, 1)]),
        ('d.op loc("\\C3\\A9 #.py":1:2)', [('"\\C3\\A9 #.py":1:2', "é #.py", 1, 2)]),
        ('d.op {a = "model.py" : i32} // loc("model.py":1:1)', []),
        ('d.op loc(fused["near":1:1, "":1:1, "\\00":1:1, "\\q":1:1])', []),
    ],
)
def test_links(text, expected, tmp_path):
    (tmp_path / "near").mkdir()
    for name in ("near/model.py", "model.py", "far.py", "é #.py"):
        (tmp_path / name).touch()
    opened = document(text)
    found = links(opened, [tmp_path / "near", tmp_path])
    shown = [(text_of(opened.lines, where), path.relative_to(tmp_path).as_posix(), *at) for where, path, *at in found]
    assert shown == expected


def test_an_absolute_name_needs_no_folder(tmp_path):
    path = tmp_path / "model.py"
    path.touch()
    assert [link.path for link in links(document(f'd.op loc("{path.as_posix()}":1:1)'), [])] == [path]


ALIASES = '\n#one = loc("a.py":1:5)\n#two = loc("a.py":2:5)\n#named = loc("sum"(#two))'


@pytest.mark.parametrize(
    ("op", "lines"),
    [
        ('d.‸op loc("a.py":7:1)', [7]),
        ('d.op loc("a.py":7:1)\nd.op loc("a.py":8:1)\nd.‸op loc("a.py":9:1)\nd.op', [9]),
        ("d.‸op loc(#two)", [2]),
        ('"d.‸op"() : () -> () loc(#named)', [2]),
        ('d.‸op loc(callsite(#named at fused<loc("a.py":9:9)>[#one, "gone.py":1:1, #two, "a.py":3]))', [2, 1, 3]),
        ('func.‸func @f(%a: i8 loc("a.py":4:1)) {\n  return loc(#one)\n} loc(#two)', [2]),
        ('func.‸func private @f(%a: i8 loc("a.py":4:1))', []),
        ('"d.‸op"() {a = loc("a.py":4:1)} : () -> ()', []),
        ("d.‸op\nd.op loc(#one)", []),
        ("d.‸op loc(#missing)", []),
    ],
)
def test_an_ops_name_leads_to_its_location(op, lines, tmp_path):
    (tmp_path / "a.py").touch()
    opened, position = at_cursor(op + ALIASES)
    assert [link.line for link in links_at(opened, [tmp_path], position)] == lines


def test_a_location_that_aliases_double_is_followed_once(tmp_path):
    (tmp_path / "a.py").touch()
    doubling = "".join(f"#l{n + 1} = loc(callsite(#l{n} at #l{n}))\n" for n in range(60))
    opened, position = at_cursor(f'#l0 = loc("a.py":3:1)\n{doubling}d.‸op loc(#l60)')
    assert [link.line for link in links_at(opened, [tmp_path], position)] == [3]
