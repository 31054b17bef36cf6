import json

import pytest

from mlir_ls.cli import main
from pass_logs import STATUSES, log_of


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.log").write_text(log_of())
    return lambda command: (main(command.split()), *capsys.readouterr())


def test_the_list_as_json(run):
    dumps = json.loads(run("log --format json a.log")[1])
    assert dumps[0] == {"line": 1, "pass": "canonicalize", "when": "after", "symbol": "helper", "status": "first"}
    assert [each["status"] for each in dumps] == [status for _, status in STATUSES]


@pytest.mark.parametrize(
    ("option", "numbers"),
    [
        ("--changed", [1, 3, 7, 9]),
        ("--function main", [3, 7, 9]),
        ("--function @helper", [1]),
        ("--first scf.for", [7]),
    ],
)
def test_a_part_of_the_list(run, option, numbers):
    assert [int(line.split()[0]) for line in run(f"log a.log {option}")[1].splitlines()] == numbers


def test_one_dump_and_one_difference(run):
    assert run("log a.log --show 1")[1].splitlines()[1:] == ["func.func private @helper(i32) -> i32"]
    assert "\n-  affine.for " in run("log a.log --diff 7")[1]
    assert run("log a.log --show 99")[0] == 2


def test_verify_names_the_first_invalid_dump(run, tmp_path):
    assert run("log a.log --verify") == (0, "", "")
    (tmp_path / "a.log").write_text(log_of().replace("arith.muli", "arith.mulf"))
    status, output, _ = run("log a.log --verify")
    assert status == 1 and output.startswith("dump 7 is the first that is invalid: lower-affine @main")


def test_the_exit_status_of_diff(run, tmp_path):
    for name, text in {"a": "%a = x.y", "b": "%b = x.y", "c": "%c = x.z"}.items():
        (tmp_path / name).write_text(text)
    assert [run(f"diff a {other}")[0] for other in "bcd"] == [0, 1, 2]
    assert run("diff a c")[1] == "--- a\n+++ c\n@@ -1,1 +1,1 @@\n-%a = x.y\n+%c = x.z\n"
    assert run("log a")[0] == 2
