"""Completion and signature help in a `.td` file, by the type that is expected."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice

from ...base.file_types import TABLEGEN_SUFFIX
from ...base.positions import Position, Range
from ...documents.tablegen import TableGenDocument
from ...ods.checks.mistakes import FORMAT
from ...ods.extraction import records
from ...ods.model.formats import KEYWORDS
from ...tablegen.evaluation.values import Layout, Record, Variable
from ..completion import Completions
from ..completion.offers import Offer, matcher
from ..completion.signature_help import Parameter, Signature
from ..presentation.markdown import escaped
from .definitions import definition_at
from .hover import parameter_text, parameters_text
from .site import Site

_MOST_OFFERS = 200
_DAGS = {
    "arguments": ("ins", ("TypeConstraint", "Attr", "Property", "OpVariable")),
    "results": ("outs", ("TypeConstraint", "OpVariable")),
    "regions": ("region", ("Region",)),
    "successors": ("successor", ("Successor",)),
    "parameters": ("ins", ("AttrOrTypeParameter", "TypeConstraint", "AttrConstraint")),
}
"""For these fields, the operator and the classes of what follows it."""
_OF_ATTRS_AND_TYPES = ("params", "struct", "custom", "qualified", "ref")
_STATEMENTS = ("def", "class", "include", "let", "defvar", "defm", "multiclass", "foreach")


def complete(document: TableGenDocument, position: Position) -> Completions | None:
    site = Site(document, position)
    if site.typed.startswith(('"', "[{")) and site.tokens[-1:] == ["include"]:
        word, offers = site.typed[1:].rpartition("/")[2], _files(document, site.typed[1:].rpartition("/")[0])
    elif site.typed.startswith(('"', "[{")) and site.field_name == FORMAT and site.typed.count("`") % 2 == 0:
        word, offers = re.split(r"[^\w$-]", site.typed)[-1], _in_format(document, position, site)
    elif re.fullmatch(r"(?:[A-Za-z_]\w*)?", site.typed):
        word, offers = site.typed, _in_code(site)
    else:
        return None
    suits = matcher(word.lower())
    found = [each for each in offers if suits(each.label.lower())]
    found.sort(key=lambda each: not each.label.lower().startswith(word.lower()))
    # A finished word is not offered again, or Enter would accept it and make no new line.
    if not found or [each.label for each in islice(found, 2)] == [word]:
        return None
    where = Range(position._replace(column=position.column - len(word)), position)
    return Completions(where, found[:_MOST_OFFERS], len(found) > _MOST_OFFERS)


def _in_code(site: Site) -> Iterator[Offer]:
    inner = site.brackets[-1]
    previous = inner.item[-1] if inner.item else ""
    if previous == "let":
        yield from (Offer(name, "key", each.type.name) for name, each in site.fields.items())
    elif not inner.opener and previous in (":", ",") and "let" not in inner.item:
        yield from _values(site, None, has_records=False)
    elif not inner.item and inner.opener in ("", "{"):
        yield from (Offer(word, "keyword") for word in (["let"] if inner.opener and site.parents else _STATEMENTS))
    elif inner.opener == "(" and inner.head == "=" and (dag := _DAGS.get(site.field_name or "")):
        if not inner.item and not inner.count:
            yield Offer(dag[0], "keyword")
        elif inner.item in ([], [dag[0]]):
            yield from _values(site, dag[1])
    elif previous in ("", "=", "#") and (expected := site.expected):
        yield from (Offer(word, "keyword") for word in ("true", "false") if expected.name == "bit")
        yield from _values(site, (expected.name,))


def _values(site: Site, classes: tuple[str, ...] | None, has_records: bool = True) -> Iterator[Offer]:
    """The records of these classes, and the classes that make such records. The latest are the project's own."""
    for key, meaning in reversed([*site.table.items()]):
        meaning = meaning.expression if isinstance(meaning, Variable) else meaning
        layout = meaning.layout if isinstance(meaning, Record) and has_records else meaning
        if not isinstance(layout, Layout) or (classes and not any(each in layout.classes for each in classes)):
            continue
        if isinstance(meaning, Record):
            if not meaning.is_anonymous or key != meaning.name:
                yield Offer(key, "case", "", escaped(records.Record(meaning).text("summary")))
        elif not key.startswith("class _"):
            is_applied = has_records or any(each.is_required for each in layout.parameters.values())
            snippet = f"{layout.name}<$0>" if is_applied else None
            yield Offer(layout.name, "type", parameters_text(layout.parameters), snippet=snippet)


def _in_format(document: TableGenDocument, position: Position, site: Site) -> Iterator[Offer]:
    """The names that it still lacks come first."""
    names = [token for token in site.tokens if token[0] == "$"]
    definition = definition_at(document.reading(), document.path, position)
    for field in _DAGS if definition else ():
        names += [f"${name}" for _, name in (definition and definition.record[field]) or () if name]
    spelt = re.findall(r"\$\w+(?=\W)", site.typed)
    yield from (Offer(name, "value") for name in sorted(dict.fromkeys(names), key=spelt.__contains__))
    is_op = any("Op" in parent.classes for parent in site.parents)
    words = [word for word in KEYWORDS if word not in ("params", "struct")] if is_op else _OF_ATTRS_AND_TYPES
    yield from (Offer(word, "keyword") for word in words)


def _files(document: TableGenDocument, folder: str) -> Iterator[Offer]:
    """Only folders that lead to a `.td` file, since most of an include folder is C++."""
    mlir, found = document.project.discovery.mlir, set[str]()
    files = [*document.project.discovery.files, *(mlir.files if mlir else ())]
    for base in {document.path.parent, *document.project.include_dirs(document.path)}:
        start = os.path.join(os.path.normpath(base / folder), "")
        for path in (each for each in map(str, files) if each.startswith(start) and each != str(document.path)):
            found.add(path.removeprefix(start).partition(os.sep)[0])
    for name in sorted(found):
        yield Offer(name, "alias") if name.endswith(TABLEGEN_SUFFIX) else Offer(f"{name}/", "dialect")


def signature_help(document: TableGenDocument, position: Position) -> Signature | None:
    site = Site(document, position)
    bracket = next((each for each in reversed(site.brackets) if each.opener == "<"), None)
    owner = bracket and site.class_named(bracket.head)
    if not bracket or not owner or not owner.parameters:
        return None
    label, parameters = f"{bracket.head}<", []
    for text in map(parameter_text, owner.parameters.values()):
        parameters.append(Parameter(len(label), len(label) + len(text), ""))
        label += f"{text}, "
    active = site.parameter_in(bracket)
    return Signature(f"{label[:-2]}>", parameters, [*owner.parameters].index(active.token.text) if active else None)
