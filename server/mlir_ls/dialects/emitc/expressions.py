"""Operators, constants and calls, and the op that groups them into one expression."""

from __future__ import annotations

from collections import Counter

from ...api import (
    INDEX,
    UNIT,
    Argument,
    ArrayAttr,
    Attribute,
    DialectAttr,
    DialectType,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Op,
    OpParser,
    Problems,
    StringAttr,
    Type,
    TypeAttr,
    Undecided,
    expect,
    invariant,
    is_named,
    syntax,
    type_of_attribute,
)
from ..shared.ops import optional_elements_of
from ..shared.parsing import require_a_type_each
from ..shared.types import parameter
from .types import content, is_array, is_integer_like, is_lvalue, is_opaque, is_pointer, is_pointer_wide, is_scalar


def _is_offset(type: Type) -> bool:
    return isinstance(type, IntegerType) or is_opaque(type)


@invariant("emitc.add")
def adds_only_an_offset_to_a_pointer(op: Op) -> Problems:
    left, right = op.operand_types
    if is_pointer(left) and is_pointer(right):
        yield op.error("requires that at most one operand is a pointer")
    if (is_pointer(left) and not _is_offset(right)) or (is_pointer(right) and not _is_offset(left)):
        yield op.error("requires that one operand is an integer or of opaque type if the other is a pointer")


@invariant("emitc.sub")
def subtracts_pointers_as_c_does(op: Op) -> Problems:
    (left, right), result = op.operand_types, op.result_types[0]
    if is_pointer(right) and not is_pointer(left):
        yield op.error("rhs can only be a pointer if lhs is a pointer", op.value("rhs"))
    if is_pointer(left) and not (is_pointer(right) or _is_offset(right)):
        message = "requires that rhs is an integer, pointer or of opaque type if lhs is a pointer"
        yield op.error(message, op.value("rhs"))
    if is_pointer(right) and not (_is_offset(result) or is_named(result, "emitc.ptrdiff_t")):
        message = "requires that the result is an integer, ptrdiff_t or of opaque type"
        yield op.error(f"{message} if lhs and rhs are pointers")


@invariant("emitc.apply")
def takes_an_address_or_follows_one(op: Op) -> Problems:
    operator, operand = op.string("applicableOperator"), op.value("operand")
    if operator not in ("&", "*"):
        yield op.error(f"applicable operator {'is illegal' if operator else 'must not be empty'}")
    if operator == "&" and not is_lvalue(operand.type):
        yield op.error("operand type must be an lvalue when applying `&`", operand)
    if operator == "&" and not is_pointer(op.type("result")):
        yield op.error("result type must be a pointer when applying `&`")
    if operator == "*" and not is_pointer(operand.type):
        yield op.error("operand type must be a pointer when applying `*`", operand)


def _is_row_of(array: Type, element: Type) -> bool:
    return len(parameter(array, "shape")) == 1 and content(array) == element


@invariant("emitc.cast")
def casts_a_scalar_or_decays_an_array(op: Op) -> Problems:
    source, target = op.type("source"), op.type("dest")
    decays = is_array(source) and is_pointer(target) and _is_row_of(source, content(target))
    if not decays and not (is_scalar(source) and is_scalar(target)):
        yield op.error(f"operand type '{source}' and result type '{target}' are cast incompatible")


@invariant("emitc.assign")
def assigns_to_a_variable_of_its_type(op: Op) -> Problems:
    variable, value = op.value("var"), op.value("value")
    if variable.defining_op is None:
        yield op.error("cannot assign to block argument", variable)
    if value.type != content(variable.type):
        message = f"requires value's type ('{value.type}') to match variable's type ('{content(variable.type)}')"
        yield op.error(message, value)


@invariant("emitc.subscript")
def indexes_down_to_an_element(op: Op) -> Problems:
    base, indices, result = op.type_as("value", DialectType), op.values("indices"), content(op.type("result"))
    if is_opaque(base):
        return
    rule = f"on {'array' if is_array(base) else 'pointer'} operand requires"
    if is_array(base) and len(indices) != len(base["shape"]):
        rank = len(base["shape"])
        yield op.error(f"{rule} number of indices ({len(indices)}) to match the rank of the array type ({rank})")
    if is_pointer(base) and len(indices) != 1:
        yield op.error(f"{rule} one index operand, but got {len(indices)}")
    for position, index in enumerate(indices):
        if not is_integer_like(index.type):
            which = f"index operand {position}" if is_array(base) else "index operand"
            yield op.error(f"{rule} {which} to be integer-like, but got '{index.type}'", index)
    if content(base) != result:
        noun = "element" if is_array(base) else "pointee"
        yield op.error(f"{rule} {noun} type ('{content(base)}') and result type ('{result}') to match")


