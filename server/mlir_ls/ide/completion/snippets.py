"""An op's syntax as a snippet, in the notation of LSP: the parts that it cannot do without, with tab stops."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from ...ir.attributes import bare_or_quoted
from ...ods.definitions import OpDefinition
from ...ods.enums import Enum
from ...ods.formats import Literal, Variable
from ...syntax.tokens import CLOSERS
from ..op_syntax import op_syntax, tightened

_TOKEN = re.compile(
    r"""(?P<skipped>,?\s*…)
      | (?P<directive><\w+:\ (?P<variables>[^<>]*)>)
      | (?P<type>type\((?P<subject>\w*)\))
      | (?P<region>\{[A-Za-z_][\w ]*\})
      | (?P<attribute>\$\w+)
      | (?P<name>[%^@\#!][\w.]+)
      | (?P<string>"[^"]*")
      | (?P<word>[A-Za-z_][\w.-]*)
      | .""",
    re.X,
)
_OPTIONAL_ATOM = re.compile(r'(?:"[^"]*"|[%^@#$]?[\w.-]+)\?')
_KEYWORD_ENDS = re.compile(r"[(<\[]|\s*[=%@^]|\s\{\w")
_CONNECTIVES = ("to", "into", "from", "as", "in", "x", "step")
_MOST_CHOICES = 40


def escape(text: str) -> str:
    return re.sub(r"[\\$}]", r"\\\g<0>", text)


def op_snippet(definition: OpDefinition, is_generic: bool) -> str:
    """What follows the name."""
    if is_generic:
        return _generic(definition)
    syntax = (op_syntax(definition) or "").removeprefix(definition.name)
    is_prose = bool(definition.usage)
    # A function may lack its body, but few are written so.
    text = "".join(_pieces(definition, _required(syntax.replace("{body}?", "{body}")), is_prose))
    text = tightened(re.sub(" +", " ", text)).rstrip()
    return text if is_prose else re.sub(r"(?<=[\w}]) (?=[(\[])", "", text)


def has_custom_form(definition: OpDefinition) -> bool:
    return (
        definition.is_hand_written
        or definition.format_text is not None
        or definition.name in definition.dialect.hooks.op_syntax
    )


def _generic(definition: OpDefinition) -> str:
    stops = count(1)

    def listed(names: list[str]) -> str:
        return ", ".join(_stop(next(stops), name) for name in names)

    operands = listed([f"%{part.name}" for part in definition.operands])
    successors = f"[{listed([f'^{part.name}' for part in definition.successors])}]" * bool(definition.successors)
    required = [name for name, part in definition.attributes.items() if not part.arity and not part.has_default]
    entries = ", ".join(f"{escape(name)} = {listed(['value'])}" for name in required)
    regions = ", ".join(_region(next(stops)) for _ in definition.regions)
    inputs, results = (listed([part.name for part in parts]) for parts in (definition.operands, definition.results))
    middle = f" <{{{entries}\\}}>" * bool(entries) + f" ({regions})" * bool(regions)
    outputs = results if len(definition.results) == 1 else f"({results})"
    return f"({operands}){successors}{middle} : ({inputs}) -> {outputs}"


def _required(syntax: str) -> str:
    """Without what is marked `?` or `*`, and with the first of any alternatives."""
    kept, opened = "", list[int]()
    for position, character in enumerate(syntax):
        if character in CLOSERS:
            opened.append(len(kept))
        kept += character
        if opened and character == CLOSERS[kept[opened[-1]]] and kept[-2:] != "->":
            start = opened.pop()
            if syntax[position + 1 : position + 2] in ("?", "*"):
                # A keyword that touches the bracket, as in `iter_args(…)?`, is optional with it.
                kept = re.sub(r"(?<![\w%@#^$])\w+$", "", kept[:start]) + "\0"
            elif character == ")" and " | " in kept[start:]:
                kept = kept[:start] + kept[start + 1 :].partition(" | ")[0]
    return _OPTIONAL_ATOM.sub("", re.sub("\0.", "", kept)).partition(" | ")[0]


def _pieces(definition: OpDefinition, syntax: str, is_prose: bool) -> Iterator[str]:
    stops = count(1)
    for token in _TOKEN.finditer(syntax):
        text = token[0]
        match token.lastgroup:
            case "skipped":
                yield "" if text != "…" or re.match(r"\w|\)", syntax[token.start() - 1]) else f"${next(stops)}"
            case "directive":
                yield _stop(next(stops), token["variables"].partition(",")[0])
            case "type":
                yield _stop(next(stops), f"{token['subject']}_type".lstrip("_"))
            case "region":
                yield _region(next(stops))
            case "attribute":
                yield _attribute(definition, next(stops), text[1:])
            case "name":
                yield _stop(next(stops), text)
            case "string":
                yield f'"{_stop(next(stops), text[1:-1])}"'
            case "word" if _is_placeholder(token, is_prose):
                yield _stop(next(stops), text)
            case _:
                yield escape(text)


def _is_placeholder(word: re.Match[str], is_prose: bool) -> bool:
    """A hand-written usage does not say which words are keywords. A wrong guess only adds or drops a tab stop."""
    if not is_prose:
        return word[0] in ("operands", "regions", "successors")
    is_keyword = word[0] in _CONNECTIVES or _KEYWORD_ENDS.match(word.string, word.end())
    return word[0].startswith("type") or not is_keyword


def _attribute(definition: OpDefinition, number: int, name: str) -> str:
    if name not in definition.attributes:
        return _stop(number, name)
    constraint = definition.attributes[name].constraint
    key = constraint.class_key or ""
    if constraint.enum and not constraint.keyword:
        return _choice(number, name, constraint.enum)
    value = definition.dialect.context.value(key) if key.startswith("#") else None
    if value and value.format and [each.kind[0] for each in value.parameters.values()] == ["enum"]:
        enum = value.dialect.enum(next(iter(value.parameters.values())).kind[1])
        spelt = (each for each in value.format if isinstance(each, Literal | Variable))
        return "".join(
            escape(each.text) if isinstance(each, Literal) else _choice(number, name, enum) for each in spelt
        )
    return f'"{_stop(number, name)}"' if key == "StringAttr" else _stop(number, "@" * ("SymbolRef" in key) + name)


def _choice(number: int, name: str, enum: Enum) -> str:
    if not 0 < len(enum.cases) <= _MOST_CHOICES:
        return _stop(number, name)
    choices = ",".join(re.sub(r"[\\,|]", r"\\\g<0>", bare_or_quoted(case)) for case in enum.cases)
    return f"${{{number}|{choices}|}}"


def _region(number: int) -> str:
    return f"{{\n\t${number}\n\\}}"


def _stop(number: int, text: str) -> str:
    return f"${{{number}:{escape(text)}}}"
