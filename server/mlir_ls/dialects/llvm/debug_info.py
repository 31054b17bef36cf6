"""The attributes that hold debug information."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from ...api import Parser, cpp_class, is_named, joined, parameter_syntax, value_directive
from ..shared.parsing import keyword_among
from . import dwarf

_TYPES = "basic_type composite_type derived_type null_type string_type subroutine_type"
_LOCAL_SCOPES = "lexical_block lexical_block_file subprogram"
_SCOPES = f"{_LOCAL_SCOPES} common_block compile_unit composite_type derived_type file module namespace"
_VARIABLES = "global_variable local_variable"
_CLASSES = {
    "DITypeAttr": _TYPES,
    "DILocalScopeAttr": _LOCAL_SCOPES,
    "DIScopeAttr": _SCOPES,
    "DIVariableAttr": _VARIABLES,
    "DINodeAttr": f"{_TYPES} {_SCOPES} {_VARIABLES} annotation generic_subrange imported_entity label subrange",
}
_CONSTANTS = [
    ("tag", "tag", dwarf.TAGS, "basic_type composite_type derived_type imported_entity string_type"),
    ("encoding", "encoding", dwarf.ENCODINGS, "basic_type string_type"),
    ("sourceLanguage", "language", dwarf.LANGUAGES, "compile_unit"),
    ("callingConvention", "calling convention", dwarf.CALLING_CONVENTIONS, "subroutine_type"),
    ("opcode", "operation encoding", dwarf.OPERATIONS, "expression_elem"),
]
"""A parameter, what messages call it, the names that it takes, and the attributes that have it."""


def _is_one_of(mnemonics: list[str], value: object) -> bool:
    return is_named(value, *(f"llvm.di_{mnemonic}" for mnemonic in mnemonics))


def _parse_constant(noun: str, names: Collection[str], p: Parser) -> str:
    return keyword_among(p, names, f"invalid debug info debug info {noun} name: {{}}")


for _class, _members in _CLASSES.items():
    cpp_class(_class)(partial(_is_one_of, _members.split()))
for _parameter, _noun, _names, _owners in _CONSTANTS:
    _keys = [(f"#llvm.di_{owner}", _parameter) for owner in _owners.split()]
    parameter_syntax(*_keys)(partial(_parse_constant, _noun, _names))


@value_directive("llvm", "ExpressionArg", lambda _, arguments: joined(arguments))
def parse_expression_arguments(p: Parser, opcode: str) -> tuple[int | str, ...]:
    """Integers; but a conversion's second argument may name an encoding."""
    arguments: list[int | str] = []

    def argument() -> int | str:
        start = p.span
        if arguments and opcode == "DW_OP_LLVM_convert" and (encoding := p.optional_keyword()):
            if encoding not in dwarf.ENCODINGS:
                p.fail(f'encountered unknown attribute encoding "{encoding}"', start)
            return encoding
        return p.integer() % 2**64

    while not arguments or p.accept(","):
        arguments.append(argument())
    return tuple(arguments)
