"""The intrinsics of AMD's GPUs.

`#rocdl.target` has no invariant, since the compiler's parser never runs its verifier.
"""

from __future__ import annotations

from ..api import I32, Op, OpParser, Problems, VectorType, accept_unknown_ops, attribute_invariant, syntax

_BUFFER_ADDRESS = {"rsrc": VectorType(I32, (4,)), "offset": I32, "soffset": I32, "aux": I32}
_BUFFER_WRITES = ("store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin")

accept_unknown_ops("rocdl")


@syntax("rocdl.raw.buffer.load", usage="%resource, %offset, %scalar_offset, %aux : type")
@syntax(
    *(f"rocdl.raw.buffer.{write}" for write in _BUFFER_WRITES),
    usage="%value, %resource, %offset, %scalar_offset, %aux : type",
)
def parse_buffer_access(op: OpParser) -> None:
    start, uses, count = op.span, op.uses(), len(op.definition.operands)
    if not uses:
        op.missing("expected operand")
    if len(uses) != count:
        op.fail(f"expected {count} operands", start)
    type, is_load = op.colon_type(), bool(op.definition.results)
    wanted = _BUFFER_ADDRESS if is_load else {"vdata": type, **_BUFFER_ADDRESS}
    for (name, operand_type), use in zip(wanted.items(), uses):
        op.set_operands(name, [use], operand_type)
    op.results([type] if is_load else [])


@attribute_invariant("rocdl.kernel")
def marks_a_function(op: Op) -> Problems:
    if not op.is_a("llvm.func"):
        yield op.plain_error("'\"rocdl.kernel\"' attribute attached to unexpected op")