@invariant("emitc.call_opaque")
def passes_what_can_be_spelt(op: Op) -> Problems:
    if not op.string("callee"):
        yield op.error("callee must not be empty")
    for argument in optional_elements_of(op, "args", Attribute):
        # An index stands for the operand in that position.
        if isinstance(argument, IntegerAttr) and argument.type is INDEX and not 0 <= argument.value < len(op.operands):
            yield op.error("index argument is out of range")
        if isinstance(argument, ArrayAttr):
            yield op.error("array argument has no type")
    for argument in optional_elements_of(op, "template_args", Attribute):
        if not (isinstance(argument, TypeAttr | IntegerAttr | FloatAttr) or is_opaque(argument)):
            yield op.error("template argument has invalid type")
    if any(map(is_array, op.result_types)):
        yield op.error("cannot return array type")


@invariant("emitc.constant", "emitc.variable")
def has_a_value_of_its_type(op: Op) -> Problems:
    value, result = op.attributes["value"], op.result_types[0]
    if is_opaque(value):
        if op.is_a("emitc.constant") and not expect(value, DialectAttr)["value"]:
            yield op.error("value must not be empty")
        return
    if isinstance(value, StringAttr):
        yield op.error("string attributes are not supported, use #emitc.opaque instead")
    found, wanted = expect(type_of_attribute(value), Type), content(result) if is_lvalue(result) else result
    if found != wanted and not (found is INDEX and is_pointer_wide(wanted)):
        message = f"requires attribute to either be an #emitc.opaque attribute or it's type ('{found}')"
        yield op.error(f"{message} to match the op's result type ('{wanted}')")


@invariant("emitc.literal")
def has_text(op: Op) -> Problems:
    if not op.string("value"):
        yield op.error("value must not be empty")


@syntax("emitc.expression", usage="%operand, … noinline? : (types) -> type {body}")
def parse_expression(op: OpParser) -> None:
    uses = op.operands("defs")
    if op.accept("noinline"):
        op.attributes["do_not_inline"] = UNIT
    op.expect(":")
    start, type = op.span, op.type()
    if not isinstance(type, FunctionType):
        op.fail("expected function type", op.since(start))
    require_a_type_each(op, uses, type.inputs, op.since(start))
    if len(type.results) != 1:
        op.fail("expected single return type", op.since(start))
    if any(use.number for use in uses):
        # The body would call an argument `%a#1`, which the index of names cannot hold.
        raise Undecided
    op.set_types("defs", type.inputs)
    op.results(type.results)
    # The body knows its arguments by the names of the operands.
    arguments = [Argument(use.slot, use.span, each) for use, each in zip(uses, type.inputs)]
    op.region(arguments, terminator="").may_shadow = True


def _has_side_effects(op: Op) -> bool:
    """An operator may be overloaded for any type that is not built into C."""
    if op.is_a("emitc.address_of", "emitc.call", "emitc.cast", "emitc.conditional"):
        return False
    if op.is_a("emitc.apply"):
        return op.string("applicableOperator") == "*"
    if op.is_a("emitc.call_opaque", "emitc.load"):
        return True
    return not all(is_scalar(type) and not is_opaque(type) for type in op.operand_types or op.result_types)


def _emitted_twice(root: Op) -> list[Op]:
    """The ops that the root reaches by more than one path."""
    visits: Counter[Op] = Counter()
    pending = [root]
    while pending:
        op = pending.pop()
        visits[op] += 1
        if visits[op] <= 2:
            pending += filter(None, (operand.defining_op for operand in op.operands))
    return [op for op, count in visits.items() if count > 1]


@invariant("emitc.expression")
def is_one_tree_of_operators(op: Op) -> Problems:
    ops, terminator = op.region().ops, op.region().terminator
    if terminator is None or not terminator.operands:
        yield op.error("must yield a value at termination")
        return
    root = terminator.operands[0].defining_op
    if root is None:
        yield op.error("yielded value has no defining op")
        return
    if root.parent != op:
        yield op.error("yielded value not defined within expression")
    if terminator.operand_types[0] != op.type("result"):
        yield op.error("requires yielded type to match return type", note=(terminator, "yielded here"))
    used = {operand.defining_op for each in ops for operand in each.operands}
    for each in ops[:-1]:
        note = each, "this op"
        if not each.has_trait("CExpressionInterface"):
            yield op.error("contains an unsupported operation", note=note)
        if len(each.results) != 1:
            yield op.error("requires exactly one result for each operation", note=note)
        if each not in used:
            yield op.error("contains an unused operation", note=note)
    for each in filter(_has_side_effects, _emitted_twice(root)):
        yield op.error("requires exactly one use for operations with side effects", note=(each, "this op"))
