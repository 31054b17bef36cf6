"""Formatting and code actions, as a client sees them."""

import pytest
from lsprotocol import types

from mlir_ls.lsp.conversion import Client, OpenFile
from mlir_ls.lsp.handlers.code_actions import on_code_action
from mlir_ls.lsp.handlers.formatting import on_formatting, on_range_formatting
from mlir_ls.project.project import Project
from support import document

URI = "file:///a.mlir"
NAME = types.TextDocumentIdentifier(URI)
TEXT = 'func.func @f(%value: i8) {\n"a.b"() {c = "😀"} : () -> () math.absi %valeu : i8\nreturn\n}\n'
TABS = types.FormattingOptions(tab_size=8, insert_spaces=False)


@pytest.fixture
def file():
    return OpenFile(URI, 1, document(TEXT), Project(), Client(types.ClientCapabilities(), "utf-16", []))


def span(*numbers):
    return types.Range(types.Position(*numbers[:2]), types.Position(*numbers[2:]))


def test_formatting_is_whole_or_by_lines(file):
    whole = on_formatting(file, types.DocumentFormattingParams(NAME, TABS))
    assert [each["newText"][:5] for each in whole] == ['  "a.', "  ret"]
    assert on_range_formatting(file, types.DocumentRangeFormattingParams(NAME, span(1, 0, 2, 0), TABS)) == whole[:1]


def test_a_fix_names_its_error_and_counts_the_client_s_columns(file):
    context = types.CodeActionContext([], [types.CodeActionKind.QuickFix])
    (fix,) = on_code_action(file, types.CodeActionParams(NAME, span(1, 0, 1, 0), context))
    (edit,) = fix["edit"]["changes"][URI]
    assert (edit["range"], edit["newText"]) == (fix["diagnostics"][0]["range"], "%value")
    assert (edit["range"]["start"]["character"], fix["isPreferred"]) == (40, True)


@pytest.mark.parametrize(("kind", "count"), [(types.CodeActionKind.QuickFix, 1), ("source.organizeImports", 0)])
def test_a_client_may_ask_for_one_kind(file, kind, count):
    context = types.CodeActionContext([], only=[kind])
    assert len(on_code_action(file, types.CodeActionParams(NAME, span(1, 0, 1, 0), context))) == count
