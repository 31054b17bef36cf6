"""What hover says of an op. Editors show only a dozen lines, so what it does comes first and its grammar last."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...ir.base import UNKNOWN, Type, joined
from ...ods.context import Context
from ...ods.model.definitions import Dialects, OpDefinition
from ...ods.model.parts import Part
from ...sema import OpNode
from ...sema.entities import operand_name, value_name
from .affine_hover import explain_op
from .excerpts import example, introduction
from .generic_form import generic_form
from .markdown import code, code_block, escaped, shortened
from .op_syntax import constraint_label, op_syntax
from .signatures import LONGEST_TYPE, abridged, function_signature

_MOST_NESTED_OPS = 12
_LONGEST_GENERIC_FORM = 500
_LONGEST_SYNTAX = 300
_LONGEST_CONDITION = 120
_MOST_IN_GROUP = 4
_ARITIES = {"": "", "?": " (optional)", "*": " (any number)", "**": " (lists)"}


def describe_op(node: OpNode, context: Context, analysis: Iterable[str] = ()) -> Iterator[str]:
    """Paragraphs of Markdown. What an analysis says of this very op comes before what the manual does."""
    name, definition = node.template.name, node.template.definition
    if not name:
        return
    if definition is None:
        documentation = context.documentation.get(name)
        yield f"**{code(name)}** {escaped(documentation.summary) if documentation else ''}".rstrip()
        yield from _excerpts(context, name) if documentation else ["This op has no definition here."]
        return
    yield f"**{code(name)}** {_summary(definition)}".rstrip()
    yield from analysis
    if values := function_signature(node) or "\n".join(_values(node, definition)):
        yield code_block(values)
    yield from explain_op(node)
    yield from _excerpts(context, name)
    yield from _syntax(definition)
    if node.template.is_tolerant:  # Its own operands are not known, and whoever mends it needs to know what it takes.
        yield from _parts(definition)
    elif not node.template.is_generic:
        forms = (generic_form(node, most) for most in (_MOST_NESTED_OPS, 0))
        if text := next((each for each in forms if each and len(each) <= _LONGEST_GENERIC_FORM), None):
            yield f"Generic form:\n{code_block(text)}"


def op_documentation(definition: OpDefinition) -> Iterator[str]:
    """The same for an op that is not yet written."""
    yield from filter(None, [_summary(definition)])
    yield from _excerpts(definition.dialect.context, definition.name)
    yield from _syntax(definition)
    yield from _parts(definition)


def _summary(definition: OpDefinition) -> str:
    """Ours are Markdown, and those of records are plain text."""
    summary = definition.summary
    return summary if summary == definition.dialect.hooks.summaries.get(definition.name) else escaped(summary)


def _values(node: OpNode, definition: OpDefinition) -> list[str]:
    """Its operands and then its results, by the names that its definition gives them."""
    template = node.template
    operands = [(operand_name(node, use), use.type) for use in template.operands]
    names = [value_name(node, name, n) for name, types in zip(node.names, template.defines) for n in range(len(types))]
    results = list(zip(names or [""] * len(template.result_types), template.result_types))
    rows = [
        (arrow + part.name, _listed(group))
        for arrow, parts, values in (("", definition.operands, operands), ("-> ", definition.results, results))
        for part in parts
        if (group := values[template.groups.get(part.name, slice(0))])
    ]
    width = max((len(label) for label, _ in rows), default=0)
    return [] if template.is_tolerant else abridged([f"{label:{width}}  {text}" for label, text in rows])


def _listed(values: list[tuple[str, Type]]) -> str:
    shown = values[:_MOST_IN_GROUP]
    types = [shortened(str(type), LONGEST_TYPE) for _, type in shown if type is not UNKNOWN]
    names = joined(name for name, _ in shown if name)
    typing = joined(types[:1] if len(set(types)) == 1 and names else types) if len(types) == len(shown) else ""
    more = len(values) - len(shown)
    return " : ".join(filter(None, (names, typing))) + f"  // and {more} more" * bool(more)


def _excerpts(context: Dialects, name: str) -> Iterator[str]:
    if documentation := context.documentation.get(name):
        if text := example(documentation.description, name):
            yield f"Example:\n{code_block(text)}"
        yield from filter(None, [introduction(documentation.description)])


def _syntax(definition: OpDefinition) -> Iterator[str]:
    if syntax := op_syntax(definition):
        yield f"Syntax:\n{code_block(syntax, longest=_LONGEST_SYNTAX)}"


def _parts(definition: OpDefinition) -> Iterator[str]:
    """Neighbours that are alike share a line."""
    kinds = (
        ("", "%", definition.operands),
        ("result ", "", definition.results),
        ("attribute ", "", definition.attributes.values()),
    )
    lines = [
        f"- {noun}{joined(code(sigil + part.name) for part in alike)}{condition}"
        for noun, sigil, parts in kinds
        for condition, alike in groupby(parts, _condition)
    ]
    yield from ["\n".join(lines)] * bool(lines)


def _condition(part: Part) -> str:
    enum = part.constraint.enum
    label = f"one of {joined(enum.cases)}" if enum else constraint_label(part)
    return f"{_ARITIES[part.arity]}: {escaped(shortened(label.removeprefix('variadic of '), _LONGEST_CONDITION))}"
