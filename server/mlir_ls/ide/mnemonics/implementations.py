"""The C++ of an op, a type, an attribute or a pass, found in its text with no build."""

from __future__ import annotations

import re
from pathlib import Path

from ...base.jobs import give_way
from ...base.positions import Position, Range, split_lines
from ...project.installations import text_of
from ...project.project import Project
from .uses import Use

_METHODS = ("verify", "verifyRegions", "parse", "print", "fold", "canonicalize", "getCanonicalizationPatterns")


def implementations(key: str, project: Project) -> list[Use]:
    """Its verifier first."""
    documentation = project.context.documentation.get(key)
    if documentation is None:
        return []
    home = Path(documentation.path)
    line = "".join(split_lines(text_of(home))[documentation.line : documentation.line + 1])
    name = line[documentation.column : documentation.column + documentation.length]
    if key.startswith("--"):
        pattern = rf"\b(?:struct|class)\s+(?P<name>\w+)[^{{;()]*?\b{re.escape(name)}Base\s*<"
    else:
        value = project.context.attr_or_type(key) if key[0] in "!#" else None
        name = value.class_name if value else name.partition("_")[2] or name
        pattern = (
            rf"(?m)^(?:[\w:<>*&][\w:<>*& ]*?[ *&])?(?:\w+::)*{re.escape(name)}::\s*(?P<name>{'|'.join(_METHODS)})\s*\("
        )
    found = [use for file in project.discovery.cpp_files for use in _search(Path(file), name, pattern)]
    # Several dialects have an `AddOp`. Its C++ is in a folder named as that of its `.td` file.
    likeness = {use.path: _likeness(use.path, home) for use in found}
    best = [use for use in found if likeness[use.path] == max(likeness.values())]
    return sorted(best, key=_rank)


def _search(path: Path, name: str, pattern: str) -> list[Use]:
    give_way()
    text = text_of(path)
    if name not in text:
        return []
    lines, found = text.split("\n"), []
    for match in re.finditer(pattern, text):
        start, end = match.span("name")
        line, first = text.count("\n", 0, start), text.rfind("\n", 0, start) + 1
        found.append(Use(path, Range(Position(line, start - first), Position(line, end - first)), lines[line]))
    return found


def _likeness(path: Path, home: Path) -> int:
    return len(set(path.parent.parts) & set(home.parent.parts) - {"include", "IR"})


def _rank(use: Use) -> int:
    method = use.line_text[use.range.start.column : use.range.end.column]
    return _METHODS.index(method) if method in _METHODS else 0
