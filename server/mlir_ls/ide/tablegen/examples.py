"""IR in a `.td` file: a line that an op accepts, and the examples in descriptions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import islice, product

from ...base.diagnostics import Code, Diagnostic
from ...base.positions import Range
from ...documents.fragment import Fragment
from ...ir.attributes import bare_or_quoted
from ...ir.base import Type
from ...ods.caches import per_context
from ...ods.catalogue import Json
from ...ods.context import Context
from ...ods.model.definitions import Dialect, OpDefinition
from ...ods.model.parts import Part
from ...sema import Node, OpNode, Outside
from ..completion.snippets import has_custom_form, op_snippet
from .definitions import Definition

_COMMON_TYPES = (
    "i32", "f32", "i1", "index", "i64", "tensor<4xf32>", "memref<4xf32>", "vector<4xf32>", "tensor<4xi32>",
    "vector<4xi1>", "complex<f32>",
)  # fmt: skip
_COMMON_VALUES = ("1", "1.0", "true", "i32", '"text"', "affine_map<(d0) -> (d0)>", "unit")
_PARAMETERS = {"integer": "4", "type": "f32", "string": '"name"', "bool": "true", "float": "1.0"}
_MOST_TRIALS = 40
_OF_ONE_OP = (Code.SYNTAX, Code.UNKNOWN_OP, Code.CONSTRAINT, Code.INVALID_TYPE, Code.INVALID_ATTRIBUTE)
_find_stops = re.compile(r"\\(.)|\$\{\d+:((?:[^\\}]|\\.)*)\}|\$\{\d+\|([^,|]*)[^}]*\}|\$\d+")
_find_examples = re.compile(r"^[ \t]*```mlir[ \t]*\n(.*?)^[ \t]*```", re.M | re.S).finditer
_is_sketch = re.compile(r"\.\.\.|…|::=|\$\w|<[a-z]+[ -][a-z -]+>|/\*").search


def accepted_line(op: OpDefinition, context: Context) -> str | None:
    """Its snippet, filled in with the first common types and values that pass its checks."""
    snippet = op_snippet(op, is_generic=not has_custom_form(op))
    name = op.name if has_custom_form(op) else f'"{op.name}"'
    results = ", ".join(f"%{part.name}" for part in op.results if part.arity != "?")
    stops = [*dict.fromkeys(each[2] for each in _find_stops.finditer(snippet) if each[2] and each[2][0] not in "%^@")]
    choices = [_choices(op, stop, context) for stop in stops]
    # Parts that take the same types mostly have to agree.
    kinds = [*dict.fromkeys(choices)]
    for picks in islice(sorted(islice(product(*map(enumerate, kinds)), 2000), key=_distance), _MOST_TRIALS):
        filled = {stop: picks[kinds.index(own)][1] for stop, own in zip(stops, choices)}
        text = _filled(snippet, filled)
        line = " ".join(f"{results}{' = ' * bool(results)}{name}{text}".split())
        fragment = Fragment(0, [line], context, Outside.UNSEEN_PARENT)
        is_read = not any(isinstance(node, OpNode) and node.template.is_tolerant for node in fragment.sema.root.items)
        if is_read and all(each.code is Code.UNDEFINED for own in fragment.problems.values() for each in own):
            return line
    return None


def _filled(snippet: str, by_stop: dict[str, str]) -> str:
    return _find_stops.sub(lambda stop: stop[1] or stop[3] or by_stop.get(stop[2], stop[2] or ""), snippet)


def _distance(picks: tuple[tuple[int, str], ...]) -> int:
    return sum(rank for rank, _ in picks)


def _choices(op: OpDefinition, stop: str, context: Context) -> tuple[str, ...]:
    part = op.parts.get(stop.removesuffix("_type"))
    if not stop.endswith("type") or (part and part.name in op.attributes):
        key = (part.constraint.class_key or "") if part else ""
        return (stop,) if key == "StringAttr" else (*_spellings([key], context), *_COMMON_VALUES)
    own = _spellings([part.constraint.class_key or ""] if part else [], context)
    own += _spellings([key for key in op.dialect.attr_or_type_keys if key[0] == "!"], context)
    texts = (*_COMMON_TYPES, *own)
    return tuple(dict.fromkeys(text for text in texts if _may_be(part, _type_named(context, text)))) or _COMMON_TYPES


def _may_be(part: Part | None, type: Type | None) -> bool:
    return type is not None and not (part and part.constraint.rejects(type))


def _spellings(keys: Collection[str], context: Context) -> list[str]:
    """Of those types or attributes whose parameters are plain."""
    found = []
    for value in filter(None, (context.attr_or_type(key) for key in sorted(keys) if key[:1] in ("!", "#"))):
        arguments = [_argument(value.dialect, each.kind) for each in value.parameters.values() if not each.is_optional]
        found.append(value.key + f"<{', '.join(arguments)}>" * bool(arguments))
    return found


def _argument(dialect: Dialect, kind: Json) -> str:
    if kind[0] == "enum":
        return bare_or_quoted(next(iter(dialect.enum(kind[1]).cases), ""))
    return _argument(dialect, kind[1]) if kind[0] == "array" else _PARAMETERS.get(kind[0], "1")


@per_context
def _type_named(context: Context, text: str) -> Type | None:
    node = Fragment(0, [f"!t = {text}"], context, Outside.NOTHING).sema.alias("!t")
    return node.template.value if node and isinstance(node.template.value, Type) else None


def faults_in_examples(definition: Definition, dialect: str, context: Context) -> Iterator[Diagnostic]:
    """An example may use what it does not define, so only what is wrong with one of the dialect's ops by itself."""
    text = definition.record["description"]
    for example in _find_examples(text) if isinstance(text, str) and "```mlir" in text else ():
        if not _is_sketch(example[1]) and (fault := _first_fault(context, example[1], dialect)):
            (start, end), message = fault
            starts = [example.start(1), *(example.start(1) + each.end() for each in re.finditer("\n", example[1]))]
            first = starts[start.line] + start.column
            if where := definition.range_in("description", (first, max(starts[end.line] + end.column, first))):
                yield Diagnostic(where, "warning", Code.EXAMPLE, message)


@per_context
def _first_fault(context: Context, text: str, dialect: str) -> tuple[Range, str] | None:
    fragment = Fragment(0, text.split("\n"), context, Outside.UNSEEN_PARENT)
    for node in sorted(fragment.problems, key=lambda node: node.position):
        problem = fragment.problems[node][0]
        is_own = isinstance(node, OpNode) and node.template.name.startswith(f"{dialect}.")
        if node.template.error and not (is_own and problem.code in _OF_ONE_OP):
            return None  # It is not whole, and what follows is not read as meant.
        if is_own and problem.code in _OF_ONE_OP and not problem.complaint.is_doubted and not _is_of_place(node):
            return fragment.sema.range_of(problem.place), problem.message
    return None


def _is_of_place(op: Node) -> bool:
    """Whether its checks looked around it, or into its regions, where an example leaves things out."""
    return not op.template.error and bool(op.reads or op.bodies)
