"""The op that receives an exception."""

from __future__ import annotations

from ...api import UNIT, Op, OpParser, Problems, invariant, syntax
from ..shared.ops import is_defined_by
from ..shared.parsing import set_typed_operands, typed_use
from .types import is_llvm


@syntax("llvm.landingpad", usage="cleanup? ((catch | filter) %clause : type)… : type")
def parse_landingpad(op: OpParser) -> None:
    if op.accept("cleanup"):
        op.attributes["cleanup"] = UNIT
    clauses = []
    while op.accept("(") and op.optional_keyword("filter", "catch"):
        clauses.append(typed_use(op))
        op.expect(")")
    set_typed_operands(op, op.definition.operands[0].name, clauses)
    op.results([op.colon_type()])


@invariant("llvm.landingpad")
def catches_constants(op: Op) -> Problems:
    function = op.enclosing("llvm.func")
    if function and not function.has("personality"):
        yield op.plain_error("llvm.landingpad needs to be in a function with a personality")
    if not op.has("cleanup") and not op.operands:
        yield op.plain_error("landingpad instruction expects at least one clause or cleanup attribute")
    for number, clause in enumerate(op.operands):
        if is_llvm(clause.type, "array"):  # A filter, which may be any value.
            continue
        source = clause.defining_op
        if source and source.is_a("llvm.bitcast"):
            if not is_defined_by(source.value("arg"), "llvm.mlir.addressof"):
                note = source, "global addresses expected as operand to bitcast used in clauses for landingpad"
                yield op.plain_error("constant clauses expected", clause, note)
        elif not is_defined_by(clause, "llvm.mlir.zero", "llvm.mlir.addressof"):
            yield op.plain_error(f"clause #{number} is not a known constant - null, addressof, bitcast", clause)
