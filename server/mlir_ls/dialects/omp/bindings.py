"""The clauses that bind the arguments of a construct's region, as in `private(@p %outer -> %inner : type)`."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    I1,
    I64,
    UNIT,
    Argument,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    Op,
    OpParser,
    Problems,
    SymbolRefAttr,
    Use,
    directive,
    invariant,
)
from ..shared.parsing import give_types
from .clauses import cases, enum_attribute

_BINDING_CLAUSES = {
    "has_device_addr": "has_device_addr",
    "host_eval": "host_eval",
    "in_reduction": "in_reduction",
    "map_entries": "map",
    "private": "private",
    "reduction": "reduction",
    "task_reduction": "task_reduction",
    "use_device_addr": "use_device_addr",
    "use_device_ptr": "use_device_ptr",
}
"""By keyword, in the only order allowed: what the names of the clause's operands and attributes start with."""


@directive(
    "omp",
    "InReductionPrivateReductionRegion",
    "InReductionPrivateRegion",
    "PrivateReductionRegion",
    "PrivateRegion",
    "TargetOpRegion",
    "TaskReductionRegion",
    "UseDeviceAddrUseDevicePtrRegion",
)
def region_with_clauses(op: OpParser, region: str, *parts: str) -> None:
    arguments: list[Argument] = []
    for keyword, stem in _BINDING_CLAUSES.items():
        if op.accept(keyword):
            complaint = f"invalid `{keyword.replace('_ptr', '_addr')}` format"
            if f"{stem}_vars" not in parts:
                op.fail(complaint)
            arguments += _binding_clause(op, stem, parts, complaint)
    op.region(arguments, region)


def _binding_clause(op: OpParser, stem: str, parts: Sequence[str], complaint: str) -> list[Argument]:
    """`(mod: inscan, byref @symbol %outer -> %inner [map_idx=0], ... : types) private_barrier`

    Each of the extras may be there only if the op has an attribute for it.
    """
    modifier, by_reference, symbols, maps, barrier = (
        f"{stem}_{suffix}" for suffix in ("mod", "byref", "syms", "maps", "needs_barrier")
    )

    def entry() -> tuple[int, Attribute | None, Use, Argument, int]:
        is_by_reference = by_reference in parts and op.accept("byref")
        symbol = op.attribute_of(SymbolRefAttr) if symbols in parts else None
        use = op.use()
        op.expect("->")
        return int(is_by_reference), symbol, use, op.argument(), _map_index(op) if maps in parts else -1

    op.expect("(")
    if modifier in parts and op.accept("mod"):
        op.expect(":")
        case = op.keyword()
        op.expect(",")
        op.attributes[modifier] = enum_attribute(modifier, case) if case in cases(modifier) else op.fail(complaint)
    flags, names, uses, arguments, indices = zip(*op.separated(entry))
    types = op.colon_types()
    if len(types) != len(uses):
        op.fail(complaint)
    op.expect(")")
    if barrier in parts and op.accept("private_barrier"):
        op.attributes[barrier] = UNIT
    op.set_operands(f"{stem}_vars", uses, types)
    give_types(arguments, types)
    lists = {by_reference: DenseArrayAttr(I1, flags), symbols: ArrayAttr(names), maps: DenseArrayAttr(I64, indices)}
    op.attributes.update((name, value) for name, value in lists.items() if name in parts)
    return list(arguments)


def _map_index(op: OpParser) -> int:
    if not op.accept("["):
        return -1
    op.expect("map_idx")
    op.expect("=")
    index = op.integer()
    op.expect("]")
    return index


@invariant("BlockArgOpenMPOpInterface")
def has_an_argument_for_each_variable(op: Op) -> Problems:
    owner = op.parent if op.is_a("omp.section") else op
    if owner is None:
        return
    groups = [f"{stem}_vars" for stem in _BINDING_CLAUSES.values() if stem != "map" or op.is_a("omp.target")]
    wanted = sum(len(owner.types(group)) for group in groups if group in owner.definition.parts)
    if len(op.region().arguments) < wanted:
        yield op.error(f"expected at least {wanted} entry block argument(s)")
