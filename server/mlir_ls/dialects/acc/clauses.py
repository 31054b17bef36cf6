"""The syntax of OpenACC's clauses. Most may be given once for each device type, which follows in square brackets."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ...api import (
    FALSE,
    I32,
    TRUE,
    UNIT,
    Argument,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    OpParser,
    StringAttr,
    SymbolRefAttr,
    directive,
    make_attribute,
)
from ..shared.parsing import TypedUse, enclosed, nonempty_list, set_typed_operands, typed_use

_GANG_ARGUMENTS = ("num", "dim", "static")


def _any_device() -> Attribute:
    return make_attribute("acc.device_type", value="none")


def _set_array(op: OpParser, name: str, elements: Iterable[Attribute]) -> None:
    op.attributes[name] = ArrayAttr(tuple(elements))


def _device_type(op: OpParser) -> Attribute:
    """`[#acc.device_type<nvidia>]`, or nothing."""
    return enclosed(op, "[", op.attribute) if op.at("[") else _any_device()


def _is_bare(op: OpParser, bare_devices: str) -> bool:
    """A keyword with no parentheses after it holds for any device."""
    if op.accept("("):
        return False
    _set_array(op, bare_devices, [_any_device()])
    return True


def _bare_devices(op: OpParser) -> list[Attribute]:
    """The devices for which the clause has no operands, in square brackets, or nothing."""
    return nonempty_list(op, "[", op.attribute) if op.at("[") else []


def _segments(op: OpParser, operands: str, devices: str, sizes: str, contents: Callable[[], list[TypedUse]]) -> None:
    """`{...} [device], {...}`"""

    segments = op.separated(lambda: (enclosed(op, "{", contents), _device_type(op)))
    set_typed_operands(op, operands, [pair for pairs, _ in segments for pair in pairs])
    _set_array(op, devices, (device for _, device in segments))
    op.attributes[sizes] = DenseArrayAttr(I32, tuple(len(pairs) for pairs, _ in segments))


@directive("acc", "DeviceTypeOperands")
def operands_by_device(op: OpParser, operands: str, _types: str, devices: str) -> None:
    entries = op.separated(lambda: (typed_use(op), _device_type(op)))
    set_typed_operands(op, operands, [pair for pair, _ in entries])
    _set_array(op, devices, (device for _, device in entries))


@directive("acc", "DeviceTypeOperandsWithKeywordOnly")
def optional_operands_by_device(op: OpParser, operands: str, types: str, devices: str, bare_devices: str) -> None:
    if _is_bare(op, bare_devices):
        return
    # The compiler reads the bare devices here, and then drops them.
    if _bare_devices(op):
        op.expect(",")
    operands_by_device(op, operands, types, devices)
    op.expect(")")


@directive("acc", "NumGangs", "DeviceTypeOperandsWithSegment")
def operand_lists_by_device(op: OpParser, operands: str, _types: str, devices: str, sizes: str) -> None:
    _segments(op, operands, devices, sizes, lambda: op.separated(lambda: typed_use(op)))


@directive("acc", "WaitClause")
def wait_clause(
    op: OpParser, operands: str, _types: str, devices: str, sizes: str, has_number: str, bare_devices: str
) -> None:
    numbered: list[Attribute] = []

    def queues() -> list[TypedUse]:
        numbered.append(TRUE if op.accept("devnum") else FALSE)
        if numbered[-1] is TRUE:
            op.expect(":")
        return op.separated(lambda: typed_use(op))

    if _is_bare(op, bare_devices):
        return
    if bare := _bare_devices(op):
        op.expect(",")
    _segments(op, operands, devices, sizes, queues)
    op.expect(")")
    _set_array(op, bare_devices, bare)
    _set_array(op, has_number, numbered)


@directive("acc", "GangClause")
def gang_clause(
    op: OpParser, operands: str, _types: str, kinds: str, devices: str, sizes: str, bare_devices: str
) -> None:
    keywords: list[str] = []

    def values() -> list[TypedUse]:
        pairs: list[TypedUse] = []
        # The compiler wants a comma after the clause's previous value, even where that was in another segment.
        while op.accept(",") if keywords else op.at(*_GANG_ARGUMENTS):
            if not op.at(*_GANG_ARGUMENTS):
                op.fail("new value expected after comma")
            # Values in this order need no commas between them.
            for keyword in _GANG_ARGUMENTS:
                if op.accept(keyword):
                    op.expect("=")
                    keywords.append(keyword)
                    pairs.append(typed_use(op))
        if not keywords:
            op.fail("expect at least one of num, dim or static values")
        return pairs

    if _is_bare(op, bare_devices):
        return
    bare = _bare_devices(op)
    if not bare or op.accept(","):
        _segments(op, operands, devices, sizes, values)
    else:
        _set_array(op, devices, ())
        op.attributes[sizes] = DenseArrayAttr(I32, ())
    op.expect(")")
    _set_array(op, bare_devices, bare)
    _set_array(op, kinds, (make_attribute("acc.gang_arg_type", value=keyword.title()) for keyword in keywords))


@directive("acc", "OperandWithKeywordOnly")
def optional_operand(op: OpParser, operand: str, _type: str, bare: str) -> None:
    if op.accept("("):
        set_typed_operands(op, operand, [typed_use(op)])
        op.expect(")")
    else:
        op.attributes[bare] = UNIT


@directive("acc", "OperandsWithKeywordOnly")
def optional_operands(op: OpParser, operands: str, _types: str, bare: str) -> None:
    if op.accept("("):
        op.set_operands(operands, op.separated(op.use), op.colon_types())
        op.expect(")")
    else:
        op.attributes[bare] = UNIT


@directive("acc", "CombinedConstructsLoop")
def combined_construct(op: OpParser, name: str) -> None:
    if op.release < 21 and not op.at("kernels", "parallel", "serial"):
        if op.accept("combined"):  # The format had no brackets of its own then.
            op.delimited("(", lambda: combined_construct(op, name))
        return
    construct = op.optional_keyword("kernels", "parallel", "serial") or op.fail("expected compute construct name")
    op.attributes[name] = make_attribute("acc.combined_constructs", value=f"{construct}_loop")


@directive("acc", "LoopControl")
def loop_control(op: OpParser, region: str, *bounds_and_types: str) -> None:
    """`control(%i : index) = (%lower : index) to (%upper : index) step (%step : index) {body}`"""
    variables: list[Argument] = []
    if op.accept("control"):
        op.expect("(")
        variables = op.separated(lambda: op.argument(has_type=True)) if op.at_value() else []
        op.expect(")")
        for separator, name in zip(("=", "to", "step"), bounds_and_types[::2]):
            op.expect(separator)
            op.expect("(")
            op.operands(name, count=len(variables))
            op.set_types(name, op.colon_types())
            op.expect(")")
    op.region(variables, region)


@directive("acc", "BindName")
def bound_names(op: OpParser, symbols: str, strings: str, symbol_devices: str, string_devices: str) -> None:
    entries = op.separated(lambda: (op.attribute(), _device_type(op)))
    for kind, names, devices in ((SymbolRefAttr, symbols, symbol_devices), (StringAttr, strings, string_devices)):
        _set_array(op, names, (name for name, _ in entries if isinstance(name, kind)))
        _set_array(op, devices, (device for name, device in entries if isinstance(name, kind)))


@directive("acc", "RoutineGangClause")
def routine_gang_clause(op: OpParser, bare_devices: str, dimensions: str, devices: str) -> None:
    def dimension() -> tuple[Attribute, Attribute]:
        op.expect("dim")
        op.expect(":")
        return op.attribute(), _device_type(op)

    if _is_bare(op, bare_devices):
        return
    if bare := _bare_devices(op):
        op.expect(",")
    entries = op.separated(dimension)
    op.expect(")")
    _set_array(op, bare_devices, bare)
    _set_array(op, dimensions, (number for number, _ in entries))
    _set_array(op, devices, (device for _, device in entries))


@directive("acc", "DeviceTypeArrayAttr")
def device_list(op: OpParser, name: str) -> None:
    if _is_bare(op, name):
        return
    if devices := _bare_devices(op):
        op.expect(")")
    _set_array(op, name, devices)
