"""Ops in destination-passing style: each tensor that they are given to write into has a result of its type."""

from __future__ import annotations

from ...api import BaseMemRefType, Op, Problems, TensorType, Undecided, Value, invariant, is_foreign

_DESTINATIONS = {
    "bufferization.materialize_in_destination": "dest",
    "scf.forall": "outputs",
    "shard.update_halo": "destination",
    "tensor.insert": "dest",
    "tensor.insert_slice": "dest",
    "vector.transfer_write": "base",
}


def destinations(op: Op) -> dict[int, Value]:
    """The operands that the op writes into, by their positions. Only C++ says which they are for other ops."""
    groups = [part.name for part in op.definition.operands]
    if op.name.startswith("linalg."):
        group = groups[1]
    elif op.name in _DESTINATIONS:
        group = _DESTINATIONS[op.name]
    else:
        raise Undecided
    first = sum(len(op.types(name)) for name in groups[: groups.index(group)])
    return dict(enumerate(op.values(group), first))


@invariant("DestinationStyleOpInterface", late=True)
def has_a_result_for_each_tensor_destination(op: Op) -> Problems:
    operands, results = destinations(op), op.result_types
    for position, operand in operands.items():
        if is_foreign(operand.type):
            raise Undecided
        if not isinstance(operand.type, TensorType | BaseMemRefType):
            yield op.error(f"expected that operand #{position} is a tensor or a memref", operand)
    wanted = sum(isinstance(operand.type, TensorType) for operand in operands.values())
    found = sum(isinstance(type, TensorType) for type in results)
    if found != wanted:
        message = f"expected the number of tensor results ({found}) to be equal to the number of output tensors"
        yield op.error(f"{message} ({wanted})")
    for (position, operand), result in zip(operands.items(), results):
        if isinstance(operand.type, TensorType) and operand.type != result:
            message = f"expected type of operand #{position} ('{operand.type}') to match type of corresponding result"
            yield op.error(f"{message} ('{result}')", operand)
