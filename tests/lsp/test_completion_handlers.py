"""What a client is sent depends on what it says that it supports."""

from lsprotocol import types

from mlir_ls.lsp.conversion import Client, OpenFile
from mlir_ls.lsp.handlers.completion import on_completion, on_signature_help
from mlir_ls.project.project import Project
from support import document

RICH = types.TextDocumentClientCapabilities(
    completion=types.CompletionClientCapabilities(
        completion_item=types.ClientCompletionItemOptions(
            snippet_support=True, documentation_format=[types.MarkupKind.Markdown]
        )
    ),
    signature_help=types.SignatureHelpClientCapabilities(
        signature_information=types.ClientSignatureInformationOptions(
            parameter_information=types.ClientSignatureParameterInformationOptions(label_offset_support=True)
        )
    ),
)


def ask(handler, parameters, text, abilities=None):
    """At the end of the text."""
    file = OpenFile(
        "file:///a.mlir",
        1,
        document(text),
        Project(),
        Client(types.ClientCapabilities(text_document=abilities), "utf-16", []),
    )
    return handler(file, parameters(types.TextDocumentIdentifier(file.uri), types.Position(text.count("\n") + 1, 0)))


def test_snippets_and_markdown_go_only_to_those_who_ask():
    rich = ask(on_completion, types.CompletionParams, "math.sqr", RICH)["items"][0]
    assert rich["textEdit"]["newText"].startswith("math.sqrt ${1:%operand}")
    assert rich["insertTextFormat"] == types.InsertTextFormat.Snippet
    assert rich["documentation"]["kind"] == "markdown"
    plain = ask(on_completion, types.CompletionParams, "math.sqr")["items"][0]
    assert plain["textEdit"]["newText"] == "math.sqrt"
    assert "insertTextFormat" not in plain
    assert "math.sqrt %operand" in plain["documentation"]
    assert "`" not in plain["documentation"]


def test_the_word_is_replaced_in_the_clients_units():
    answer = ask(on_completion, types.CompletionParams, '%a$b = "a.b"() : () -> i1\n"😀.c"(%a', RICH)
    item = answer["items"][0]
    assert item["textEdit"] == {
        "range": {"start": {"line": 1, "character": 7}, "end": {"line": 1, "character": 9}},
        "newText": "%a$b",
    }
    assert "insertTextFormat" not in item


def test_a_finished_word_gets_a_list_only_when_asked_for_again():
    file = OpenFile("file:///a.mlir", 1, document("!a = i1"), None, Client(types.ClientCapabilities(), "utf-16", []))
    invoked = types.CompletionContext(types.CompletionTriggerKind.Invoked)
    params = types.CompletionParams(types.TextDocumentIdentifier(file.uri), types.Position(0, 7), invoked)
    assert on_completion(file, params)["items"] == []
    assert [each["label"] for each in on_completion(file, params)["items"][:2]] == ["i1", "i16"]
    file.version += 1
    assert on_completion(file, params)["items"] == []


def test_only_vs_code_is_sent_its_command():
    def command(parser):
        general = types.GeneralClientCapabilities(markdown=types.MarkdownClientCapabilities(parser))
        file = OpenFile(
            "file:///a.mlir",
            1,
            document("tenso"),
            None,
            Client(types.ClientCapabilities(general=general), "utf-16", []),
        )
        params = types.CompletionParams(types.TextDocumentIdentifier(file.uri), types.Position(0, 5))
        return on_completion(file, params)["items"][0].get("command")

    assert command("marked")["command"] == "editor.action.triggerSuggest"
    assert command("other") is None


def test_parameters_are_offsets_or_text():
    text = 'func.func private @"😀"(i1, i8)\nfunc.call @"😀"(%a, '
    rich, plain = (ask(on_signature_help, types.SignatureHelpParams, text, each) for each in (RICH, None))
    assert [each["label"] for each in plain["signatures"][0]["parameters"]] == ["i1", "i8"]
    assert [each["label"] for each in rich["signatures"][0]["parameters"]] == [[4, 6], [8, 10]]
    assert rich["activeParameter"] == 1
