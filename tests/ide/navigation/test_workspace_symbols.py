import os

from mlir_ls.base.size import LARGEST_FILE
from mlir_ls.ide.navigation.workspace_symbols import DiskIndex, search, symbols_of
from mlir_ls.project.project import Project
from support import document

TEXT = """\
#tile = affine_map<(i) -> (i)>
#loc1 = loc(unknown)
module @kernels {
  memref.global "private" constant @weights : memref<2xf32>
  func.func @fused_matmul() {
    call @elsewhere() : () -> ()
    %broken = arith.addi (
  }
  "func.func"() <{function_type = () -> (), sym_name = "matmul"}> ({
  }) : () -> ()
  d.kernel @matmul_tail {
    d.call @elsewhere
  }
  gpu.func @on_gpu() kernel {
  }
  // func.func @commented() {
}
"""


def names(query):
    return [symbol.name for _, symbol in search(query, enumerate(symbols_of(document(TEXT))))]


def test_the_closest_come_first():
    assert names("MatMul") == ["@matmul", "@matmul_tail", "@fused_matmul"]
    assert names("fmm") == ["@fused_matmul"]
    assert names("til") == ["#tile", "@matmul_tail"]
    assert names("]^\\") == []
    assert len(names("")) == 7


def test_a_file_on_disk_gives_what_it_gives_when_open(tmp_path):
    (tmp_path / "a.mlir").write_bytes(b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode() + b"// \xff")
    ((_, skimmed),) = DiskIndex().symbols(tmp_path, Project())
    assert skimmed == [symbol._replace(container="") for symbol in symbols_of(document(TEXT))]


def test_the_index_follows_the_disk(tmp_path):
    def found():
        return [each.name for _, symbols in index.symbols(tmp_path, Project()) for each in symbols]

    now = [0]
    index = DiskIndex(lambda: now[0])
    (tmp_path / ".hidden").mkdir()
    for name in ("a.mlir", ".hidden/b.mlir", "c.txt"):
        (tmp_path / name).write_text("!old = i8")
    assert found() == ["!old"]
    (tmp_path / "a.mlir").write_text("!newer = i8")
    assert found() == ["!newer"]
    (tmp_path / "a.mlir").rename(tmp_path / "d.mlir")
    assert found() == []
    now[0] = 60
    assert found() == ["!newer"]


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    for name in ("huge", "small"):
        (tmp_path / f"{name}.mlir").write_text("func.func private @f()\n")
    os.truncate(tmp_path / "huge.mlir", LARGEST_FILE + 1)
    assert [path.stem for path, _ in DiskIndex().symbols(tmp_path, Project())] == ["small"]
