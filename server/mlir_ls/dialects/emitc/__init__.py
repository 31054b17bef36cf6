"""Ops that translate one for one to C and C++."""

from ...api import summaries
from . import control_flow, declarations, expressions, types

__all__ = ["control_flow", "declarations", "expressions", "types"]

_OPERATORS = {
    "add": "a + b",
    "address_of": "&a",
    "bitwise_and": "a & b",
    "bitwise_left_shift": "a << b",
    "bitwise_not": "~a",
    "bitwise_or": "a | b",
    "bitwise_right_shift": "a >> b",
    "bitwise_xor": "a ^ b",
    "cast": "(T) a",
    "conditional": "a ? b : c",
    "dereference": "*a",
    "div": "a / b",
    "logical_and": "a && b",
    "logical_not": "!a",
    "logical_or": "a || b",
    "member": "a.member",
    "member_of_ptr": "a->member",
    "mul": "a * b",
    "rem": "a % b",
    "sub": "a - b",
    "subscript": "a[i]",
    "unary_minus": "-a",
    "unary_plus": "+a",
}

summaries(
    "emitc",
    {
        **{mnemonic: f"The C expression `{text}`." for mnemonic, text in _OPERATORS.items()},
        "apply": "Applies `&` or `*`. Superseded by `address_of` and `dereference`.",
        "assign": "Stores a value in an lvalue.",
        "call": "Calls the `emitc.func` with the given name.",
        "call_opaque": "Calls a function that is known only by its name.",
        "class": "Defines a class with fields and functions.",
        "cmp": "Compares two values with one of C++'s comparison operators.",
        "constant": "A constant, which is emitted as a variable that is never assigned again.",
        "declare_func": "Declares a function that is defined elsewhere in the file.",
        "do": "A `do` loop, which runs its body and then tests an expression.",
        "expression": "A tree of ops that is emitted as one C expression.",
        "field": "Declares a field of a class.",
        "file": "Ops that are emitted only when a file with this id is asked for.",
        "for": "A `for` loop from a lower to an upper bound by a step.",
        "func": "Defines a function, or with no body declares one.",
        "get_field": "A field of the enclosing class.",
        "get_global": "A global variable, by its name.",
        "global": "Defines or declares a global variable.",
        "if": "Runs the first region if the condition holds, and else the second.",
        "include": "An `#include` line.",
        "literal": "Text that is emitted wherever the value is used.",
        "load": "The value that an lvalue holds.",
        "return": "Leaves the function, with a result if it has one.",
        "switch": "Runs the region whose case equals the value, and else the default.",
        "variable": "Declares a local variable.",
        "verbatim": "Text that is emitted as it is, with an operand for each `{}`.",
        "yield": "Ends a region, and gives an expression its value.",
    },
)
