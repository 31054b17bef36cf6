import shlex
import subprocess
import sys
from pathlib import Path

from support import require

SCRIPTS = Path(__file__).parents[1] / "scripts"


def run(script, *arguments):
    return subprocess.run([sys.executable, SCRIPTS / script, *arguments], capture_output=True, text=True, timeout=120)


def test_the_demo_shows_an_error_and_mends_it():
    out = run("demo.py").stdout
    assert "use of undeclared SSA value name; did you mean '%product'?" in out
    assert "Reads an element of a memref" in out
    assert out.endswith("Delete the 's'\n    no errors\n")


def test_compare_counts_each_part(tmp_path):
    parts = ["module {}", "// expected-error @+1 {{undeclared}}\nmath.absi %x : i8", "paint.mix"]
    (tmp_path / "a.mlir").write_text("\n// -----\n".join(parts) + "\n")
    server = shlex.join([sys.executable, "-m", "mlir_ls"])
    result = run("compare.py", tmp_path, "--opt", require("mlir-opt-22"), "--server", server)
    counts = {name: int(count) for count, name, *_ in map(str.split, result.stdout.splitlines()[-6:])}
    assert counts == {"clean": 1, "same": 1, "reworded": 0, "missed": 1, "false": 0, "skipped": 0}
    assert f"missed: {tmp_path / 'a.mlir'}:6: compiler: Dialect `paint' not found" in result.stdout
    assert result.returncode == 0
