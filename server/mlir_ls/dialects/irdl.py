"""Definitions of dialects, written as IR."""

from __future__ import annotations

import re
from collections import Counter
from itertools import combinations

from ..api import (
    ArrayAttr,
    Attribute,
    DialectAttr,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Use,
    directive,
    expect,
    invariant,
    make_attribute,
    summaries,
)
from .shared.ops import elements_of
from .shared.pdl_syntax import named_values

summaries(
    "irdl",
    {
        "all_of": "Admits what all of the constraints admit.",
        "any": "Admits any type or attribute.",
        "any_of": "Admits what one of the constraints admits.",
        "attribute": "Defines an attribute.",
        "attributes": "Names and constrains an op's attributes.",
        "base": "Admits a type or attribute with any parameters.",
        "c_pred": "Admits what a C++ predicate accepts.",
        "dialect": "Defines a dialect.",
        "is": "Admits one type or attribute.",
        "operands": "Names and constrains an op's operands.",
        "operation": "Defines an op.",
        "parameters": "Names and constrains the parameters of a type or attribute.",
        "parametric": "Admits a type or attribute whose parameters meet the constraints.",
        "region": "Admits a region by its arguments and its number of blocks.",
        "regions": "Names and constrains an op's regions.",
        "results": "Names and constrains an op's results.",
        "type": "Defines a type.",
    },
)

_LISTS = ("irdl.parameters", "irdl.operands", "irdl.results", "irdl.regions")
_NAME_FAULT = re.compile(r"(?P<underscore>^_|(?<=_)_)|(?P<upper>[A-Z])|(?P<other>[^a-z0-9_])")
_NAME_RULES = {
    "underscore": "should not contain leading or double underscores",
    "upper": "should not contain uppercase letters",
    "other": "must contain only lowercase letters, digits and underscores",
}


@directive("irdl", "SingleBlockRegion")
def optional_body(op: OpParser, name: str) -> None:
    if op.at("{"):
        op.region(name=name).always_has_block = True
    else:
        op.implied_region(name)


@directive("irdl", "NamedValueList", "NamedValueListWithVariadicity")
def named_constraints(op: OpParser, values: str, names: str, variadicities: str = "") -> None:
    """`(name: optional %constraint, ...)`"""

    def entry() -> tuple[StringAttr, Attribute, Use]:
        name = StringAttr(op.keyword())
        op.expect(":")
        keyword = op.optional_keyword("single", "optional", "variadic") if variadicities else None
        return name, make_attribute("irdl.variadicity", value=keyword or "single"), op.use()

    entries = op.delimited("(", entry)
    op.set_operands(values, [use for _, _, use in entries])
    op.attributes[names] = ArrayAttr(tuple(name for name, _, _ in entries))
    if variadicities:
        kinds = tuple(kind for _, kind, _ in entries)
        op.attributes[variadicities] = make_attribute("irdl.variadicity_array", value=kinds)


directive("irdl", "AttributesOp")(named_values)


def _verify_name(op: Op, name: str, subject: str) -> Problems:
    if not name:
        yield op.plain_error(f"name of {subject} is empty")
    if op.release >= 21 and (fault := _NAME_FAULT.search(name)):
        yield op.plain_error(f"name of {subject} {_NAME_RULES[fault.lastgroup or '']}")


def _names(op: Op) -> list[str]:
    return [name.value for name in elements_of(op, "names", StringAttr)]


def _kind(op: Op) -> str:
    return op.name.removeprefix("irdl.")


def _children(op: Op) -> list[Op]:
    return [] if op.region().is_implied else op.region().ops


@invariant("AtMostOneChildOf")
def has_each_list_once(op: Op) -> Problems:
    lists = (*_LISTS[1:], "irdl.attributes") if op.is_a("irdl.operation") else _LISTS[:1]
    for name, count in Counter(child.name for child in _children(op)).items():
        if count > 1 and name in lists:
            message = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations of type"
            yield op.plain_error(f"{message} {name}")


@invariant("irdl.dialect", "irdl.operation", "irdl.type", "irdl.attribute")
def has_a_plain_name(op: Op) -> Problems:
    name, kind = op.string("sym_name"), _kind(op)
    if kind == "dialect" and not re.fullmatch(r"[A-Za-z_][\w$]*", name, re.ASCII):
        yield op.error("invalid dialect name")
    yield from _verify_name(op, name.removeprefix({"type": "!", "attribute": "#"}.get(kind, "")), kind)


@invariant("irdl.operation", late=True)
def shares_no_name_between_lists(op: Op) -> Problems:
    for first, second in combinations([child for child in _children(op) if child.is_a(*_LISTS[1:])], 2):
        for name in _names(first):
            if name in _names(second):
                yield op.error(f"contains a value named '{name}' for both its {_kind(first)} and {_kind(second)}")


@invariant(*_LISTS)
def names_each_entry(op: Op) -> Problems:
    kind, names, count = _kind(op).removesuffix("s"), _names(op), len(op.operand_types)
    lengths = {"names": len(names)}
    if "variadicity" in op.definition.attributes:
        lengths = {"variadicities": len(op.attribute("variadicity", DialectAttr)["value"])} | lengths
    for noun, length in lengths.items():
        if length != count:
            message = f"the number of {kind}s and their {noun} must be the same"
            yield op.error(f"{message}, but got {count} and {length} respectively")
    for position, name in enumerate(names):
        yield from _verify_name(op, name, f"{kind} #{position}")
        if (first := names.index(name)) < position:
            yield op.error(f"name of {kind} #{position} is a duplicate of the name of {kind} #{first}")


@invariant("irdl.attributes")
def names_each_attribute(op: Op) -> Problems:
    names, values = len(op.attribute("attributeValueNames", ArrayAttr).elements), len(op.operand_types)
    if names != values:
        message = "the number of attribute names and their constraints must be the same"
        yield op.error(f"{message} but got {names} and {values} respectively")


@invariant("irdl.base")
def has_a_name_or_a_reference(op: Op) -> Problems:
    if op.has("base_name") == op.has("base_ref"):
        yield op.error("the base type or attribute should be specified by either a name or a reference")
    if op.has("base_name") and not op.string("base_name").startswith(("!", "#")):
        yield op.error("the base type or attribute name should start with '!' or '#'")


@invariant("irdl.base", "irdl.parametric", late=True)
def refers_to_a_type_or_attribute(op: Op) -> Problems:
    symbol = op.optional_attribute("base_ref" if op.is_a("irdl.base") else "base_type", SymbolRefAttr)
    if symbol is None:
        return
    # A reference starts with a dialect's name, so it is looked up from outside the dialect.
    target = expect(expect(op.enclosing("irdl.dialect"), Op).parent, Op).lookup(symbol)
    if target is None:
        yield op.symbol_error(f"symbol '{symbol}' not found", symbol)
    elif not target.is_a("irdl.type", "irdl.attribute"):
        message = f"symbol '{symbol}' does not refer to a type or attribute definition"
        yield op.error(f"{message} (refers to '{target.name}')", note=(target, "defined here"))


@invariant("irdl.region")
def has_blocks(op: Op) -> Problems:
    if op.has("numberOfBlocks") and (count := op.integer("numberOfBlocks")) < 1:
        yield op.error(f"the number of blocks is expected to be >= 1 but got {count}")
