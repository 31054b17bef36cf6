"""A hand-written usage, such as `%condition (-> types)? {then}`, as a snippet of the parts that it requires."""

from __future__ import annotations

import re

from ...ods.model.definitions import OpDefinition
from ...syntax.tokens import CLOSERS
from ..presentation.op_syntax import tightened
from .stops import Stops, escape

_KEYWORDS = "to|into|from|as|in|x|step|default|times|after|wraps|local|ref"
"""A usage does not say which words are keywords. These are, and so is one before a bracket, an `=` or a name."""
_TOKEN = re.compile(
    rf"""(?P<more>,\s*…|(?<=[\w)])…)
      | (?P<blank>…)
      | (?P<choice>\(\w+(?:\ \|\ \w+)+\))
      | type\((?P<type>\w*)\)
      | (?P<region>\{{[A-Za-z_][\w ]*\}})
      | \$(?P<attribute>\w+)
      | "(?P<string>[^"]*)"
      | (?P<keyword>(?:{_KEYWORDS})\b|[#!][\w.]+(?=<)|(?!type)[A-Za-z_][\w.]*(?=[(<\[]|\s*[=%@^]|\s\{{\w))
      | (?P<name>[%^@\#!][\w.]+|[A-Za-z_][\w.-]*(?:\ (?:of\ \w+|type\b|size\b))?)
      | .""",
    re.X,
)
_OPTIONAL_ATOM = re.compile(r'(?:"[^"]*"|[%^@#$]?[\w.-]+)\?')
_is_choice = re.compile(r"\(\w+(?: \| \w+)+\)").fullmatch


def usage_snippet(definition: OpDefinition, usage: str, stops: Stops) -> str:
    # A function may lack its body, but few are written so.
    required = _required(usage.replace("{body}?", "{body}"))
    text = "".join(_piece(definition, token, stops) for token in _TOKEN.finditer(required))
    return tightened(re.sub(" +", " ", text)).strip()


def _required(usage: str) -> str:
    """Without what is marked `?`, `*` or `…`, and with the first of any alternatives that are more than a word."""
    kept, opened = "", list[int]()
    for position, character in enumerate(usage):
        if character in CLOSERS:
            opened.append(len(kept))
        elif character == "|" and not opened:
            break
        kept += character
        if opened and character == CLOSERS[kept[opened[-1]]] and kept[-2:] != "->":
            start = opened.pop()
            if usage[position + 1 : position + 2] in ("?", "*", "…"):
                # A keyword that touches the bracket, as in `iter_args(…)?`, is optional with it.
                kept = re.sub(r"(?<![\w%@#^$])\w+$", "", kept[:start]) + "\0"
            elif character == ")" and " | " in kept[start:] and not _is_choice(kept[start:]):
                kept = kept[:start] + kept[start + 1 :].partition(" | ")[0]
    return _OPTIONAL_ATOM.sub("", re.sub("\0.", "", kept))


def _piece(definition: OpDefinition, token: re.Match[str], stops: Stops) -> str:
    text = token[token.lastgroup or 0]
    match token.lastgroup:
        case "more":
            return ""
        case "blank":
            return stops.stop()
        case "choice":
            return stops.choice("keyword", text[1:-1].split(" | "))
        case "type":
            return stops.type(text)
        case "region":
            return stops.region()
        case "attribute" if text in definition.attributes:
            return stops.attribute(definition.attributes[text])
        case "string":
            return f'"{stops.stop(text)}"'
        case "name" | "attribute":
            return stops.stop(text)
    return escape(text)
