"""The syntax of OpenMP's clauses."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    UNIT,
    ArrayAttr,
    Attribute,
    IntegerAttr,
    OpParser,
    SymbolRefAttr,
    Use,
    directive,
    find_enum,
    make_attribute,
)
from ..shared.parsing import TypedUse, keyword_among, nonempty_list, set_typed_operands, typed_use

HINTS = {"uncontended": 1, "contended": 2, "nonspeculative": 4, "speculative": 8}
_ENUMS = {
    "bind_kind": ("bindkind", "ClauseBindKind"),
    "cancel_directive": ("cancellationconstructtype", "ClauseCancellationConstructType"),
    "depend_kinds": ("clause_task_depend", "ClauseTaskDepend"),
    "grainsize_mod": ("grainsizetype", "ClauseGrainsizeType"),
    "map_capture_type": ("variable_capture_kind", "VariableCaptureKind"),
    "memory_order": ("memoryorderkind", "ClauseMemoryOrderKind"),
    "num_tasks_mod": ("numtaskstype", "ClauseNumTasksType"),
    "order": ("orderkind", "ClauseOrderKind"),
    "order_mod": ("order_mod", "OrderModifier"),
    "proc_bind_kind": ("procbindkind", "ClauseProcBindKind"),
    "reduction_mod": ("reduction_modifier", "ReductionModifier"),
    "schedule_kind": ("schedulekind", "ClauseScheduleKind"),
    "schedule_mod": ("sched_mod", "ScheduleModifier"),
}
"""By an op's attribute: its mnemonic and its enum."""
_MAP_KEYWORDS = {"tofrom": ("to", "from"), "delete": ("del",), "private": ("priv",), "del": (), "priv": (), "none": ()}
"""Where a keyword is not the flag's own name."""


def cases(name: str) -> Sequence[str]:
    return list(find_enum("omp", f"omp::{_ENUMS[name][1]}").cases)


def enum_attribute(name: str, case: str) -> Attribute:
    return make_attribute(f"omp.{_ENUMS[name][0]}", value=case)


@directive("omp", "ClauseAttr")
def enum_clause(op: OpParser, name: str) -> None:
    keyword = keyword_among(op, cases(name), "invalid clause value: '{}'")
    op.attributes[name] = enum_attribute(name, keyword)


@directive("omp", "OrderClause")
def order_clause(op: OpParser, order: str, modifier: str) -> None:
    """`reproducible:concurrent`"""
    if op.at(*cases(modifier)):
        enum_clause(op, modifier)
        op.expect(":")
    enum_clause(op, order)


@directive("omp", "SynchronizationHint")
def hint_clause(op: OpParser, name: str) -> None:
    def hint() -> int:
        keyword = op.keyword()
        return HINTS.get(keyword) or op.fail(f"{keyword} is not a valid hint")

    op.attributes[name] = IntegerAttr(0 if op.accept("none") else sum(set(op.separated(hint))))


@directive("omp", "AllocateAndAllocator")
def allocate_clause(op: OpParser, variables: str, _types: str, allocators: str, _allocator_types: str) -> None:
    """`%allocator : i64 -> %variable : !llvm.ptr, ...`"""

    def entry() -> tuple[TypedUse, TypedUse]:
        allocator = typed_use(op)
        op.expect("->")
        return allocator, typed_use(op)

    allocator_pairs, variable_pairs = zip(*op.separated(entry))
    set_typed_operands(op, allocators, allocator_pairs)
    set_typed_operands(op, variables, variable_pairs)


@directive("omp", "AlignedClause")
def aligned_clause(op: OpParser, variables: str, _types: str, alignments: str) -> None:
    """`%variable : memref<i32> -> 32, ...`"""

    def entry() -> tuple[TypedUse, Attribute]:
        variable = typed_use(op)
        op.expect("->")
        return variable, op.attribute()

    pairs, sizes = zip(*op.separated(entry))
    set_typed_operands(op, variables, pairs)
    op.attributes[alignments] = ArrayAttr(sizes)


@directive("omp", "LinearClause")
def linear_clause(op: OpParser, variables: str, _types: str, steps: str) -> None:
    """`%variable = %step : memref<i32>, ...`"""

    def entry() -> tuple[TypedUse, Use]:
        variable = op.use()
        op.expect("=")
        step = op.use()
        return (variable, op.colon_type()), step

    pairs, uses = zip(*op.separated(entry))
    set_typed_operands(op, variables, pairs)
    op.set_operands(steps, uses)


