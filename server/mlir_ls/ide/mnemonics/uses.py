"""Where a project's MLIR files name an op, a type, an attribute or a pass."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...base.file_types import MLIR_SUFFIXES, is_other_language
from ...base.jobs import give_way
from ...base.marked_lines import lines_holding
from ...base.positions import Position, Range, split_lines
from ...base.size import within_limit
from ...documents.document import Document
from ...ods.context import Context
from ...project.project import Project
from ...project.walk import Walk
from ...sema import OpNode
from ...sema.lexical import code_end
from ..lit.passes import mentions as pass_mentions

OpenTexts = Mapping[Path, list[str]]
_BEFORE_OP = r"(?:^|= |\{ )\s*"
_END = r"(?![\w$]|\.[\w$])"


class Use(NamedTuple):
    path: Path
    range: Range
    """Of the mnemonic, without its dialect."""
    line_text: str
    is_comment: bool = False
    """As in a CHECK line."""


def texts_of(project: Project, open_texts: OpenTexts) -> Iterator[tuple[Path, str]]:
    """Of its MLIR files."""
    for path in Walk(project.root, project.settings, MLIR_SUFFIXES).files if project.root else ():
        give_way()
        with suppress(OSError):
            lines = open_texts.get(path)
            yield path, "\n".join(lines) if lines else within_limit(path).read_text("utf-8-sig", "replace")


def uses_of(key: str, project: Project, open_texts: OpenTexts) -> Iterator[Use]:
    for path, text in texts_of(project, open_texts):
        yield from uses_in(key, path, text, project.context)


def mnemonic_in(key: str) -> str:
    return key[2:] if key.startswith("--") else key.partition(".")[2]


def uses_in(key: str, path: Path, text: str, context: Context) -> list[Use]:
    mnemonic = mnemonic_in(key)
    if mnemonic not in text or is_other_language(path.name, lines := split_lines(text)):
        return []
    if key.startswith("--"):
        found = pass_mentions(Document(text, context, path))
        return [Use(path, each.range, lines[each.range.start.line]) for each in found if each.key == key]
    dialect = re.escape(key.partition(".")[0])
    lead = rf"{dialect}[.<]" if key[0] in "!#" else rf"(?<![\w$.!#%@^-]){dialect}\."
    uses = _matches(path, lines, lead, mnemonic)
    if key[0] not in "!#" and "." not in mnemonic:
        uses += _short_uses(key, path, lines, context)
    return sorted(set(uses))


def _matches(path: Path, lines: list[str], lead: str, mnemonic: str) -> list[Use]:
    pattern = re.compile(f"{lead}({re.escape(mnemonic)}){_END}")
    return [
        Use(path, Range(Position(n, start), Position(n, end)), lines[n], start >= code_end(lines[n]))
        for n in lines_holding(lines, mnemonic)
        for start, end in (each.span(1) for each in pattern.finditer(lines[n]))
    ]


def _short_uses(key: str, path: Path, lines: list[str], context: Context) -> list[Use]:
    """In a region whose default dialect is its own, an op goes by its mnemonic alone. Only reading tells."""
    prefix, _, mnemonic = key.partition(".")
    candidates = _matches(path, lines, rf"(?:{_BEFORE_OP}|^\s*//\s*[A-Z][\w-]*:\s*(?:\{{\{{\S*\}}\}} ?)?)", mnemonic)
    if all(each.is_comment for each in candidates) or not _may_be_default(prefix, context):
        return []
    document = Document("\n".join(lines), context, path)

    def is_it(use: Use) -> bool:
        node = document.semantics_at(use.range.start.line).node_at(use.range.start)
        is_op = isinstance(node, OpNode) and node.template.name == key
        return bool(node and is_op and document.semantics_at(use.range.start.line).name_of(node) == use.range)

    found = [each for each in candidates if not each.is_comment and is_it(each)]
    return found + [each for each in candidates if each.is_comment and found]


def _may_be_default(name: str, context: Context) -> bool:
    dialect = context.dialect(name)
    ops = filter(None, map(dialect.op, dialect.mnemonics)) if dialect else ()
    return name == "builtin" or any(op.default_dialect == name for op in ops)


def untested_ops(project: Project) -> list[str]:
    """Those of its own that none of its MLIR files has, in IR or in a check."""
    context, definitions = project.context, project.definitions
    dialects = {name: entry for name, entry in definitions.entries.project.items() if name not in definitions.origins}
    untested = {f"{name}.{mnemonic}" for name, entry in dialects.items() for mnemonic in entry["ops"]}
    texts = dict(texts_of(project, {}))
    for text in texts.values():
        untested.difference_update(re.findall(r"(?<![\w$.!#%@^-])\w++(?:\.[\w$]++)+", text))
    short = [key for key in untested if _may_be_default(key.partition(".")[0], context)]
    return sorted(untested - {key for key in short if any(uses_in(key, *each, context) for each in texts.items())})
