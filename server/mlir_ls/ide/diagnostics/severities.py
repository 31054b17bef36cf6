"""The severities that the settings give to diagnostic codes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...base.diagnostics import Diagnostic


def with_severities(found: list[Diagnostic], severities: Mapping[str, Any]) -> list[Diagnostic]:
    if not severities:
        return found
    changed = (replace(each, severity=severities.get(each.code, each.severity)) for each in found)
    return [each for each in changed if severities.get(each.code) != "off"]
