"""`slice` and `graph`."""

import pytest

from mlir_ls.cli import main
from pass_logs import PIPELINE, SOURCE
from support import compiler_errors, mlir_opt


def test_a_line_of_a_log_is_sliced_with_its_callee(tmp_path, capsys):
    log = mlir_opt(SOURCE, PIPELINE, "--mlir-print-ir-after-all", "--mlir-disable-threading").stderr
    (path := tmp_path / "passes.log").write_text(log)
    for line in (number for number, text in enumerate(log.split("\n"), 1) if "return %" in text):
        assert main(["slice", f"{path}:{line}:3"]) == 0
        result = capsys.readouterr().out
        assert "call @helper" in result and compiler_errors(result) == [], result


def test_a_graph_has_an_edge_for_each_use(tmp_path, capsys):
    (path := tmp_path / "a.mlir").write_text(SOURCE)
    assert main(["graph", f"{path}:5", "--depth", "1"]) == 0
    dot = capsys.readouterr().out
    assert 'n0 -> n1 [label="%same\\l"]' in dot and "Cut to a depth of 1" in dot


@pytest.mark.parametrize(
    ("place", "status", "words"), [("a.mlir:99", 1, "a.mlir:99: "), ("b.mlir:1", 2, "cannot read")]
)
def test_a_refusal_gives_its_reason(tmp_path, capsys, place, status, words):
    (tmp_path / "a.mlir").write_text(SOURCE)
    assert main(["slice", str(tmp_path / place)]) == status
    assert words in capsys.readouterr().err
