"""Reduction clauses, and the declarations that they name."""

from __future__ import annotations

from ...api import Op, Problems, Region, SymbolRefAttr, Type, invariant
from ..shared.directive_variables import may_point_to, yields_only
from ..shared.ops import optional_elements_of
from .variables import is_pointer_like


@invariant("omp.loop", "omp.parallel", "omp.sections", "omp.taskloop", "omp.teams", "omp.wsloop")
def reduction_variables_are_declared(op: Op) -> Problems:
    return _verify_reductions(op, "reduction")


@invariant("omp.task", "omp.taskloop", "omp.taskgroup")
def task_reduction_variables_are_declared(op: Op) -> Problems:
    return _verify_reductions(op, "task_reduction" if op.is_a("omp.taskgroup") else "in_reduction")


def _verify_reductions(op: Op, clause: str) -> Problems:
    variables, names = op.values(f"{clause}_vars"), optional_elements_of(op, f"{clause}_syms", SymbolRefAttr)
    if not variables and op.has(f"{clause}_syms"):
        yield op.error("unexpected reduction symbol references")
    if len(variables) != len(names):
        yield op.error("expected as many reduction symbol references as reduction variables")
    if variables and op.has(f"{clause}_byref") and len(op.integers(f"{clause}_byref")) != len(variables):
        yield op.plain_error("expected as many reduction variable by reference attributes as reduction variables")
    for position, (variable, name) in enumerate(zip(variables, names)):
        if variable in variables[:position]:
            yield op.error("accumulator variable used more than once", variable)
        declaration = op.lookup_as(name, "omp.declare_reduction")
        if declaration is None:
            yield op.symbol_error(f"expected symbol reference {name} to point to a reduction declaration", name)
            return
        for wanted in declaration.region("atomicReductionRegion").argument_types[:1]:
            if variable.type != wanted:
                message = f"expected accumulator ('{variable.type}') to be the same type as reduction declaration"
                yield op.error(f"{message} ('{wanted}')", variable, (declaration, "the declaration"))


@invariant("omp.declare_reduction", late=True)
def regions_take_and_yield_the_reduced_type(op: Op) -> Problems:
    type = op.type_attribute("type", Type)
    allocator, initializer, combiner, atomic, cleanup = (
        op.region(f"{name}Region") for name in ("alloc", "initializer", "reduction", "atomicReduction", "cleanup")
    )

    def verify_yields(region: Region, name: str) -> Problems:
        if not yields_only(region, "omp.yield", type):
            yield op.error(f"expects {name} region to yield a value of the reduction type")

    yield from verify_yields(allocator, "alloc")
    if initializer.is_empty:
        yield op.error("expects non-empty initializer region")
    count = len(initializer.arguments)
    if count == 1 and not allocator.is_empty:
        yield op.error("expects two arguments to the initializer region when an allocation region is used")
    if count == 2 and allocator.is_empty:
        yield op.error("expects one argument to the initializer region when no allocation region is used")
    if count not in (1, 2):
        yield op.error("expects one or two arguments to the initializer region")
    if initializer.argument_types != [type] * count:
        yield op.error("expects initializer region argument to match the reduction type")
    yield from verify_yields(initializer, "initializer")
    if combiner.is_empty:
        yield op.error("expects non-empty reduction region")
    if combiner.argument_types != [type, type]:
        yield op.error("expects reduction region with two arguments of the reduction type")
    yield from verify_yields(combiner, "reduction")
    if not atomic.is_empty:
        pointers = atomic.argument_types
        if len(pointers) != 2 or pointers[0] != pointers[1]:
            yield op.error("expects atomic reduction region with two arguments of the same type")
        if not is_pointer_like(pointers[0]) or not may_point_to(pointers[0], type):
            yield op.error("expects atomic reduction region arguments to be accumulators containing the reduction type")
    if not cleanup.is_empty and cleanup.argument_types != [type]:
        yield op.error("expects cleanup region with one argument of the reduction type")
