"""Compute and data constructs, and the directives that stand alone."""

from __future__ import annotations

from ...api import Op, Problems, invariant, since
from ..shared.control_flow import verify_edge, verify_yields_results
from ..shared.ops import is_defined_by
from .devices import CHECKED_DEVICES, devices, verify_bare_or_with_operands, verify_one_device_each, verify_segments

_COMPUTE = ("acc.parallel", "acc.kernels", "acc.serial")
_ENTRY = "expect data entry operation as defining op"
_ENTRY_OR_EXIT = "expect data entry/exit operation or acc.getdeviceptr as defining op"
_DATA_SOURCES = {
    **dict.fromkeys(
        (*_COMPUTE, "acc.data"), ("attach copyin create deviceptr getdeviceptr nocreate present", _ENTRY_OR_EXIT)
    ),
    **dict.fromkeys(
        ("acc.declare", "acc.declare_enter", "acc.declare_exit"),
        (
            "copyin create deviceptr getdeviceptr present declare_device_resident declare_link",
            "expect valid declare data entry operation or acc.getdeviceptr as defining op",
        ),
    ),
    "acc.enter_data": ("attach copyin create", _ENTRY),
    "acc.host_data": ("use_device", _ENTRY),
    "acc.update": ("update_device getdeviceptr", _ENTRY_OR_EXIT),
}
"""The ops that may define a construct's data operands, and the message for any other."""
_NO_DATA = {
    **dict.fromkeys(
        ("acc.declare", "acc.declare_enter", "acc.declare_exit"),
        "at least one operand must appear on the declare operation",
    ),
    "acc.data": "at least one operand or the default attribute must appear on the data operation",
    "acc.enter_data": "at least one operand must be present in dataOperands on the enter data operation",
    "acc.exit_data": "at least one operand must be present in dataOperands on the exit data operation",
    "acc.host_data": "at least one operand must appear on the host_data operation",
    "acc.update": "at least one value must be present in dataOperands",
}


@invariant(*_NO_DATA)
def has_data(op: Op) -> Problems:
    any_operand_will_do = op.is_a("acc.data", "acc.declare_exit")
    has_operands = op.operand_types if any_operand_will_do else op.types("dataClauseOperands")
    if not has_operands and not (op.is_a("acc.data") and op.has("defaultAttr")):
        yield op.plain_error(_NO_DATA[op.name])


def verify_private_copies(op: Op) -> Problems:
    for clause in ("private", "firstprivate", "reduction"):
        operands = op.values(f"{clause}Operands")
        for position, operand in enumerate(operands):
            if not is_defined_by(operand, f"acc.{clause}"):
                yield op.error(f"expected {clause} as defining op", operand)
            if operand in operands[:position]:
                yield op.error(f"{clause} operand appears more than once", operand)


invariant("acc.parallel", "acc.serial")(verify_private_copies)


@invariant(*_COMPUTE, "acc.update")
def operands_have_device_types(op: Op) -> Problems:
    is_parallel = op.is_a("acc.parallel", "acc.kernels")
    if is_parallel:
        yield from verify_segments(op, "numGangs", "num_gangs", longest=3)
    yield from verify_segments(op, "waitOperands", "wait")
    if is_parallel:
        yield from verify_one_device_each(op, "numWorkers", "num_workers")
        yield from verify_one_device_each(op, "vectorLength", "vector_length")
    yield from verify_one_device_each(op, "asyncOperands", "async")


invariant(*_COMPUTE, "acc.data", "acc.update")(verify_bare_or_with_operands)


@invariant("acc.enter_data", "acc.exit_data", "acc.wait")
def queues_are_given_once(op: Op) -> Problems:
    if op.types("asyncOperand") and op.has("async"):
        yield op.plain_error("async attribute cannot appear with asyncOperand")
    if op.types("waitOperands") and op.has("wait") and not op.is_a("acc.wait"):
        yield op.plain_error("wait attribute cannot appear with waitOperands")
    if op.types("waitDevnum") and not op.types("waitOperands"):
        yield op.plain_error("wait_devnum cannot appear without waitOperands")


@invariant(*_DATA_SOURCES)
def data_comes_from_clauses(op: Op) -> Problems:
    mnemonics, message = _DATA_SOURCES[op.name]
    for operand in op.values("dataClauseOperands"):
        if not is_defined_by(operand, *(f"acc.{mnemonic}" for mnemonic in mnemonics.split())):
            yield op.plain_error(message, operand)


@invariant(*_COMPUTE, "acc.data", "acc.host_data", "acc.loop", late=True)
def yields_its_results(op: Op) -> Problems:
    if op.is_a("acc.loop") and not op.has("unstructured"):
        # The loop may run no times at all, and then has nothing to give.
        yield from verify_edge(op, None, [], None, op.result_types)
    if op.release >= 22:
        yield from verify_yields_results(op, "acc.yield", "acc.terminator")


@invariant("acc.init", "acc.shutdown", "acc.set")
@since(20)
def runs_on_the_host(op: Op) -> Problems:
    if construct := op.enclosing(*_COMPUTE, "acc.loop"):
        yield op.error("cannot be nested in a compute operation", note=(construct, "the compute operation"))


@invariant("acc.set")
def sets_something(op: Op) -> Problems:
    if not (op.has("device_type") or op.types("defaultAsync") or op.types("deviceNum")):
        yield op.error("at least one default_async, device_num, or device_type operand must appear")


@invariant("acc.routine")
def has_one_level_of_parallelism(op: Op) -> Problems:
    levels = [devices(op, "gang", "gangDimDeviceType"), *(devices(op, name) for name in ("worker", "vector", "seq"))]
    message = "only one of `gang`, `worker`, `vector`, `seq` can be present at the same time"
    for_all = sum("none" in level for level in levels)
    if for_all > 1:
        yield op.plain_error(message)
    for device in CHECKED_DEVICES[1:]:
        if for_all + sum(device in level for level in levels) > 1:
            yield op.plain_error(f"{message} for device_type `{device}`")
