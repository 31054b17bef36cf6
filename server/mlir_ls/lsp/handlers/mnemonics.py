"""References, rename and implementation for an op, a type, an attribute or a pass, from IR or from its `def`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from lsprotocol import types

from ...base.positions import Range
from ...documents.document import Document
from ...documents.tablegen import TableGenDocument
from ...ide.lit.comments import Named
from ...ide.navigation.definitions import defined_name_at
from ..conversion import Json, OpenFile
from ..routing import Editor, Later, handles
from ..transport.protocol import RequestFailed
from .rename import telling_why

Located = tuple[Path, Range, str]
"""With the text of its line."""


def _named(file: OpenFile[Any], position: types.Position, or_name: bool = False) -> Named | None:
    if isinstance(file.document, Document):
        return defined_name_at(file.document, file.position(position))
    from ...ide.tablegen.navigation import mnemonic_at

    return mnemonic_at(file.document, file.position(position), or_name)


@handles(types.TEXT_DOCUMENT_REFERENCES)
@handles(types.TEXT_DOCUMENT_REFERENCES, kind=TableGenDocument)
def on_references(file: OpenFile[Any], params: types.ReferenceParams) -> Later | None:
    named, with_declaration = _named(file, params.position, or_name=True), params.context.include_declaration
    if named is None:
        return None
    from ...ide.mnemonics.uses import uses_in, uses_of

    found: list[Json] = []
    if isinstance(document := file.document, TableGenDocument):
        from .tablegen import on_references as in_tablegen

        found += in_tablegen(file, params)
    else:  # It may be no file of the project's.
        own = uses_in(named.key, document.path or Path(), "\n".join(document.lines), document.context)
        found += [file.location(each.range) for each in own if not each.is_comment]
        if with_declaration and (record := file.project.definitions.documentation.get(named.key)):
            found.append(file.client.location(Path(record.path).as_uri(), record.range))

    def search(editor: Editor) -> list[Json]:
        uses = (each for each in uses_of(named.key, file.project, editor.texts) if not each.is_comment)
        return found + [each for each in locations(file, editor, (use[:3] for use in uses)) if each["uri"] != file.uri]

    return Later(search)


@handles(types.TEXT_DOCUMENT_IMPLEMENTATION)
@handles(types.TEXT_DOCUMENT_IMPLEMENTATION, kind=TableGenDocument)
def on_implementation(file: OpenFile[Any], params: types.ImplementationParams) -> Later | None:
    from ...ide.mnemonics.implementations import implementations

    named = _named(file, params.position, or_name=True)
    if named is None:
        return None
    return Later(lambda editor: locations(file, editor, (use[:3] for use in implementations(named.key, file.project))))


@handles(types.TEXT_DOCUMENT_PREPARE_RENAME)
@handles(types.TEXT_DOCUMENT_PREPARE_RENAME, kind=TableGenDocument)
def on_prepare_rename(file: OpenFile[Any], params: types.PrepareRenameParams) -> Json | None:
    from ...ide.mnemonics.uses import mnemonic_in

    named = _renamable(file, params.position)
    if named is None:
        return None
    mnemonic, end = mnemonic_in(named.key), named.range.end
    return {"range": file.range(Range(end._replace(column=end.column - len(mnemonic)), end)), "placeholder": mnemonic}


@handles(types.TEXT_DOCUMENT_RENAME)
@handles(types.TEXT_DOCUMENT_RENAME, kind=TableGenDocument)
def on_rename(file: OpenFile[Any], params: types.RenameParams) -> Later | None:
    named = _renamable(file, params.position)
    if named is None:
        return None
    from ...ide.mnemonics.renaming import rename

    def search(editor: Editor) -> Json:
        versions = [each.version for each in editor.files]
        with telling_why():
            found = rename(named.key, params.new_name, file.project, editor.texts)
        if versions != [each.version for each in editor.files]:
            raise RequestFailed("Cannot rename: a file was edited meanwhile")
        if found.left:
            editor.warn(found.left)
        return edit_of(file, editor, (each[:3] for each in found.places), found.mnemonic)

    return Later(search)


def locations(file: OpenFile[Any], editor: Editor, places: Iterable[Located]) -> list[Json]:
    uri_of = cache(editor.uri_of)
    return [file.client.location(uri_of(path), where, text) for path, where, text in places]


def edit_of(file: OpenFile[Any], editor: Editor, places: Iterable[Located], text: str) -> Json:
    """That puts the text at each place."""
    changes = defaultdict(list)
    for each in locations(file, editor, places):
        changes[each["uri"]].append({"range": each["range"], "newText": text})
    return {"changes": dict(changes)}


def _renamable(file: OpenFile[Any], position: types.Position) -> Named | None:
    named = _named(file, position)
    return named if named and named.key in file.project.definitions.documentation and "=" not in named.key else None
