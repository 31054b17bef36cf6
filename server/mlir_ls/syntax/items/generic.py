"""Reads the generic form of an op: `"name"(operands) [successors] <properties> (regions) {attributes} : type`."""

from __future__ import annotations

from ...base.diagnostics import Code
from ...ir.attributes import DenseArrayAttr, DictionaryAttr
from ...ir.base import Attribute
from ...ir.types import I32, FunctionType
from ...ods.model.definitions import OpDefinition
from ...ods.model.formats import variables
from ...ods.releases import Release
from ..parsing.op_parser import ALL_OPERANDS, OpParser

_RENAMED = {"operand_segment_sizes": "operandSegmentSizes", "result_segment_sizes": "resultSegmentSizes"}


def parse_generic(op: OpParser) -> None:
    """From after the name."""
    definition = op.template.definition
    op.expect("(", "expected '(' to start operand list")
    uses = op.uses()
    op.expect(")", "expected ')' to end operand list")
    if op.token == "[":
        if definition and "IsTerminator" not in definition.traits:
            op.reject("successors in non-terminator")
        op.advance()
        if op.token == "]":
            op.missing("expected list element")
        op.until("]", op.successor)
    properties = _properties(op)
    if op.accept("("):
        op.separated(lambda: _region(op))
        op.expect(")", "expected ')' to end region list")
    op.attributes.update(op.optional_dictionary())
    op.expect(":", "expected ':' followed by operation type")
    start, type = op.span, op.type()
    if not isinstance(type, FunctionType):
        op.reject("expected function type", op.since(start))
    if len(type.inputs) != len(uses):
        plural = "s" * (len(uses) != 1)
        op.reject(f"expected {len(uses)} operand type{plural} but had {len(type.inputs)}", op.since(start))
    op.set_operands(ALL_OPERANDS, uses, type.inputs)
    op.results(type.results)
    _set_properties(op, properties)
    for old, new in _RENAMED.items():
        if definition and new in definition.inherent:
            if old in op.attributes:
                op.attributes[new] = op.attributes.pop(old)
            # Among the properties this is an error; from the attributes, the compiler drops what it cannot store.
            if new in op.attributes and _segments_fault(definition, new, op.attributes[new]):
                del op.attributes[new]


def parse_properties(op: OpParser) -> None:
    """`prop-dict`: it holds the properties that the format does not spell, and unlike the generic form no others."""
    op.inherent_attributes(may_be_bracketed=True)
    properties, definition = _properties(op), op.definition
    _set_properties(op, properties)
    if not isinstance(properties, DictionaryAttr) or "ParsesOwnProperties" in definition.traits:
        return
    unspelt = definition.inherent.difference(variables(*definition.format or ()))
    required = [name for name, part in definition.attributes.items() if name in unspelt and not part.arity]
    faults = [
        *(
            f"expected key entry for {name} in DictionaryAttr to set Properties."
            for name in required
            if not properties.get(name)
        ),
        *(
            f"unknown key '\"{name}\"' when parsing properties dictionary"
            for name, _ in properties.entries
            if name not in definition.inherent
        ),
    ]
    if faults:
        _reject_properties(op, properties, faults[0])


def _reject_properties(op: OpParser, properties: Attribute, fault: str) -> None:
    op.reject(
        f"invalid properties {properties} for op {op.template.name}: {fault}",
        op.template.name_span,
        Code.INVALID_ATTRIBUTE,
    )


def _region(op: OpParser) -> None:
    if op.token != "{":
        op.missing("expected '{' to begin a region")
    op.body((), op.dialect)


def _properties(op: OpParser) -> Attribute | None:
    if not op.accept("<"):
        return None
    properties = op.attribute()
    op.expect(">", "expected '>' to close properties")
    return properties


def _set_properties(op: OpParser, properties: Attribute | None) -> None:
    definition = op.template.definition
    if properties is None:
        return
    if definition and (fault := _properties_fault(definition, properties)):
        _reject_properties(op, properties, fault)
    if isinstance(properties, DictionaryAttr):
        if definition and op.release is not Release.MAIN and (name := _newer_property(op, definition, properties)):
            _reject_properties(op, properties, f"only {Release.MAIN.title} has '{name}'")
        op.attributes.update(
            entry
            for entry in properties.entries
            if not definition or _RENAMED.get(entry[0], entry[0]) in definition.inherent
        )


def _newer_property(op: OpParser, definition: OpDefinition, properties: DictionaryAttr) -> str | None:
    """The compiler drops a key that it does not know, and so would we if we did not read the op as main's."""
    unknown = [name for name, _ in properties.entries if name not in definition.inherent]
    if not unknown or op.context.second_release is not Release.MAIN:
        return None
    newer = definition.dialect.in_release(Release.MAIN).op(definition.name.partition(".")[2])
    return next((name for name in unknown if newer and name in newer.inherent), None)


def _properties_fault(definition: OpDefinition, properties: Attribute) -> str | None:
    if not definition.inherent:
        return "this operation does not support properties"
    if not isinstance(properties, DictionaryAttr):
        return "expected DictionaryAttr to set properties"
    for name, value in properties.entries:
        part = definition.attributes.get(name)
        if part and part.constraint.is_wrong_class(value):
            return f"Invalid attribute `{name}` in property conversion: {value}"
        is_segments = name in _RENAMED.values() and name in definition.inherent
        if is_segments and (fault := _segments_fault(definition, name, value)):
            return fault
    return None


def _segments_fault(definition: OpDefinition, name: str, value: Attribute) -> str | None:
    count = len(definition.operands if name == "operandSegmentSizes" else definition.results)
    if not isinstance(value, DenseArrayAttr) or value.element_type is not I32:
        return "expected DenseI32ArrayAttr for key `value`"
    if len(value.elements) != count:
        return f"size mismatch in attribute conversion: {len(value.elements)} vs {count}"
    return None
