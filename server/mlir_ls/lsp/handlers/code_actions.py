"""Code actions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import Any

from lsprotocol import types

from ...base.positions import Position, Range
from ...documents.document import Document
from ...ide.edits import Action
from ..conversion import Json, MlirFile, OpenFile
from ..routing import handles
from ..transport.protocol import RequestFailed

Provider = Callable[[Document, Range], Iterable[Action]]
_KINDS = [
    types.CodeActionKind.QuickFix.value,
    types.CodeActionKind.RefactorRewrite.value,
    types.CodeActionKind.RefactorExtract.value,
    types.CodeActionKind.RefactorInline.value,
]


def _providers() -> list[tuple[str, Provider]]:
    """Each with the kind of its actions. Editors ask at each move of the cursor."""
    from ...ide.refactoring.affine_actions import extract_map, inline_alias, simplify_map
    from ...ide.refactoring.quick_fixes import quick_fixes
    from ...ide.reproducers.actions import deletions, extractions, replacements
    from ...ide.reproducers.wrapping import wrappings

    by_kind: list[tuple[Provider, ...]] = [
        (quick_fixes, deletions, wrappings),
        (simplify_map, replacements),
        (extract_map, extractions),
        (inline_alias,),
    ]
    return [(kind, provider) for kind, providers in zip(_KINDS, by_kind) for provider in providers]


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
        for kind, provider in _providers()
        if not wanted or f"{kind}.".startswith(wanted)
        for action in provider(file.document, selection)
    ]
    is_lazy = "edit" in (file.client.supports("text_document.code_action.resolve_support.properties") or ())
    actions = []
    for kind, action in found:
        if not action.later and not action.new_file:
            actions.append(code_action(file, kind, action))
        elif is_lazy:
            data = {"uri": file.uri, "version": file.version, "selection": selection}
            actions.append({"title": action.title, "kind": kind, "data": data})
        elif params.context.trigger_kind is not types.CodeActionTriggerKind.Automatic:
            with suppress(RequestFailed):
                actions.append({"title": action.title, "kind": kind, "edit": _edit_of(file, action)})
    if any(action.is_upgrade for _, action in found):
        whole = {"title": "Upgrade this file", "kind": _KINDS[0], "data": {"uri": file.uri}}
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
    resolved = {"title": action.title, "kind": action.kind or _KINDS[0], "data": action.data}
    match action.data:
        case {"version": version, "selection": [[int(), int()] as start, [int(), int()] as end]}:
            selection = Range(Position(*start), Position(*end))
            found = (each for _, provider in _providers() for each in provider(file.document, selection))
            same = (
                next((each for each in found if each.title == action.title), None) if version == file.version else None
            )
            if same is None:
                raise RequestFailed("the text has changed meanwhile")
            return resolved | {"edit": _edit_of(file, same)}
    return resolved | _upgrade(file)


def _edit_of(file: MlirFile, action: Action) -> Json:
    from ...ide.reproducers.pieces import CannotExtract

    try:
        return (
            _new_file(file, action.new_file())
            if action.new_file
            else file.workspace_edit(action.later() if action.later else [])
        )
    except CannotExtract as refusal:
        raise RequestFailed(f"{action.title}: {refusal}") from None


def _new_file(file: MlirFile, text: str) -> Json:
    """Beside this one. Where the client cannot make a file, it is a last section of this one."""
    document, path = file.document, file.document.path
    if path is None or "create" not in (file.client.supports("workspace.workspace_edit.resource_operations") or ()):
        end = Position(len(document.lines) - 1, len(document.lines[-1]))
        return file.workspace_edit([(Range(end, end), f"\n// -----\n{text}".replace("\n", document.newline))])
    names = (path.with_name(f"{path.stem}.slice{number or ''}.mlir") for number in count())
    uri, start = next(each for each in names if not os.path.lexists(each)).as_uri(), {"line": 0, "character": 0}
    edit = {"range": {"start": start, "end": start}, "newText": text}
    return {
        "documentChanges": [
            {"kind": "create", "uri": uri},
            {"textDocument": {"uri": uri, "version": None}, "edits": [edit]},
        ]
    }


def _upgrade(file: MlirFile) -> Json:
    from ...ide.refactoring.upgrades import upgrades

    return {"edit": file.workspace_edit(upgrades(file.document))}
