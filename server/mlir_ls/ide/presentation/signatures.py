"""A function's signature, laid out to be read at a glance however many arguments it has."""

from __future__ import annotations

from ...ir.attributes import bare_or_quoted
from ...ir.base import joined
from ...ir.types import FunctionType
from ...sema import OpNode
from ...sema.signatures import signature_of, symbol_type
from .markdown import shortened

LONGEST_TYPE = 100
_WIDTH = 80
_MOST_LINES = 8


def function_signature(node: OpNode) -> str | None:
    """With its arguments' names, if it has a body. None for an op that is no function."""
    signature, symbol = signature_of(node), node.template.symbol
    if signature is None or symbol is None:
        return None
    block = node.bodies[0].first_block if node.bodies else None
    names = block.names[not block.is_entry :] if block else ()
    inputs, results = ([shortened(str(t), LONGEST_TYPE) for t in ts] for ts in (signature.inputs, signature.results))
    arguments = [f"{name}: {type}" for name, type in zip(names, inputs)] + inputs[len(names) :]
    arguments += ["..."] * _is_variadic(node)
    head = _list(f"{node.template.name} @{bare_or_quoted(symbol.lstrip('?')[1:])}", arguments)
    if len(results) == 1 and not isinstance(signature.results[0], FunctionType):
        return f"{head} -> {results[0]}"
    return _list(f"{head} -> ", results) if results else head


def abridged(lines: list[str]) -> list[str]:
    hidden = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"// and {hidden} more"] if hidden > 1 else lines


def _is_variadic(node: OpNode) -> bool:
    """Only a dialect's own function type can say so, each in a parameter of its own, but all print it alike."""
    return str(symbol_type(node)).endswith("...)>")


def _list(before: str, items: list[str]) -> str:
    """On the same line if it fits, and else with a line for each."""
    flat = f"{before}({joined(items)})"
    if not items or len(flat.rpartition("\n")[2]) <= _WIDTH:
        return flat
    lines = abridged([f"{item}," for item in items[:-1]] + items[-1:])
    return "\n".join([f"{before}(", *(f"  {line}" for line in lines), ")"])
