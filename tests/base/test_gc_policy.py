import gc
import weakref

from mlir_ls.base import gc_policy
from mlir_ls.base.positions import Position, Range
from mlir_ls.documents.document import Document
from mlir_ls.project.project import Project
from mlir_ls.syntax.tree.nodes import OpNode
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
    gc_policy.collect()
    assert ops_in_memory() <= before


def test_discarded_trees_do_not_pile_up_without_a_pause(monkeypatch):
    monkeypatch.setattr(gc_policy, "_MOST_UNCOLLECTED", 50_000)
    before, edited = ops_in_memory(), document(TEXT)
    for name in ("demo.op", "module") * 4:
        edited.edit(Range(Position(0, 0), Position(0, edited.lines[0].index(" "))), name)
        edited.read()
    assert ops_in_memory() - before < 5 * 40_000


def test_a_closed_project_is_freed():
    project = Project()
    text = "llvm.func @f(%s: !llvm.struct<(ptr)>) {\n gpu.thread_id x\n llvm.return %s : !llvm.struct<(ptr)>\n}"
    Document(text, project.context).read()
    context = weakref.ref(project.context)
    project.close()
    del project
    gc_policy.sweep()
    gc.unfreeze()
    while gc.collect():
        pass
    assert context() is None


def test_a_sweep_frees_discarded_trees_with_no_collection():
    nest = "scf.execute_region {\n  cf.br ^a\n^a:\n  scf.yield\n}\n"
    gc_policy.sweep()
    gc.disable()
    try:
        before, edited = ops_in_memory(), document("module {\n" + nest * 1000 + "}\n")
        edited.check()
        edited.edit(Range(Position(1, 0), Position(2501, 0)), "")
        edited.fragments[0].findings.settle()
        gc_policy.sweep()
        assert ops_in_memory() - before < 1510
        del edited
        gc_policy.sweep()
        assert ops_in_memory() - before < 10
    finally:
        gc.enable()
