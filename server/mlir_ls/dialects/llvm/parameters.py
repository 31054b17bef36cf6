"""The dialect's attributes on the arguments and results of any function."""

from __future__ import annotations

from ...api import (
    Attribute,
    IntegerAttr,
    IntegerType,
    Op,
    Problems,
    Type,
    TypeAttr,
    UnitAttr,
    signature_attribute_invariant,
)
from .types import is_compatible, is_llvm, is_pointer

_KINDS = {UnitAttr: "a unit", TypeAttr: "a type", IntegerAttr: "an integer"}
_RULES = {
    f"llvm.{name}": (kind, subject)
    for kind, subject, names in [
        (UnitAttr, "pointer", "noalias readonly readnone writeonly nest nocapture nofree nonnull"),
        (TypeAttr, "pointer", "sret byval byref elementtype inalloca preallocated"),
        (IntegerAttr, "pointer", "align dereferenceable dereferenceable_or_null"),
        (UnitAttr, "integer", "signext zeroext"),
        (UnitAttr, None, "noundef inreg returned"),
        (IntegerAttr, None, "alignstack"),
    ]
    for name in names.split()
}
"""The kind of value that each attribute takes, and the kind of type that it may be on."""
_ONLY_ON_ARGUMENTS = (
    *("alignstack", "allocalign", "allocptr", "byref", "byval", "inalloca", "nest", "nocapture", "nofree"),
    *("preallocated", "readnone", "readonly", "returned", "sret", "writeonly"),
)


@signature_attribute_invariant("llvm")
def suits_its_parameter(op: Op, name: str, attribute: Attribute, type: Type, is_result: bool) -> Problems:
    if is_result and is_llvm(type, "void"):
        yield op.plain_error("cannot attach result attributes to functions with a void return")
    if is_result and name.removeprefix("llvm.") in _ONLY_ON_ARGUMENTS:
        yield op.plain_error(f'"{name}" is not a valid result attribute')
    if name not in _RULES:
        return
    kind, subject = _RULES[name]
    if not isinstance(attribute, kind):
        yield op.plain_error(f'"{name}" should be {_KINDS[kind]} attribute')
    # Any other type may yet be converted to one that suits.
    if subject and is_compatible(type):
        is_suitable = is_pointer(type) if subject == "pointer" else isinstance(type, IntegerType)
        if not is_suitable:
            yield op.plain_error(f'"{name}" attribute attached to non-{subject} LLVM type')
