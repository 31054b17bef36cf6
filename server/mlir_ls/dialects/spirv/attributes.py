"""The attributes that describe a target and a kernel's interface, and where they may be attached."""

from __future__ import annotations

from typing import Any

from ...api import (
    Attribute,
    Code,
    DialectAttr,
    FloatType,
    IndexType,
    IntegerType,
    Op,
    OpParser,
    Parser,
    Problems,
    SymbolRefAttr,
    Type,
    attribute_invariant,
    closed_classes,
    define_value,
    expect,
    is_named,
    joined,
    reject_unknown_values,
    signature_attribute_invariant,
    value_syntax,
)
from .enums import case

_UNKNOWN_DEVICE_ID = 0x7FFFFFFF

# Each of these names goes with the attribute that has the same name.
_ON_OPS = {
    "spirv.entry_point_abi": "attribute must be an entry point ABI attribute",
    "spirv.target_env": "must be a spirv::TargetEnvAttr",
}
_ON_ARGUMENTS = {
    "spirv.interface_var_abi": "must be a spirv::InterfaceVarABIAttr",
    "spirv.decoration": "must be a spirv::DecorationAttr",
}

define_value("#spirv.vce", ["version", "capabilities", "extensions"], more_classes=["spirv::VerCapExtAttr"])
define_value("#spirv.target_env", ["triple", "api", "vendor", "deviceType", "deviceId", "limits"])
define_value("#spirv.interface_var_abi", ["descriptorSet", "binding", "storageClass"])
closed_classes("spirv::VerCapExtAttr")
reject_unknown_values("#spirv", "unknown SPIR-V attribute kind: {}")


def parse_named(p: Parser, name: str) -> Attribute:
    """The attribute with this name, spelt in full."""
    start, attribute = p.span, p.attribute()
    if not is_named(attribute, name):
        p.fail("invalid kind of attribute specified", p.since(start), Code.INVALID_ATTRIBUTE)
    return attribute


def parse_flat_symbol(op: OpParser) -> Attribute:
    start, symbol = op.span, op.attribute_of(SymbolRefAttr)
    if len(symbol.path) > 1:
        op.fail("invalid kind of attribute specified", op.since(start), Code.INVALID_ATTRIBUTE)
    return symbol


def _show_triple(triple: DialectAttr) -> str:
    return f"<{triple['version']}, [{joined(triple['capabilities'])}], [{joined(triple['extensions'])}]>"


@value_syntax("#spirv.vce", _show_triple)
def parse_triple(p: Parser) -> dict[str, Any]:
    """`<v1.3, [Shader], [SPV_KHR_8bit_storage]>`"""
    p.expect("<")
    version = case(p, "Version", "unknown version: {}")
    p.expect(",")
    capabilities = p.delimited("[", lambda: case(p, "Capability", "unknown capability: {}"))
    p.expect(",")
    extensions = p.delimited("[", lambda: case(p, "Extension", "unknown extension: {}"))
    p.expect(">")
    return {"version": version, "capabilities": tuple(capabilities), "extensions": tuple(extensions)}


def _show_target(target: DialectAttr) -> str:
    device = [target["vendor"], target["deviceType"], target["deviceId"], "Unknown"]
    known = ":".join(map(str, device[: device.index("Unknown")]))
    api = "" if target["api"] == "Unknown" else f"api={target['api']}"
    return f"<{joined(filter(None, [target['triple'], api, known, target['limits']]))}>"


@value_syntax("#spirv.target_env", _show_target)
def parse_target(p: Parser) -> dict[str, Any]:
    """`<#spirv.vce<...>, api=Vulkan, AMD:DiscreteGPU:1, #spirv.resource_limits<...>>`"""
    values: dict[str, Any] = dict.fromkeys(["api", "vendor", "deviceType", "deviceId"], "Unknown")
    p.expect("<")
    values["triple"] = parse_named(p, "spirv.vce")
    p.expect(",")
    if p.accept("api"):
        p.expect("=")
        values["api"] = case(p, "ClientAPI", "unknown client API: {}")
        p.expect(",")
    if p.token[:1].isalpha():
        values["vendor"] = case(p, "Vendor", "unknown vendor: {}")
        if p.accept(":"):
            values["deviceType"] = case(p, "DeviceType", "unknown device type: {}")
            if p.accept(":") and (number := p.integer(bits=32) % 2**32) != _UNKNOWN_DEVICE_ID:
                values["deviceId"] = number
        p.expect(",")
    values["limits"] = parse_named(p, "spirv.resource_limits")
    p.expect(">")
    return values


def _show_interface(abi: DialectAttr) -> str:
    storage = f", {abi['storageClass']}" if abi["storageClass"] else ""
    return f"<({abi['descriptorSet']}, {abi['binding']}){storage}>"


@value_syntax("#spirv.interface_var_abi", _show_interface)
def parse_interface(p: Parser) -> dict[str, Any]:
    """`<(0, 1), StorageBuffer>`"""

    def number(noun: str) -> int:
        value = p.optional_integer()
        return p.fail(f"missing {noun}") if value is None else value % 2**32

    p.expect("<")
    p.expect("(")
    descriptor_set = number("descriptor set")
    p.expect(",")
    binding = number("binding")
    p.expect(")")
    storage = case(p, "StorageClass", "unknown storage class: {}") if p.accept(",") else None
    p.expect(">")
    return {"descriptorSet": descriptor_set, "binding": binding, "storageClass": storage}


@attribute_invariant("spirv.*")
def has_supported_attributes(op: Op) -> Problems:
    for name, attribute in sorted(op.attributes.items()):
        if name in _ON_OPS and not is_named(attribute, name):
            yield op.plain_error(f"'{name}' {_ON_OPS[name]}")
        if name.startswith("spirv.") and name not in _ON_OPS:
            yield op.plain_error(f"found unsupported '{name}' attribute on operation")


@signature_attribute_invariant("spirv")
def suits_its_argument(op: Op, name: str, attribute: Attribute, type: Type, is_result: bool) -> Problems:
    if is_result and not op.is_a("spirv.ARM.Graph"):
        message = "cannot attach SPIR-V attributes to region result"
        yield op.plain_error(f"{message} which is not part of a spirv::GraphARMOp type")
    if name not in _ON_ARGUMENTS:
        yield op.plain_error(f"found unsupported '{name}' attribute on region argument")
    if not is_named(attribute, name):
        yield op.plain_error(f"'{name}' {_ON_ARGUMENTS[name]}")
    has_storage_class = name == "spirv.interface_var_abi" and expect(attribute, DialectAttr)["storageClass"]
    if has_storage_class and not isinstance(type, IntegerType | IndexType | FloatType):
        yield op.plain_error(f"'{name}' attribute cannot specify storage class when attaching to a non-scalar value")
