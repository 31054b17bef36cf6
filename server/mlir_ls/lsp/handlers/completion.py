"""Completion and signature help."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from lsprotocol import types

from ...base.positions import to_units
from ...ide.presentation.markdown import plain
from ..conversion import Client, Json, MlirFile, OpenFile, markup
from ..routing import handles

if TYPE_CHECKING:
    from ...ide.completion import Completions
    from ...ide.completion.offers import Offer
    from ...ide.completion.signature_help import Signature

_KINDS = {
    "dialect": types.CompletionItemKind.Module.value,
    "op": types.CompletionItemKind.Function.value,
    "value": types.CompletionItemKind.Variable.value,
    "block": types.CompletionItemKind.Field.value,
    "symbol": types.CompletionItemKind.Reference.value,
    "alias": types.CompletionItemKind.Constant.value,
    "type": types.CompletionItemKind.Class.value,
    "attribute": types.CompletionItemKind.Struct.value,
    "key": types.CompletionItemKind.Property.value,
    "case": types.CompletionItemKind.EnumMember.value,
    "keyword": types.CompletionItemKind.Keyword.value,
    "punctuation": types.CompletionItemKind.Operator.value,
}
_FIRST_KINDS = _KINDS | {
    "alias": types.CompletionItemKind.Value.value,
    "attribute": types.CompletionItemKind.Value.value,
    "case": types.CompletionItemKind.Enum.value,
    "punctuation": types.CompletionItemKind.Text.value,
}
"""For a client that lists no kinds, and so knows only those of the protocol's first version."""
_REOPEN = {"title": "List the rest", "command": "editor.action.triggerSuggest", "arguments": [{"auto": True}]}
"""An editor asks again after a `.` that is typed, but not after one that an offer brings."""


class _Abilities(NamedTuple):
    kinds: dict[str, int]
    has_snippets: bool
    formats: Sequence[types.MarkupKind] | None
    can_reopen: bool

    @staticmethod
    def of(client: Client) -> _Abilities:
        feature = "text_document.completion"
        return _Abilities(
            _KINDS if client.supports(f"{feature}.completion_item_kind.value_set") else _FIRST_KINDS,
            bool(client.supports(f"{feature}.completion_item.snippet_support")),
            client.supports(f"{feature}.completion_item.documentation_format"),
            # The command is VS Code's. No capability tells of it, but its client library names this parser.
            client.supports("general.markdown.parser") == "marked",
        )


@handles(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=list('%^@#!.<"$/')))
def on_completion(file: MlirFile, params: types.CompletionParams) -> Json | None:
    from ...ide.completion import complete

    if params.context and params.context.trigger_character in ("$", "/"):  # Those are TableGen's.
        return None
    position = file.position(params.position)
    # The protocol calls a request "invoked" whether a key asked for it or a word was typed. Typing asks only once.
    is_asked_for = params.context is None or file.last_completion == (file.version, position)
    file.last_completion = file.version, position
    return completion_list(file, complete(file.document, position, is_asked_for))


def completion_list(file: OpenFile[Any], found: Completions | None) -> Json | None:
    if found is None:
        return None
    abilities, where = _Abilities.of(file.client), file.range(found.range)
    items = [_item(offer, rank, where, abilities) for rank, offer in enumerate(found.offers)]
    return {"isIncomplete": found.is_incomplete, "items": items}


def _item(offer: Offer, rank: int, where: Json, abilities: _Abilities) -> Json:
    label, kind, detail, documentation, snippet, lead = offer
    edit = {"range": where, "newText": lead + label}
    item: Json = {"label": label, "kind": abilities.kinds[kind], "sortText": f"{rank:03}", "textEdit": edit}
    if detail:
        item["detail"] = detail
    if kind == "dialect" and abilities.can_reopen:
        item["command"] = _REOPEN
    if lead:
        item["filterText"] = lead + label
    if snippet and abilities.has_snippets:
        edit["newText"], item["insertTextFormat"] = snippet, types.InsertTextFormat.Snippet.value
    if documentation:
        item["documentation"] = markup(documentation, abilities.formats) if abilities.formats else plain(documentation)
    return item


@handles(
    types.TEXT_DOCUMENT_SIGNATURE_HELP,
    types.SignatureHelpOptions(trigger_characters=["(", ",", "%", "<"], retrigger_characters=[" ", ")", "[", "]", ":"]),
)
def on_signature_help(file: MlirFile, params: types.SignatureHelpParams) -> Json | None:
    from ...ide.completion.signature_help import signature_help

    return signatures(file, signature_help(file.document, file.position(params.position)))


def signatures(file: OpenFile[Any], found: Signature | None) -> Json | None:
    if found is None:
        return None
    abilities = "text_document.signature_help.signature_information"
    has_offsets = file.client.supports(f"{abilities}.parameter_information.label_offset_support")
    parameters = [
        {
            "label": [to_units(found.label, end, file.client.encoding) for end in each[:2]]
            if has_offsets
            else found.label[each.start : each.end],
            "documentation": each.documentation,
        }
        for each in found.parameters
    ]
    signature = {"label": found.label, "documentation": found.documentation, "parameters": parameters}
    # To older clients no index means the first operand, but most mark none for an index past the end.
    has_none = file.client.supports(f"{abilities}.no_active_parameter_support")
    active = len(parameters) if found.active is None and not has_none else found.active
    return {"signatures": [signature], "activeSignature": 0, "activeParameter": active}
