"""What dialect modules have registered through `api.py`. The layers below `api` read it, and so name no dialect."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from .records import Json

Hook = Callable[..., Any]


class Spelling(NamedTuple):
    """How some part of a dialect's type or attribute is read and printed."""

    parse: Hook
    show: Callable[..., str]


op_syntax: dict[str, Hook] = {}
"""By op name."""
directives: dict[tuple[str, str], Hook] = {}
"""By dialect and name. Those of `builtin` serve every dialect."""
inferences: dict[str, Hook] = {}
"""By op name: sets the types that the op does not spell."""
invariants: dict[str, list[Hook]] = defaultdict(list)
"""By op name, or by the name of a trait or an interface."""
late_invariants: dict[str, list[Hook]] = defaultdict(list)
"""The same, for those that the compiler checks after the op's regions and symbols."""
attribute_invariants: dict[str, Hook] = {}
"""By the name of a discardable attribute, such as `gpu.container_module`."""
signature_attribute_invariants: dict[str, Hook] = {}
"""By dialect: checks its attributes on a function's arguments and results."""
usages: dict[str, str] = {}
"""By op name: a hand-written syntax, for people."""
summaries: dict[str, str] = {}
"""By op name."""

value_syntax: dict[str, Spelling] = {}
"""By key, such as `!llvm.struct`."""
value_directives: dict[tuple[str, str], Spelling] = {}
"""By dialect and name."""
parameter_syntax: dict[tuple[str, str], Spelling] = {}
"""By the key of a type or attribute, and the name of its parameter."""
value_invariants: dict[str, list[Hook]] = defaultdict(list)
"""By key."""

classes: dict[str, Callable[[Any], bool]] = {}
"""Membership of the C++ classes and interfaces that constraints name."""
functions: dict[str, Hook] = {}
"""The C++ functions that constraints call."""

extra_ops: dict[str, Json] = {}
"""Catalogue entries, or amendments to them, by op name."""
extra_values: dict[str, Json] = {}
"""The same for types and attributes, by key."""
unknown_values: dict[str, str] = {}
"""By sigil and dialect, such as `!llvm`: the message for a mnemonic that has no definition."""
open_dialects: set[str] = set()
"""These accept ops with no definition, in generic form."""
extended_dialects: set[str] = set()
"""Other projects add ops to these, so only a clear misspelling is an error."""
