"""Ops and dialects that a pattern or a script names in a string."""

from __future__ import annotations

from ...api import Op, find_op

_INFERRING = ("InferTypeOpInterface", "InferTypeOpAdaptor", "InferTensorType", "SameOperandsAndResultType")


def is_dialect_defined(op: Op, dialect: str) -> bool:
    return dialect in op.definition.dialect.context.dialect_names


def is_dialect_used(op: Op, dialect: str) -> bool:
    """Whether the file has an op of the dialect, which makes the compiler load it."""
    *_, root = op, *op.ancestors()
    return dialect == "builtin" or any(each.name.startswith(f"{dialect}.") for each in root.walk())


def may_infer_results(name: str) -> bool:
    """Whether the named op may work out its result types. One does whose definition fixes them all."""
    definition = find_op(name)
    if definition is None:
        return False
    if any(trait.startswith(_INFERRING) for trait in definition.traits):
        return True
    related = {part for relation in definition.relations for part in (*relation.same, relation.target)}
    return bool(definition.results) and all(
        not part.arity and (part.constraint.type or part.name in related) for part in definition.results
    )
