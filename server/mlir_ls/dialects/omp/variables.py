"""The clauses that list variables, and the privatizers that some of them name."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    Attribute,
    DialectType,
    IntegerAttr,
    MemRefType,
    Op,
    Problems,
    SymbolRefAttr,
    Type,
    Value,
    cpp_class,
    expect,
    invariant,
    is_named,
    quoted,
    since,
)
from ..shared.directive_variables import require_known_interfaces
from ..shared.functions import function_type
from ..shared.ops import optional_elements_of


@cpp_class("omp::PointerLikeType")
def is_pointer_like(type: Type) -> bool:
    require_known_interfaces(type)
    return isinstance(type, MemRefType) or is_named(type, "llvm.ptr")


def _first_repeated(values: Sequence[Value]) -> Value | None:
    return next((value for position, value in enumerate(values) if value in values[:position]), None)


@invariant("omp.distribute", "omp.parallel", "omp.sections", "omp.single", "omp.taskloop", "omp.teams")
def each_variable_has_an_allocator(op: Op) -> Problems:
    if len(op.types("allocate_vars")) != len(op.types("allocator_vars")):
        yield op.plain_error("expected equal sizes for allocate and allocator variables")


@invariant("omp.allocate_dir")
def alignment_is_a_power_of_two(op: Op) -> Problems:
    if op.has("align") and op.integer("align").bit_count() > 1:
        yield op.plain_error(f"ALIGN value : {op.integer('align')} must be power of 2")


@invariant("omp.target", "omp.target_enter_data", "omp.target_exit_data", "omp.target_update", "omp.task")
@since(20)
def each_dependence_has_a_kind(op: Op) -> Problems:
    count = len(op.types("depend_vars"))
    if count != len(optional_elements_of(op, "depend_kinds", Attribute)):
        yield op.error("expected as many depend values as depend variables" if count else "unexpected depend values")


@invariant("omp.simd")
def aligned_and_nontemporal_variables_are_distinct(op: Op) -> Problems:
    aligned, alignments = op.values("aligned_vars"), optional_elements_of(op, "alignments", Attribute)
    if aligned and len(aligned) != len(alignments):
        yield op.error("expected as many alignment values as aligned variables")
    if not aligned and op.has("alignments"):
        yield op.error("unexpected alignment values attribute")
    if repeated := _first_repeated(aligned):
        yield op.error("aligned variable used more than once", repeated)
    if any(expect(alignment, IntegerAttr).value <= 0 for alignment in alignments):
        yield op.error("alignment should be greater than 0")
    if repeated := _first_repeated(op.values("nontemporal_vars")):
        yield op.error("nontemporal variable used more than once", repeated)


@invariant("omp.simd", "omp.wsloop")
@since(22)
def each_linear_variable_has_a_type(op: Op) -> Problems:
    if op.types("linear_vars") and len(op.types("linear_vars")) != len(
        optional_elements_of(op, "linear_var_types", Attribute)
    ):
        yield op.plain_error("Ill-formed type attributes for linear variables")


@invariant("omp.single")
def copy_functions_take_the_variables(op: Op) -> Problems:
    types, names = op.types("copyprivate_vars"), optional_elements_of(op, "copyprivate_syms", SymbolRefAttr)
    if op.release >= 20 and len(types) != len(names):
        message = f"inconsistent number of copyprivate vars (= {len(types)}) and functions (= {len(names)})"
        yield op.error(f"{message}, both must be equal")
    for type, name in zip(types, names):
        function = op.lookup_as(name, "func.func", "llvm.func")
        if function is None:
            yield op.symbol_error(f"expected symbol reference {name} to point to a copy function", name)
            return
        inputs = _inputs(function)
        if len(inputs) != 2:
            yield op.error(f"expected copy function {name} to have 2 operands")
        if inputs[0] != inputs[1]:
            yield op.error(f"expected copy function {name} arguments to have the same type")
        if inputs[0] != type:
            message = f"expected copy function arguments' type ('{inputs[0]}') to be the same"
            yield op.error(f"{message} as copyprivate variable's type ('{type}')")


def _inputs(function: Op) -> Sequence[Type]:
    if function.is_a("llvm.func"):
        return expect(function.type_attribute("function_type", DialectType)["params"], tuple)
    return function_type(function).inputs


# Privatizers


def _privatized_type(privatizer: Op) -> Type | None:
    """The type by which its regions take the variable, if it has any."""
    region = next((region for region in privatizer.regions if not region.is_empty), None)
    return next(iter(region.argument_types), None) if region else None


@invariant("omp.parallel")
def private_variables_match_their_privatizers(op: Op) -> Problems:
    variables, names = op.values("private_vars"), optional_elements_of(op, "private_syms", SymbolRefAttr)
    if len(variables) != len(names):
        message = "inconsistent number of private variables and privatizer op symbols"
        yield op.plain_error(f"{message}, private vars: {len(variables)} vs. privatizer op symbols: {len(names)}")
    for variable, name in zip(variables, names):
        privatizer = op.lookup_as(name, "omp.private")
        if privatizer is None:
            yield op.plain_error(f"failed to lookup privatizer op with symbol: '{name}'")
        elif (wanted := _privatized_type(privatizer)) and variable.type != wanted:
            message = f"type mismatch between a {privatizer.enum('data_sharing_type')} variable and its privatizer op"
            message += f", var type: '{variable.type}' vs. privatizer op type: '{wanted}'"
            yield op.plain_error(message, variable, (privatizer, "the privatizer"))


@invariant("omp.simd")
def has_no_firstprivate_variables(op: Op) -> Problems:
    for name in optional_elements_of(op, "private_syms", SymbolRefAttr):
        privatizer = op.lookup_as(name, "omp.private")
        if privatizer is None:
            if op.release >= 21:
                yield op.plain_error(f"Cannot find privatizer '{name}'")
        elif privatizer.enum("data_sharing_type") == "firstprivate":
            yield op.plain_error("FIRSTPRIVATE cannot be used with SIMD")


@invariant("omp.private", late=True)
def regions_take_and_yield_the_variable(op: Op) -> Problems:
    type = _privatized_type(op)
    for found in (each for region in op.regions for each in region.argument_types):
        if type and found != type:
            yield op.plain_error(f"Region argument type mismatch: got '{found}' expected '{type}'.")
    yield from _verify_privatizer_region(op, "init", 2, type)
    has_copy = not op.region("copy_region").is_empty
    if has_copy and op.enum("data_sharing_type") == "private":
        yield op.plain_error("`private` clauses do not require a `copy` region.")
    if not has_copy and op.enum("data_sharing_type") == "firstprivate":
        yield op.plain_error("`firstprivate` clauses require at least a `copy` region.")
    yield from _verify_privatizer_region(op, "copy", 2, type)
    yield from _verify_privatizer_region(op, "dealloc", 1, None)


def _verify_privatizer_region(op: Op, name: str, argument_count: int, result: Type | None) -> Problems:
    region = op.region(f"{name}_region")
    if not region.is_empty and len(region.arguments) != argument_count:
        yield op.plain_error(f"`{name}`: expected {argument_count} region arguments, got: {len(region.arguments)}")
    for terminator in (block.terminator for block in region.blocks):
        if terminator is None or terminator.successor_count:
            continue
        if not terminator.is_a("omp.yield"):
            yield terminator.plain_error("expected exit block terminator to be an `omp.yield` op.")
        yielded = terminator.operand_types
        if result is None and yielded:
            yield terminator.plain_error("Did not expect any values to be yielded.")
        if result and yielded != [result]:
            yield terminator.plain_error(
                f"Invalid yielded value. Expected type: '{result}', got: {quoted(yielded) or 'None'}"
            )
