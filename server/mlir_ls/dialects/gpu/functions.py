"""Functions that run on the device, and the buffers that they and launches attribute to their bodies."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import (
    I32,
    UNIT,
    Argument,
    DenseArrayAttr,
    IntegerAttr,
    MemRefType,
    Op,
    OpParser,
    Problems,
    Type,
    TypeAttr,
    attribute_invariant,
    define_op,
    invariant,
    syntax,
)
from ..shared.functions import function_type, parse_signature, set_dictionaries
from ..shared.gpu_memory import named_space

_WORKGROUP_COUNT = "workgroup_attributions"
_KNOWN_SIZES = ("gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size")

define_op("gpu.func", more_traits=["VerifiesOwnBody"])


def parse_attributions(op: OpParser, has_attributes: bool = False) -> list[Argument]:
    """`workgroup(%a : memref<...>) private(%b : memref<...>)`, each of which may be left out."""
    spaces = {
        space: op.arguments(has_type=True, has_attributes=has_attributes) if op.accept(space) else []
        for space in ("workgroup", "private")
    }
    op.attributes[_WORKGROUP_COUNT] = IntegerAttr(len(spaces["workgroup"]))
    for space, arguments in spaces.items():
        set_dictionaries(op, f"{space}_attrib_attrs", [argument.attributes for argument in arguments])
    return spaces["workgroup"] + spaces["private"]


def workgroup_count(op: Op) -> int:
    count = op.attributes.get(_WORKGROUP_COUNT)
    return count.value if isinstance(count, IntegerAttr) else 0


def verify_attributions(op: Op, types: Sequence[Type]) -> Problems:
    """Those in the workgroup's memory come first, and the rest are private."""
    for position, type in enumerate(types):
        wanted = "workgroup" if position < workgroup_count(op) else "private"
        if not isinstance(type, MemRefType):
            yield op.error("expected memref type in attribution")
        elif named_space(type) not in (None, wanted):
            yield op.error(f"expected memory space {wanted} in attribution")


def is_kernel(function: Op) -> bool:
    names = ["gpu.kernel", *["kernel"] * (function.release > 22)]
    return any(function.attributes.get(name) is UNIT for name in names)


@syntax(
    "gpu.func", usage="@name(%argument: type, …) (-> types)? workgroup(…)? private(…)? kernel? (attributes {…})? {body}"
)
def parse_func(op: OpParser) -> None:
    op.define_symbol()
    start, signature = op.span, parse_signature(op)
    if signature.arguments and signature.arguments[0].slot < 0:
        op.fail("gpu.func requires named arguments", op.since(start))
    op.attributes["function_type"] = TypeAttr(signature.type)
    signature.set_attributes(op)
    attributions = parse_attributions(op, has_attributes=True)
    if op.accept("kernel"):
        op.attributes["gpu.kernel"] = UNIT
    op.optional_attributes_with_keyword()
    op.region(signature.arguments + attributions)


@invariant("gpu.func")
def body_takes_inputs_and_attributions(op: Op) -> Problems:
    type, actual = function_type(op), op.region().argument_types
    if is_kernel(op) and type.results:
        yield op.error("expected void return type for kernel function")
    if op.region().is_empty:
        yield op.error("expected body with at least one block")
    if len(actual) < (least := len(type.inputs) + workgroup_count(op)):
        yield op.error(f"expected at least {least} arguments to body region")
    for position, (found, wanted) in enumerate(zip(actual, type.inputs)):
        if found != wanted:
            yield op.error(f"expected body region argument #{position} to be of type '{wanted}', got '{found}'")
    yield from verify_attributions(op, actual[len(type.inputs) :])


@invariant("gpu.return")
def matches_the_function(op: Op) -> Problems:
    if function := op.parent:
        results, note = function_type(function).results, (function, "return type declared here")
        if len(op.operands) != len(results):
            yield op.error(f"expected {len(results)} result operands", note=note)
        for position, (operand, wanted) in enumerate(zip(op.operands, results)):
            if operand.type != wanted:
                yield op.error(f"unexpected type `'{operand.type}'' for operand #{position}", operand, note)


@attribute_invariant(*_KNOWN_SIZES)
def known_sizes_are_three_numbers(op: Op) -> Problems:
    for name in filter(op.has, _KNOWN_SIZES):
        sizes = op.attributes[name]
        if not isinstance(sizes, DenseArrayAttr) or sizes.element_type is not I32:
            yield op.error(f"{name} must be a dense i32 array")
        elif len(sizes.elements) != 3:
            yield op.error(f"{name} must contain exactly 3 elements")
