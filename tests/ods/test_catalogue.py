import subprocess
from importlib import resources
from pathlib import Path

from mlir_ls.ods import generate
from support import mlir_opt, require, stock_context


def test_the_catalogue_is_what_the_generator_writes(tmp_path):
    include_dir = subprocess.check_output([require("llvm-config-22"), "--includedir"], text=True).strip()
    generate.write_catalogue(Path(include_dir), tmp_path)
    shipped = resources.files("mlir_ls_grammar") / "catalogue"
    assert [path.name for path in tmp_path.iterdir() if (shipped / path.name).read_bytes() != path.read_bytes()] == []


def test_it_has_every_upstream_dialect():
    listed = mlir_opt("", "--show-dialects").stdout.partition(":")[2].strip().split(",")
    assert stock_context().dialect_names == [name for name in listed if not name.startswith("test")]
