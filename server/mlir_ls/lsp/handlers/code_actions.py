"""Code actions."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from lsprotocol import types

from ...base.positions import Range
from ...documents.document import Document
from ...ide.edits import Action
from ..conversion import Json, MlirFile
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


@handles(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=sorted(_KINDS)))
def on_code_action(file: MlirFile, params: types.CodeActionParams) -> list[Json]:
    abilities = file.client.supports("text_document.code_action")
    if abilities and not abilities.code_action_literal_support:  # It takes only commands, and we have none.
        return []
    selection = file.selection(params.range)
    wanted = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
    return [
        {
            "title": action.title,
            "kind": kind,
            "diagnostics": [file.diagnostic(action.diagnostic)] if action.diagnostic else [],
            "isPreferred": action.is_preferred,
            "edit": file.workspace_edit(action.edits),
        }
        for kind, provider in zip(_KINDS, _providers())
        if not wanted or f"{kind}.".startswith(wanted)
        for action in provider(file.document, selection)
    ]
