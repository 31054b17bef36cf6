"""A client is sent only what it says that it can take."""

import pytest
from lsprotocol import converters, types

from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.lsp.conversion import Client, OpenFile
from mlir_ls.lsp.handlers.code_actions import on_code_action
from mlir_ls.lsp.handlers.completion import on_completion
from mlir_ls.lsp.handlers.navigation import on_hover
from mlir_ls.project.project import Project
from support import document

NAME = types.TextDocumentIdentifier("file:///a.mlir")
START = types.Position(0, 0)


def opened(text, **abilities):
    capabilities = converters.get_converter().structure({"textDocument": abilities}, types.ClientCapabilities)
    return OpenFile(NAME.uri, 1, document(text), Project(), Client(capabilities, "utf-16", []))


@pytest.mark.parametrize(
    ("formats", "value"),
    [
        (["markdown", "plaintext"], '```mlir\n#a = "`b`"\n```'),
        (["plaintext", "markdown"], '#a = "`b`"'),
        (["plaintext"], '#a = "`b`"'),
    ],
)
def test_a_hover_is_in_the_preferred_format(formats, value):
    answer = on_hover(opened('#a = "`b`"', hover={"contentFormat": formats}), types.HoverParams(NAME, START))
    assert answer["contents"] == {"kind": formats[0], "value": value}


@pytest.mark.parametrize(("kinds", "kind"), [({}, "Value"), ({"valueSet": [1]}, "Constant")])
def test_later_kinds_of_completion_go_to_those_who_list_kinds(kinds, kind):
    file = opened("#a = 1\n#b = #a", completion={"completionItemKind": kinds})
    item = on_completion(file, types.CompletionParams(NAME, types.Position(1, 7)))["items"][0]
    assert (item["label"], item["kind"]) == ("#a", types.CompletionItemKind[kind])


@pytest.mark.parametrize("is_taken", [False, True])
def test_related_information(is_taken):
    file = opened("%a = d.op\n%a = d.op", publishDiagnostics={"relatedInformation": is_taken})
    (error,) = (each for each in diagnostics(file.document) if each.severity == "error")
    assert ("relatedInformation" in file.diagnostic(error)) == is_taken


@pytest.mark.parametrize("actions", [{}, {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}])
def test_a_client_that_takes_only_commands_gets_no_actions(actions):
    params = types.CodeActionParams(NAME, types.Range(START, START), types.CodeActionContext([]))
    assert bool(on_code_action(opened("arith.constantt 1", codeAction=actions), params)) == bool(actions)
