"""An op in generic form, with the names that the text gives its values and blocks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from ...ir.attributes import ArrayAttr, DictionaryAttr
from ...ir.base import UNKNOWN, Attribute, Undecided, joined
from ...ir.types import FunctionType
from ...sema import BlockNode, OpNode, OpTemplate, RegionNode, RegionTemplate
from ...sema.entities import operand_name, value_name

_ELIDED = "{ ... }"
Renames = dict[str, str]


def generic_form(op: OpNode, most_nested: int) -> str | None:
    """None where some of it is unknown. Regions are elided if they hold more than so many ops and labels."""
    is_small = len(list(islice(op.walk(), most_nested + 2))) <= most_nested + 1
    for is_whole in (True, False) if is_small else (False,):
        try:
            return _op(op.template, op, is_whole, {})
        except Undecided:
            continue
    return None


def _op(template: OpTemplate, node: OpNode | None, is_whole: bool, renames: Renames) -> str:
    """An implied terminator has no node."""
    names, bodies = (node.names, dict(zip(template.bodies, node.bodies))) if node else ((), {})
    type = FunctionType(tuple(use.type for use in template.operands), template.result_types)
    if template.is_tolerant or template.unread or template.has_trait("HasNoGenericForm") or _is_unknown(type):
        raise Undecided
    inherent = template.definition.inherent if template.definition else frozenset()
    properties = {name: _property(template, name) for name in template.attributes if name in inherent}
    others = {name: value for name, value in template.attributes.items() if name not in inherent}
    results = joined(name + f":{len(types)}" * (len(types) > 1) for name, types in zip(names, template.defines))
    uses = [operand_name(node, use) for use in template.operands] if node else []
    operands = joined(renames.get(name, name) for name in uses)
    successors = joined(names[slot] for slot, _ in template.successors)
    regions = joined(_region(form, bodies.get(form), renames) if is_whole else _ELIDED for form in template.regions)
    pieces = [
        f"{results} =" if results else "",
        f'"{template.name}"({operands})' + (f"[{successors}]" if successors else ""),
        f"<{DictionaryAttr.of(properties)}>" if properties else "",
        f"({regions})" if regions else "",
        str(DictionaryAttr.of(others)) if others else "",
        f": {type}",
    ]
    return " ".join(filter(None, pieces))


def _is_unknown(type: FunctionType) -> bool:
    return any(each is UNKNOWN for each in type.inputs + type.results)


def _property(template: OpTemplate, name: str) -> Attribute:
    """An optional integer property is spelt as a list of none or one."""
    value, part = template.attributes[name], template.definition.attributes.get(name) if template.definition else None
    is_optional = part and part.constraint.form == "integer" and part.has_default and part.default is None
    return ArrayAttr((value,)) if is_optional and not isinstance(value, ArrayAttr) else value


def _region(form: RegionTemplate, body: RegionNode | None, renames: Renames) -> str:
    if form.is_implied:
        return form.implied_text() if form.implied_text else _ELIDED
    if body is None or not body.blocks:
        return "{\n^bb0:\n}" if form.always_has_block else "{}"
    if form.may_shadow:  # The generic form cannot give an outer name to an argument.
        renames = renames | {name: f"%inner_{name[1:]}" for name in body.entry.names}
    return "\n".join(["{", *(line for block in body.blocks for line in _block(block, renames)), "}"])


def _block(block: BlockNode, renames: Renames) -> Iterator[str]:
    region = block.region
    ops = [item for item in block.items if isinstance(item, OpNode)]
    texts = [_op(op.template, op, True, renames) for op in ops]
    if region.form.terminator and block.has_implied_terminator:
        passes_results = block.last and region.owner.template.has_trait("YieldsLastResults")
        texts.append(
            _yield_of(region.form.terminator, ops[-1])
            if passes_results
            else _op(region.form.terminator, None, True, {})
        )
    names = block.names if block.is_entry else block.names[1:]
    named = iter(renames.get(name, name) for name in names)
    arguments = joined(
        f"{next(named) if each.slot >= 0 else f'%unnamed{number}'}: {each.type}"
        for number, each in enumerate(block.template.arguments)
    )
    if block.label or arguments or not texts:
        label = block.label or next(f"^bb{n}" for n in count() if f"^bb{n}" not in region.names)
        yield f"{label}({arguments}):" if arguments else f"{label}:"
    yield from (f"  {line}" for text in texts for line in text.split("\n"))


def _yield_of(terminator: OpTemplate, op: OpNode) -> str:
    values = [value_name(op, name, n) for name, types in zip(op.names, op.template.defines) for n in range(len(types))]
    if len(values) != len(op.template.result_types):
        raise Undecided
    return f'"{terminator.name}"({joined(values)}) : {FunctionType(op.template.result_types, ())}'
