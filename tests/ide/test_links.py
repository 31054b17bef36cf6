import pytest

from ide.markers import text_of
from mlir_ls.ide.links import links
from support import document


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
