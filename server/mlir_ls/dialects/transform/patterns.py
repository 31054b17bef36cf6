"""Ops that apply rewrite patterns, conversions and whole passes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...api import (
    ArrayAttr,
    Attribute,
    DialectAttr,
    DictionaryAttr,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    directive,
    expect,
    invariant,
    is_named,
    make_attribute,
)
from ..shared.named_ops import is_dialect_defined, is_dialect_used
from ..shared.parsing import nonempty_list
from .bodies import verify_children

_CONVERSION = "transform.apply_conversion_patterns"
_PARAMETER = "transform.param_operand"
_CONVERTIBLE_TO_LLVM = {
    "amx", "arith", "cf", "complex", "func", "index", "math", "memref", "mpi", "nvvm", "omp", "ptr", "ub", "vector",
    "xevm",
}  # fmt: skip


@invariant("transform.apply_patterns")
def holds_patterns(op: Op) -> Problems:
    return verify_children(op, op.region().ops, "PatternDescriptorOpInterface")


@invariant(_CONVERSION)
def holds_conversions_and_a_converter(op: Op) -> Problems:
    if len(op.regions) > 2:
        yield op.error("expected 1 or 2 regions")
    patterns = op.region().ops
    yield from verify_children(op, patterns, "ConversionPatternDescriptorOpInterface", "expected pattern children ops")
    if len(op.regions) == 1:
        return
    converters = op.regions[1].ops
    if len(converters) != 1:
        yield op.error("expected exactly one op in default type converter region")
    yield from verify_children(op, converters, "TypeConverterBuilderOpInterface", "expected default converter child op")
    if converters[0].is_a("transform.type_conversion.tensor.cast_shape_dynamic_dims"):
        for pattern in patterns:
            if pattern.definition.name.endswith(("_to_llvm", "_to_nvvm", "_to_rocdl")):
                yield pattern.error("expected LLVMTypeConverter")


@invariant(f"{_CONVERSION}.dialect_to_llvm")
def names_a_convertible_dialect(op: Op) -> Problems:
    name = op.string("dialect_name")
    if name in _CONVERTIBLE_TO_LLVM:
        return
    if is_dialect_defined(op, name):
        yield op.error(f"dialect does not implement ConvertToLLVMPatternInterface or extension was not loaded: {name}")
    if not is_dialect_used(op, name):
        yield op.error(f"unknown dialect or dialect not loaded: {name}")


@directive("transform", "ApplyRegisteredPassOptions")
def pass_options(op: OpParser, options: str, parameters: str) -> None:
    """`{name = 1, "other" = [%parameter, 2]}`. A marker with its number stands in for each parameter."""
    uses = []

    def value() -> Attribute:
        if op.at("["):
            return ArrayAttr(tuple(nonempty_list(op, "[", value)))
        attribute = op.optional_attribute()
        if is_named(attribute, _PARAMETER):
            message = (
                "the param_operand attribute is a marker reserved for indicating a value will be passed via params"
            )
            op.fail(f"{message} and is only used in the generic print format")
        if attribute is not None:
            return attribute
        uses.append(op.use())
        return make_attribute(_PARAMETER, index=IntegerAttr(len(uses) - 1))

    def option() -> tuple[str, Attribute]:
        key = op.optional_keyword() or op.optional_string()
        if key is None:
            op.fail("expected key to either be an identifier or a string")
        op.expect("=", "expected '=' after key in key-value pair")
        return key, value()

    entries = op.delimited("{", option, " in options dictionary")
    if len(dict(entries)) != len(entries):
        op.fail("duplicate keys found in options dictionary")
    op.attributes[options] = DictionaryAttr.of(dict(entries))
    op.set_operands(parameters, uses)


def _parameter_numbers(values: Iterable[Attribute]) -> Iterator[int]:
    for value in values:
        if isinstance(value, ArrayAttr):
            yield from _parameter_numbers(value.elements)
        elif is_named(value, _PARAMETER):
            yield expect(expect(value, DialectAttr)["index"], IntegerAttr).value


@invariant("transform.apply_registered_pass")
def uses_each_parameter_once(op: Op) -> Problems:
    options, count = op.optional_attribute("options", DictionaryAttr), len(op.types("dynamic_options"))
    used: set[int] = set()
    for number in _parameter_numbers(value for _, value in (options.entries if options else ())):
        if not 0 <= number < count:
            yield op.error(f"dynamic option index {number} is out of bounds for the number of dynamic options: {count}")
        if number in used:
            yield op.error(f"dynamic option index {number} is already used in options")
        used.add(number)
    if len(used) != count:
        yield op.error("a param operand does not have a corresponding param_operand attr in the options dict")
