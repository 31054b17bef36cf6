"""Outer products and reductions, and the kinds of arithmetic that they may use."""

from __future__ import annotations

from ...api import (
    INDEX,
    IntegerType,
    Op,
    OpParser,
    Problems,
    Type,
    VectorType,
    expect,
    invariant,
    is_instance,
    is_named,
    make_attribute,
    syntax,
)
from .extents import Extent, extents_of, vector_of, vector_or_scalar

_FLOAT_KINDS = ("minnumf", "maxnumf", "minimumf", "maximumf")


def can_combine(op: Op, type: Type) -> bool:
    """Whether the op's `kind` applies to this element type."""
    kind = op.enum("kind")
    if type is INDEX or isinstance(type, IntegerType):
        return kind not in _FLOAT_KINDS
    return kind in ("add", "mul", *_FLOAT_KINDS) and is_instance(type, "FloatType")


def settle_kind(op: OpParser) -> None:
    """A product adds unless it says otherwise."""
    if not is_named(op.attributes.setdefault("kind", make_attribute("vector.kind", value="add")), "vector.kind"):
        message = "expected 'kind' attribute of type CombiningKind (e.g. 'vector.kind<add>')"
        op.reject(f"'{op.definition.name}' op {message}", op.name_span)


@invariant("vector.reduction")
def reduces_one_dimension(op: Op) -> Problems:
    rank, result = op.type_as("vector", VectorType).rank, op.type("dest")
    if rank > 1:
        yield op.error(f"unsupported reduction rank: {rank}")
    if not can_combine(op, result):
        yield op.error(f"unsupported reduction type ''{result}'' for kind '{op.enum('kind')}'")


@invariant("vector.multi_reduction")
def keeps_the_other_dimensions(op: Op) -> Problems:
    source, result, reduced = op.type_as("source", VectorType), op.type("dest"), op.integers("reduction_dims")
    kept = [extent for position, extent in enumerate(extents_of(source)) if position not in reduced]
    if result != vector_or_scalar(source.element_type, kept):
        yield op.error(f"destination type '{result}' is incompatible with source type '{source}'")


@invariant("vector.scan")
def starts_from_one_slice(op: Op) -> Problems:
    source, initial = op.type_as("source", VectorType), op.type_as("initial_value", VectorType)
    along = op.integer("reduction_dim")
    if along >= source.rank:
        yield op.error(f"reduction dimension {along} has to be less than {source.rank}")
    if initial.rank != source.rank - 1:
        yield op.error(f"initial value rank {initial.rank} has to be equal to {source.rank - 1}")
    if initial.shape != tuple(size for position, size in enumerate(source.shape) if position != along):
        yield op.error("incompatible input/initial value shapes")
    if not can_combine(op, source.element_type):
        yield op.error(f"unsupported reduction type '{source.element_type}' for kind '{op.enum('kind')}'")


@syntax("vector.outerproduct", usage="%lhs, %rhs (, %acc)? : type, type")
def parse_outer_product(op: OpParser) -> None:
    uses = op.uses()
    op.attributes.update(op.optional_dictionary())
    lhs = op.colon_type()
    op.expect(",")
    rhs = op.type()
    if len(uses) < 2:
        op.fail("expected at least 2 operands", op.name_span)
    if not isinstance(lhs, VectorType):
        op.fail("expected vector type for operand #1", op.name_span)
    factors = [type for type in (lhs, rhs) if isinstance(type, VectorType)]
    result = vector_of(lhs.element_type, ((extents_of(type) or [Extent(1)])[0] for type in factors))
    for name, use, type in zip(("lhs", "rhs", "acc"), uses, (lhs, rhs, result)):
        op.set_operands(name, [use], type)
    settle_kind(op)
    op.results([result])


@invariant("vector.outerproduct")
def has_a_dimension_for_each_factor(op: Op) -> Problems:
    lhs, rhs, result = op.type_as("lhs", VectorType), op.type("rhs"), expect(op.result_types[0], VectorType)
    factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
    for number, factor in enumerate(factors, 1):
        if factor.rank != 1:
            yield op.error(f"expected 1-d vector for operand #{number}")
    if result.rank != len(factors):
        yield op.error(f"expected {len(factors)}-d vector result")
    for number, (factor, size) in enumerate(zip(factors, result.shape), 1):
        if factor.shape[0] != size:
            yield op.error(f"expected #{number} operand dim to match result dim #{number}")
    if lhs.scalable and not factors[-1].scalable:
        yield op.error("expected either both or only #2 operand dim to be scalable")
    if (accumulator := op.optional_value("acc")) and accumulator.type != result:
        yield op.error("expected operand #3 of same type as result type", accumulator)
    if not can_combine(op, result.element_type):
        yield op.error("unsupported outerproduct type")
