import pytest

from mlir_ls.documents.document import Document
from mlir_ls.ide.diagnostics.reports import diagnostics
from support import compiler_errors, errors, mlir_opt, stock_context

CALLER = "func.func @main() {\n  call @helper() : () -> ()\n  return\n}\n"
TWICE = "func.func private @f()\n{}\nfunc.func private @f()\n"


def test_a_dump_of_a_function_may_use_the_symbols_around_it():
    module = CALLER + "func.func private @helper()\n"
    log = mlir_opt(module, "--pass-pipeline=builtin.module(func.func(cse))", "--mlir-print-ir-after-all").stderr
    assert "call @helper" in log and errors(log) == []
    assert len(errors(CALLER)) == len(compiler_errors(CALLER)) == 1


def test_a_dump_of_a_module_is_whole():
    assert [line for line, _ in errors(f"// -----// IR Dump After CSE (cse) //----- //\nmodule {{\n{CALLER}}}")] == [4]


@pytest.mark.parametrize("flag", ['--split-input-file="// cut here"', "-split-input-file='// cut here'"])
def test_a_lit_test_may_name_its_separator(flag):
    assert errors(f"// RUN: mlir-opt %s {flag}\n" + TWICE.format("// cut here")) == []
    assert len(errors(TWICE.format("// cut here"))) == 1


def test_a_fragment_is_read_when_it_is_first_needed():
    opened = Document(TWICE.format("// -----"), stock_context())
    assert opened.fragment_at(2).sema.root.names
    assert [fragment.is_read for fragment in opened.fragments] == [False, True]


def test_a_file_in_another_language_has_no_fragments_until_it_is_mlir():
    opened = Document("circuit Top :\n  module Top :\n", stock_context(), "top.fir")
    assert (opened.fragments, diagnostics(opened)) == ([], [])
    opened.set_text("func.func @f(")
    assert len(diagnostics(opened)) == 1
