"""Code actions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from lsprotocol import types

from ...base.positions import Range
from ...documents.document import Document
from ...ide.edits import Action
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles

Provider = Callable[[Document, Range], Iterable[Action]]
_KINDS = [
    types.CodeActionKind.QuickFix.value,
    types.CodeActionKind.RefactorRewrite.value,
    types.CodeActionKind.RefactorExtract.value,
    types.CodeActionKind.RefactorInline.value,
]


def _providers() -> list[Provider]:
    """One for each kind. Editors ask at each move of the cursor."""
    from ...ide.refactoring.affine_actions import extract_map, inline_alias, simplify_map
    from ...ide.refactoring.quick_fixes import quick_fixes

    return [quick_fixes, simplify_map, extract_map, inline_alias]


@handles(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=sorted(_KINDS), resolve_provider=True)
)
def on_code_action(file: MlirFile, params: types.CodeActionParams) -> list[Json]:
    abilities = file.client.supports("text_document.code_action")
    if abilities and not abilities.code_action_literal_support:  # It takes only commands, and we have none.
        return []
    selection = file.selection(params.range)
    wanted = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
    found = [
        (kind, action)
        for kind, provider in zip(_KINDS, _providers())
        if not wanted or f"{kind}.".startswith(wanted)
        for action in provider(file.document, selection)
    ]
    actions = [code_action(file, kind, action) for kind, action in found]
    if any(action.is_upgrade for _, action in found):
        whole = {"title": "Upgrade this file", "kind": _KINDS[0], "data": {"uri": file.uri}}
        is_lazy = "edit" in (file.client.supports("text_document.code_action.resolve_support.properties") or ())
        actions.append(whole if is_lazy else whole | _upgrade(file))
    return actions


def code_action(file: OpenFile[Any], kind: str, action: Action) -> Json:
    return {
        "title": action.title,
        "kind": kind,
        "diagnostics": [file.diagnostic(action.diagnostic)] if action.diagnostic else [],
        "isPreferred": action.is_preferred,
        "edit": file.workspace_edit(action.edits),
    }


@handles(types.CODE_ACTION_RESOLVE)
def on_resolve(file: MlirFile, action: types.CodeAction) -> Json:
    return {"title": action.title, "kind": _KINDS[0], "data": action.data} | _upgrade(file)


def _upgrade(file: MlirFile) -> Json:
    from ...ide.refactoring.upgrades import upgrades

    return {"edit": file.workspace_edit(upgrades(file.document))}
