import pytest

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.project.project import Project
from support import compiler_errors, errors

ARGUMENTS = "%p: !llvm.ptr, %r: !ptr.ptr<#ptr.generic_space>, %n: i32, %d: !xegpu.tensor_desc<8x16xf16>"


@pytest.mark.parametrize(
    ("op", "is_valid"),
    [
        ("xegpu.prefetch_nd %d <{unheard_of}> : !xegpu.tensor_desc<8x16xf16>", True),
        ('%m = "memref.alloc"() {operandSegmentSizes = array<i32: 1>} : () -> memref<f32>', True),
        ('%m = "memref.alloc"() {operandSegmentSizes = [5]} : () -> memref<f32>', True),
        ('%m = "memref.alloc"() <{operandSegmentSizes = array<i32: 1>}> : () -> memref<f32>', False),
        ("%q = llvm.getelementptr inbounds %p[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i8", True),
        ("%q = llvm.getelementptr outbounds %p[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i8", False),
        ("%v = ptr.load %r atomic loosely alignment = 4 : !ptr.ptr<#ptr.generic_space> -> i32", False),
        ("%v = llvm.add %n, %n overflow<often> : i32", False),
        ('spirv.INTEL.SubgroupBlockWrite "StorageBuffer" : i32', False),
    ],
)
def test_the_verdict_and_the_words_are_the_compilers(op, is_valid):
    text = f"func.func @f({ARGUMENTS}) {{\n  {op}\n  return\n}}"
    ours, theirs = errors(text), compiler_errors(text)
    assert len(ours) == len(theirs) == (not is_valid)
    assert all(words in message for (_, message), (_, words) in zip(ours, theirs))


def test_a_fault_in_one_syntax_costs_only_that_op(caplog):
    lenient, strict = Project(is_strict=False).context, Project().context
    for context in (lenient, strict):
        context.hooks.op_syntax["arith.addi"] = lambda op: 1 / 0
    text = "func.func @f(%a: i32) {\n  %b = arith.addi %a, %a : i32\n  %c = arith.muli %b, %x : i32\n  return\n}"
    found = diagnostics(Document(text, lenient))
    assert [(each.range.start.line, each.code) for each in found] == [(2, "undefined")]
    assert "could not read line 2" in caplog.text
    with pytest.raises(ZeroDivisionError):
        Document(text, strict).read()
