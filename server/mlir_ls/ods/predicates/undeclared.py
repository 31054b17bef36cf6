"""Values whose mnemonic only a project's C++ knows. Each may be a shorthand for one that its dialect declares."""

from __future__ import annotations

from ...ir.base import Interned
from ...ir.dialect_values import DialectValue, OpaqueAttr, OpaqueType, OpaqueValue


class Undeclared(OpaqueValue):
    def may_stand_for(self, declared_name: str) -> bool:
        return declared_name.startswith(f"{self.dialect}.")

    def may_be(self, other: Interned) -> bool:
        if isinstance(other, OpaqueValue | DialectValue) and not isinstance(other, Undeclared):
            return self.may_stand_for(other.name)
        return super().may_be(other)


class UndeclaredType(OpaqueType, Undeclared):
    pass


class UndeclaredAttr(OpaqueAttr, Undeclared):
    pass
