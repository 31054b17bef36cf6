"""Code actions. Any handler module may add a source of them with `provides`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from lsprotocol import types

from ...ide.edits import Action
from ...text.positions import Range
from ...workspace.document import Document
from ..conversion import Json, MlirFile
from ..routing import handles

Provider = Callable[[Document, Range], Iterable[Action]]

_providers: list[tuple[str, Provider]] = []
_kinds: list[str] = []


def provides(kind: str) -> Callable[[Provider], Provider]:
    """`(document, selection)` gives actions of this kind. Editors ask at each move of the cursor."""

    def register(provider: Provider) -> Provider:
        _providers.append((kind, provider))
        _kinds[:] = sorted({kind, *_kinds})
        return provider

    return register


@provides(types.CodeActionKind.QuickFix.value)
def _quick_fixes(document: Document, selection: Range) -> Iterable[Action]:
    from ...ide.quick_fixes import quick_fixes

    return quick_fixes(document, selection)


@handles(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=_kinds))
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
        for kind, provider in _providers
        if not wanted or f"{kind}.".startswith(wanted)
        for action in provider(file.document, selection)
    ]
