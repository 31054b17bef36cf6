"""Reads the usual aliases of locations with no parser. Triton and JAX print one for each op, and no two are alike."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...ir.attributes import LocationAttr
from ..tokens import FILE_LOCATION
from ..tree.nodes import AliasNode
from ..tree.templates import AliasTemplate, Mark, Role

_ALIAS = r"\#[A-Za-z_][\w$]*+"
_match = re.compile(
    rf"""({_ALIAS})\ =\ loc\((?:
        (?P<file>{FILE_LOCATION})
      | (?P<name>"[^"\\]*+")\((?P<child>{_ALIAS})\)
      | callsite\((?P<callee>{_ALIAS})\ at\ (?P<caller>{_ALIAS})\)
    )\)$""",
    re.X | re.A,
).match


def read_location_alias(text: str, line: int, alias: Callable[[str], AliasTemplate | None]) -> AliasNode | None:
    """The node that the parser would make, or None for any other line."""
    found = _match(text)
    if found is None:
        return None
    template = AliasTemplate([Mark(Role.ALIAS_DEFINITION, found.span(1), found[1])], defines=[()], end=found.end())
    if found["file"]:
        template.mentions = frozenset([found[1]])
        template.value = LocationAttr("file", (found["file"],))
        return AliasNode(template, (found[1],), line, 0)
    inner = []
    for group in ("child",) if found["name"] else ("callee", "caller"):
        used = alias(found[group])
        if used is None or not isinstance(used.value, LocationAttr):
            return None
        template.marks.append(Mark(Role.ALIAS_USE, found.span(group), found[group]))
        template.aliases[found[group]] = used.value
        inner.append(used.value)
    parts = (f"{found['name']}(", inner[0], ")") if found["name"] else ("callsite(", inner[0], " at ", inner[1], ")")
    template.value = LocationAttr("name" if found["name"] else "callsite", parts)
    template.mentions = frozenset([found[1], *template.aliases])
    return AliasNode(template, (found[1],), line, 0)
