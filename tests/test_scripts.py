import pkgutil
import shlex
import subprocess
import sys
from pathlib import Path

from mlir_ls.cli import commands
from mlir_ls.lsp.server import all_routes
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


def test_the_benchmark_times_every_request_and_command():
    require("mlir-lsp-server-22")
    sizes = ["--lines", "50", "--ops", "2", "--files", "10", "--edits", "10", "--rounds", "1"]
    result = run("benchmark.py", "--parts", "start-up", "loops", "own", "log", "lit", "tablegen", "memory", *sizes)
    assert result.returncode == 0, result.stderr
    rows = {line.split("|")[1].strip().split(",")[0] for line in result.stdout.splitlines() if line.startswith("|")}
    requests = {route.method.removeprefix("textDocument/") for route in all_routes()}
    assert (
        requests | {f"mlir-ls {module.name.replace('_', '-')}" for module in pkgutil.iter_modules(commands.__path__)}
        <= rows
    )
