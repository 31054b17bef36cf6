"""Reads a file's resource section: `{-# dialect_resources: {...}, external_resources: {...} #-}`."""

from __future__ import annotations

import re

from ...base.diagnostics import Code
from ..parsing.parser import Parser
from ..tokens import STRING, WORD
from ..tree.templates import Template

_is_blob = re.compile(r'"0x[0-9a-fA-F]*+"').fullmatch


def parse_resources(p: Parser) -> Template:
    p.advance()
    p.until("#-}", lambda: _section(p))
    return Template()


def _section(p: Parser) -> None:
    start = p.span
    key = p.optional_keyword() or p.reject("expected identifier key in file metadata dictionary")
    p.expect(":")
    if key not in ("dialect_resources", "external_resources"):
        p.reject(f"unknown key '{key}' in file metadata dictionary", start)
    p.expect("{")
    p.until("}", lambda: _group(p, key))


def _group(p: Parser, section: str) -> None:
    owner = p.optional_keyword() or p.reject("expected identifier key for 'resource' entry")
    p.expect(":")
    p.expect("{")
    p.until("}", lambda: _entry(p, is_blob=(section, owner) == ("dialect_resources", "builtin")))


def _entry(p: Parser, is_blob: bool) -> None:
    if p.kind not in (WORD, STRING):
        p.reject("expected identifier key for 'resource' entry")
    key = p.keyword_or_string()
    p.expect(":")
    if is_blob and (len(p.token) % 2 or not _is_blob(p.token)):
        p.reject(f"expected hex string blob for key '{key}'", code=Code.INVALID_ATTRIBUTE)
    if is_blob and len(p.token) < len('"0x00000000"'):
        message = f"expected hex string blob for key '{key}' to encode alignment in first 4 bytes"
        p.reject(message, code=Code.INVALID_ATTRIBUTE)
    p.advance()
