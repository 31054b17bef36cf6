import gc
import weakref

from mlir_ls.syntax.tree import OpNode
from mlir_ls.text.positions import Position, Range
from mlir_ls.workspace import garbage
from mlir_ls.workspace.workspace import Workspace
from support import document

TEXT = "module {\n" + "arith.constant 0 : i32\n" * 40_000 + "}\n"


def ops_in_memory():
    gc.unfreeze()
    return sum(type(each) is OpNode for each in gc.get_objects())


def test_a_closed_file_is_freed():
    before = ops_in_memory()
    opened = document(TEXT)
    assert gc.get_freeze_count() > 40_000
    del opened
    garbage.collect()
    assert ops_in_memory() <= before


def test_discarded_trees_do_not_pile_up_without_a_pause(monkeypatch):
    monkeypatch.setattr(garbage, "_MOST_UNCOLLECTED", 50_000)
    before, edited = ops_in_memory(), document(TEXT)
    for name in ("demo.op", "module") * 4:
        edited.edit(Range(Position(0, 0), Position(0, edited.lines[0].index(" "))), name)
    assert ops_in_memory() - before < 5 * 40_000


def test_old_definitions_are_freed():
    workspace = Workspace(is_loud=True)
    workspace.document(
        "llvm.func @f(%s: !llvm.struct<(ptr)>) {\n gpu.thread_id x\n llvm.return %s : !llvm.struct<(ptr)>\n}"
    )
    old = weakref.ref(workspace.registry)
    workspace._renew_registry()
    gc.unfreeze()
    while gc.collect():
        pass
    assert old() is None
