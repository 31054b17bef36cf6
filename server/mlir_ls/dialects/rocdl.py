"""The intrinsics of AMD's GPUs."""

from __future__ import annotations

from collections.abc import Iterator

from ..api import (
    I32,
    DialectAttr,
    Op,
    OpParser,
    Problems,
    VectorType,
    accept_unknown_ops,
    attribute_invariant,
    syntax,
    value_invariant,
)
from .shared.gpu_targets import verify_kernel_mark, verify_target

_BUFFER_ADDRESS = {"rsrc": VectorType(I32, (4,)), "offset": I32, "soffset": I32, "aux": I32}
_BUFFER_WRITES = ("store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin")

accept_unknown_ops("rocdl")
value_invariant("#rocdl.target")(verify_target)


@syntax("rocdl.raw.buffer.load", usage="%resource, %offset, %scalar_offset, %aux : type")
@syntax(
    *(f"rocdl.raw.buffer.{write}" for write in _BUFFER_WRITES),
    usage="%value, %resource, %offset, %scalar_offset, %aux : type",
)
def parse_buffer_access(op: OpParser) -> None:
    start, uses = op.span, op.uses()
    type, is_load = op.colon_type(), bool(op.definition.results)
    wanted = _BUFFER_ADDRESS if is_load else {"vdata": type, **_BUFFER_ADDRESS}
    if len(uses) != len(wanted):
        op.fail(f"number of operands and types do not match: got {len(uses)} operands and {len(wanted)} types", start)
    for (name, operand_type), use in zip(wanted.items(), uses):
        op.set_operands(name, [use], operand_type)
    op.results([type] if is_load else [])


@value_invariant("#rocdl.target")
def has_a_known_abi(target: DialectAttr) -> Iterator[str]:
    if target["abi"] not in ("400", "500", "600"):
        yield "Invalid ABI version, it must be `400`, `500` or '600'."


@attribute_invariant("rocdl.kernel")
def marks_a_function(op: Op) -> Problems:
    return verify_kernel_mark(op, "rocdl.kernel")
