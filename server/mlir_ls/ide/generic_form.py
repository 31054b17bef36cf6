"""An op in generic form, with the names that the text gives its values and blocks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from ..ir.attributes import DictionaryAttr
from ..ir.base import UNKNOWN, joined
from ..ir.types import FunctionType
from ..syntax.shapes import OpShape, RegionShape
from ..syntax.tree import BlockNode, OpNode, RegionNode
from ..verify.blocks import has_implied_terminator

_ELIDED = "{ ... }"


def generic_form(op: OpNode, most_nested: int) -> str | None:
    """None where some of it is unknown. Regions are elided if they hold more than so many ops and labels."""
    if not _is_known(op.shape):
        return None
    nested = list(islice(op.walk(), most_nested + 2))
    is_whole = len(nested) <= most_nested + 1 and all(
        _is_known(node.shape) for node in nested if isinstance(node, OpNode)
    )
    return _op(op.shape, op.names, dict(zip(op.shape.bodies, op.bodies)) if is_whole else None)


def _is_known(shape: OpShape) -> bool:
    types = (*(use.type for use in shape.operands), *shape.result_types)
    return not shape.is_tolerant and not any(type is UNKNOWN for type in types)


def _op(shape: OpShape, names: tuple[str, ...], bodies: dict[RegionShape, RegionNode] | None) -> str:
    inherent = shape.definition.inherent if shape.definition else frozenset()
    properties = {name: value for name, value in shape.attributes.items() if name in inherent}
    others = {name: value for name, value in shape.attributes.items() if name not in inherent}
    results = joined(name + f":{len(types)}" * (len(types) > 1) for name, types in zip(names, shape.defines))
    operands = joined(names[use.slot] + f"#{use.number}" * (use.number > 0) for use in shape.operands)
    successors = joined(names[slot] for slot, _ in shape.successors)
    regions = joined(_ELIDED if bodies is None else _region(form, bodies.get(form)) for form in shape.regions)
    pieces = [
        f"{results} =" if results else "",
        f'"{shape.name}"({operands})' + (f"[{successors}]" if successors else ""),
        f"<{DictionaryAttr.of(properties)}>" if properties else "",
        f"({regions})" if regions else "",
        str(DictionaryAttr.of(others)) if others else "",
        f": {FunctionType(tuple(use.type for use in shape.operands), shape.result_types)}",
    ]
    return " ".join(filter(None, pieces))


def _region(form: RegionShape, body: RegionNode | None) -> str:
    if form.is_implied:
        return form.implied_text() if form.implied_text else _ELIDED
    if body is None or not body.blocks:
        return "{\n^bb0:\n}" if form.always_has_block else "{}"
    return "\n".join(["{", *(line for block in body.blocks for line in _block(block)), "}"])


def _block(block: BlockNode) -> Iterator[str]:
    region = block.region
    ops = [item for item in block.items if isinstance(item, OpNode)]
    texts = [_op(op.shape, op.names, dict(zip(op.shape.bodies, op.bodies))) for op in ops]
    if region.form.terminator and has_implied_terminator(block):
        texts.append(_op(region.form.terminator, (), {}))
    names = block.names if block.is_entry else block.names[1:]
    arguments = joined(f"{name}: {argument.type}" for name, argument in zip(names, block.shape.arguments))
    if block.label or arguments or not texts:
        label = block.label or next(f"^bb{n}" for n in count() if f"^bb{n}" not in region.names)
        yield f"{label}({arguments}):" if arguments else f"{label}:"
    yield from (f"  {line}" for text in texts for line in text.split("\n"))
