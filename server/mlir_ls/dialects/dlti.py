"""Data layouts and descriptions of targets: maps from types and strings to attributes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from ..api import (
    I64,
    INDEX,
    Attribute,
    DenseElementsAttr,
    DialectAttr,
    DialectType,
    FloatType,
    IntegerAttr,
    IntegerType,
    Op,
    Parser,
    Problems,
    StringAttr,
    Type,
    attribute_invariant,
    closed_classes,
    element_of,
    expect,
    is_named,
    joined,
    make_attribute,
    value_invariant,
    value_syntax,
)

_DESCRIBES_A_TARGET = {"dl_spec": False, "map": False, "target_device_spec": True, "target_system_spec": True}
_LAYOUT_KEYS = (
    *("endianness", "mangling_mode", "stack_alignment", "function_pointer_alignment", "legal_int_widths"),
    *(f"{kind}_memory_space" for kind in ("default", "alloca", "program", "global")),
)

closed_classes("DataLayoutEntryInterface", "DataLayoutSpecInterface", "TargetDeviceSpecInterface")


def _parse_optional_key(p: Parser) -> Type | StringAttr | None:
    text = p.optional_string()
    return p.optional_type() if text is None else StringAttr(text)


@value_syntax("#dlti.dl_entry", lambda entry: f"<{entry['key']}, {entry['value']}>")
def parse_entry(p: Parser) -> dict[str, Any]:
    p.expect("<")
    key = _parse_optional_key(p) or p.fail("expected a type or a quoted string")
    p.expect(",")
    value = p.attribute()
    p.expect(">")
    return {"key": key, "value": value}


def _parse_entries(is_target: bool, p: Parser) -> dict[str, Any]:
    """`<"key" = value, type = value, #dlti.dl_entry<key, value>>`

    That of a target is not empty, and has no entry of the second form.
    """

    def entry() -> Attribute:
        start = p.span
        if not (is_target and p.at_type()) and (key := _parse_optional_key(p)):
            p.expect("=")
            return make_attribute("dlti.dl_entry", key=key, value=p.attribute())
        whole = p.attribute()
        if not p.is_instance(whole, "DataLayoutEntryInterface"):
            p.fail("invalid kind of attribute specified", p.since(start))
        return whole

    opener, entries = p.span, p.delimited("<", entry)
    if not entries and is_target:
        p.fail("no DLTI entries provided", opener)
    return {"entries": tuple(entries)}


def _entries(map: DialectAttr) -> list[tuple[Type | StringAttr, Attribute]]:
    return [(entry["key"], entry["value"]) for entry in map["entries"]]


def _show_entries(map: DialectAttr) -> str:
    return f"<{joined(f'{key} = {value}' for key, value in _entries(map))}>"


for _mnemonic, _is_target in _DESCRIBES_A_TARGET.items():
    value_syntax(f"#dlti.{_mnemonic}", _show_entries)(partial(_parse_entries, _is_target))


@value_invariant("#dlti.dl_spec", "#dlti.map", "#dlti.target_device_spec")
def has_distinct_keys(map: DialectAttr) -> Iterator[str]:
    seen = set()
    for key, _ in _entries(map):
        if isinstance(key, Type) and map.name == "dlti.target_device_spec":
            yield "type as DLTI key is not allowed"
        if key is StringAttr(""):
            yield "empty string as DLTI key is not allowed"
        if key in seen:
            yield f"repeated DLTI key: {key}"
        seen.add(key)


@value_invariant("#dlti.target_system_spec")
def maps_names_to_devices(system: DialectAttr) -> Iterator[str]:
    seen = set()
    for key, value in _entries(system):
        if isinstance(key, Type):
            yield "non-string key of DLTI system spec"
        if not is_named(value, "dlti.target_device_spec") and not value.vague:
            yield f"value associated with key {key} is not a DLTI device spec"
        if key in seen:
            yield f"repeated device ID in dlti.target_system_spec: {key}"
        seen.add(key)


@attribute_invariant("dlti.*")
def has_only_known_attributes(op: Op) -> Problems:
    for name, attribute in op.attributes.items():
        if name in ("dlti.dl_spec", "dlti.target_system_spec", "dlti.map"):
            if not is_named(attribute, name):
                yield op.plain_error(f"'{name}' is expected to be a #{name} attribute")
        elif name.startswith("dlti."):
            yield op.plain_error(f"attribute '{name}' not supported by dialect")


@attribute_invariant("dlti.dl_spec")
def has_a_valid_layout(op: Op) -> Problems:
    yield from has_only_known_attributes(op)
    if not op.has_trait("DataLayoutOpInterface") and not op.is_a("builtin.module"):
        return
    entries = _entries(op.attribute("dlti.dl_spec", DialectAttr))
    for key, value in entries:
        for fault in _type_entry(key, value) if isinstance(key, Type) else _named_entry(key.value, value):
            yield op.plain_error(fault)
    named = {key: value for key, value in entries if isinstance(key, StringAttr)}
    for ancestor in op.ancestors():
        if ancestor.is_a("builtin.module") and ancestor.has("dlti.dl_spec"):
            outer = _entries(ancestor.attribute("dlti.dl_spec", DialectAttr))
            if any(isinstance(key, StringAttr) and named.get(key, value) != value for key, value in outer):
                note = ancestor, "enclosing op with data layout"
                yield op.plain_error("data layout does not combine with layouts of enclosing ops", note=note)


def _named_entry(name: str, value: Attribute) -> Iterator[str]:
    dialect, _, key = name.partition(".")
    if dialect == "builtin" and key:
        yield "the 'builtin' dialect does not support identifier data layout entries"
    if dialect == "dlti" and key and key not in _LAYOUT_KEYS:
        yield f"unknown data layout entry name: {name}"
    if name == "dlti.endianness" and not (isinstance(value, StringAttr) and value.value in ("big", "little")):
        yield f"'{name}' data layout entry is expected to be either 'big' or 'little'"


def _type_entry(type: Type, value: Attribute) -> Iterator[str]:
    if type.vague:
        return
    if type is INDEX:
        if not isinstance(value, IntegerAttr):
            yield "expected integer attribute in the data layout entry for 'index'"
    elif isinstance(type, IntegerType | FloatType) or is_named(type, "llvm.ppc_fp128"):
        entry = f"data layout entry #dlti.dl_entry<{type}, {value}>"
        numbers = _integers(value)
        if numbers is None or not _holds_i64(value):
            yield f"expected a dense i64 elements attribute in the {entry}"
        elif len(numbers) not in (1, 2):
            yield f"expected 1 or 2 elements in the {entry}"
        elif numbers[-1] < numbers[0]:
            yield f"preferred alignment is expected to be greater than or equal to the abi alignment in {entry}"
    elif not isinstance(type, DialectType):
        yield "unexpected data layout for a built-in type"
    elif "DataLayoutTypeInterface" not in type.definition.classes:
        yield "data layout specified for a type that does not support it"
    elif type.name == "ptr.ptr" and not is_named(value, "ptr.spec"):
        yield f"expected layout attribute for '{type}' to be a #ptr.spec attribute"
    elif type.name in ("llvm.ptr", "llvm.struct"):
        yield from _llvm_entry(type, value)


def _llvm_entry(type: DialectType, value: Attribute) -> Iterator[str]:
    """A struct has its ABI and preferred alignments. A pointer has its size before those, and may have an index's."""
    is_pointer, numbers = type.name == "llvm.ptr", _integers(value) or ()
    if len(numbers) not in ((3, 4) if is_pointer else (1, 2)):
        count = "with 3 or 4" if is_pointer else "of 1 or 2"
        yield f"expected layout attribute for '{type}' to be a dense integer elements attribute {count} elements"
    if not _holds_i64(value):
        yield f"expected i64 {'parameters' if is_pointer else 'entries'} for '{type}'"
    if not is_pointer and type["body"]:
        yield f"unexpected layout attribute for struct '{type}'"
    alignments = numbers[1:3] if is_pointer else numbers
    if alignments[-1] < alignments[0]:
        yield "preferred alignment is expected to be at least as large as ABI alignment"


def _integers(value: Attribute) -> tuple[int | float, ...] | None:
    is_dense = isinstance(value, DenseElementsAttr) and not isinstance(element_of(value.type), FloatType)
    return expect(value, DenseElementsAttr).elements if is_dense else None


def _holds_i64(value: Attribute) -> bool:
    return element_of(expect(value, DenseElementsAttr).type) is I64