@directive("omp", "Copyprivate")
def copyprivate_clause(op: OpParser, variables: str, _types: str, functions: str) -> None:
    """`%variable -> @copy : memref<i32>, ...`"""

    def entry() -> tuple[TypedUse, Attribute]:
        variable = op.use()
        op.expect("->")
        function = op.attribute_of(SymbolRefAttr)
        return (variable, op.colon_type()), function

    pairs, symbols = zip(*op.separated(entry))
    set_typed_operands(op, variables, pairs)
    op.attributes[functions] = ArrayAttr(symbols)


@directive("omp", "DependVarList")
def depend_clause(op: OpParser, variables: str, _types: str, kinds: str) -> None:
    """`taskdependin -> %variable : memref<i32>, ...`"""

    def entry() -> tuple[TypedUse, Attribute]:
        start, kind = op.span, op.keyword()
        op.expect("->")
        variable = typed_use(op)
        if kind not in cases(kinds):
            op.fail(f"expected one of: {', '.join(cases(kinds))}", start)
        return variable, enum_attribute(kinds, kind)

    pairs, attributes = zip(*op.separated(entry))
    set_typed_operands(op, variables, pairs)
    op.attributes[kinds] = ArrayAttr(attributes)


@directive("omp", "GrainsizeClause", "NumTasksClause")
def granularity_clause(op: OpParser, modifier: str, operand: str, _type: str) -> None:
    """`strict, %size : i64`"""
    if keyword := op.optional_keyword():
        if keyword not in cases(modifier):
            op.fail(f"invalid {operand} modifier : '{keyword}'")
        op.attributes[modifier] = enum_attribute(modifier, keyword)
        op.expect(",")
    op.operand(operand)
    op.set_types(operand, op.colon_type())


@directive("omp", "ScheduleClause")
def schedule_clause(op: OpParser, kind: str, modifier: str, simd: str, chunk: str, _type: str) -> None:
    """`dynamic = %chunk : i32, monotonic, simd`"""
    keyword, name_span = op.keyword(), op.name_span
    if keyword not in cases(kind):
        op.fail(" expected schedule kind", name_span)
    op.attributes[kind] = enum_attribute(kind, keyword)
    if keyword in ("static", "dynamic", "guided") and op.accept("="):
        op.operand(chunk)
        op.set_types(chunk, op.colon_type())
    modifiers = op.separated(op.keyword) if op.accept(",") else []
    if len(modifiers) > 2:
        op.fail(" unexpected modifier(s)", name_span)
    for each in modifiers:
        if each not in cases(modifier):
            op.fail(f" unknown modifier type: {each}", name_span)
    if len(modifiers) == 2 and (modifiers[0] == "simd" or modifiers[1] != "simd"):
        op.fail(" incorrect modifier order", name_span)
    if modifiers:
        op.attributes[modifier] = enum_attribute(modifier, "none" if modifiers == ["simd"] else modifiers[0])
    if "simd" in modifiers:
        op.attributes[simd] = UNIT


@directive("omp", "MapClause")
def map_flags(op: OpParser, name: str) -> None:
    """The compiler passes over keywords that stand for no flag, such as `alloc`."""
    flags = {flag for keyword in op.separated(op.keyword) for flag in _MAP_KEYWORDS.get(keyword, (keyword,))}
    known = find_enum("omp", "omp::ClauseMapFlags").cases
    op.attributes[name] = make_attribute("omp.clause_map_flags", value=frozenset(flags.intersection(known)))


@directive("omp", "CaptureType")
def capture_kind(op: OpParser, name: str) -> None:
    if (keyword := op.keyword()) in cases(name):
        op.attributes[name] = enum_attribute(name, keyword)


@directive("omp", "MembersIndex")
def member_paths(op: OpParser, name: str) -> None:
    """`[0], [1, 2]`"""

    def path() -> Attribute:
        return ArrayAttr(tuple(map(IntegerAttr, nonempty_list(op, "[", op.integer))))

    op.attributes[name] = ArrayAttr(tuple(op.separated(path)))
