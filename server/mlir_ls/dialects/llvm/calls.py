"""Calls of functions, intrinsics and inline assembly."""

from __future__ import annotations

from ...api import (
    ArrayAttr,
    Attribute,
    Op,
    OpParser,
    Problems,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Use,
    Value,
    directive,
    invariant,
    make_type,
    syntax,
)
from ..shared.branches import verify_successors
from ..shared.functions import parse_results, set_dictionaries
from ..shared.ops import optional_elements_of
from ..shared.parsing import enclosed
from .attributes import parse_keywords
from .types import is_llvm, is_pointer, is_variadic, signature_of

_CALLEE = "(@callee | %pointer)(%arguments)"
_ENDING = '["tag"(%operands : types), …]? {attributes}? : (!llvm.ptr,)? (types) -> type'
_CALLEE_TYPES = {"llvm.func": "function_type", "llvm.mlir.ifunc": "i_func_type"}


@syntax("llvm.call", usage=f"convention? tail-kind? {_CALLEE} (vararg(type))? {_ENDING}")
def parse_call(op: OpParser) -> None:
    parse_keywords(op, "CConv", "TailCallKind")
    is_direct = _parse_callee(op)
    _parse_variadic_type(op)
    _parse_ending(op, "callee_operands", is_direct)


@syntax("llvm.invoke", usage=f"convention? {_CALLEE} to ^normal unwind ^landing (vararg(type))? {_ENDING}")
def parse_invoke(op: OpParser) -> None:
    parse_keywords(op, "CConv")
    is_direct = _parse_callee(op)
    op.expect("to")
    op.set_operands("normalDestOperands", *op.successor_with_operands())
    op.expect("unwind")
    op.set_operands("unwindDestOperands", *op.successor_with_operands())
    _parse_variadic_type(op)
    _parse_ending(op, "callee_operands", is_direct)


@syntax("llvm.call_intrinsic", usage='"llvm.name"(%arguments) ["tag"(…), …]? {attributes}? : (types) -> type')
def parse_call_intrinsic(op: OpParser) -> None:
    op.attributes["intrin"] = op.attribute_of(StringAttr)
    op.operands("args", "(")
    _parse_ending(op, "args", is_direct=True)


def _parse_callee(op: OpParser) -> bool:
    """`@f(%a, %b)` or `%f(%a, %b)`. Say whether it is the first."""
    pointer = op.optional_use()
    if pointer is None:
        op.attributes["callee"] = op.attribute_of(SymbolRefAttr)
    op.set_operands("callee_operands", ([pointer] if pointer else []) + op.uses("("))
    return pointer is None


def _parse_variadic_type(op: OpParser) -> None:
    if op.accept("vararg"):
        op.attributes["var_callee_type"] = enclosed(op, "(", lambda: op.attribute_of(TypeAttr))


def _parse_ending(op: OpParser, operands: str, is_direct: bool) -> None:
    operand_bundles(op, "op_bundle_operands", "op_bundle_operands", "op_bundle_tags")
    op.optional_attributes()
    op.expect(":")
    start, pointer = op.span, [] if is_direct else [op.type()]
    if pointer and not op.accept(","):
        op.fail("expected indirect call to have 2 trailing types", op.since(start))
    malformed = "expected direct call to have 1 trailing types" if is_direct else "expected trailing function type"
    op.expect("(")
    arguments = [] if op.at(")") else op.separated(lambda: (op.type(), op.optional_dictionary()))
    op.expect(")")
    if not op.accept("->"):
        op.fail(malformed, op.since(start))
    results, result_attributes = parse_results(op)
    if len(results) > 1:
        op.fail("expected function with 0 or 1 result", op.since(start))
    if results and not results[0].vague and is_llvm(results[0], "void"):
        op.fail("expected a non-void result type", op.since(start))
    op.set_types(operands, pointer + [type for type, _ in arguments])
    op.results(results)
    set_dictionaries(op, "arg_attrs", [attributes for _, attributes in arguments])
    set_dictionaries(op, "res_attrs", result_attributes)


@directive("llvm", "OpBundles")
def operand_bundles(op: OpParser, operands: str, _: str, tags: str) -> None:
    """`["align"(%p, %n : !llvm.ptr, i32), "cold"()]`, or nothing."""
    names: list[StringAttr] = []
    lists: list[list[Use]] = []
    all_types: list[Type] = []

    def bundle() -> None:
        start = op.span
        names.append(StringAttr(op.string()))
        op.expect("(")
        uses, types = ([], []) if op.at(")") else (op.uses(), op.colon_types())
        op.expect(")")
        if len(uses) != len(types) and op.definition.format is None:
            message = f"expected {len(uses)} types for operand bundle operands for operand bundle #{len(lists)}"
            op.fail(f"{message}, but actually got {len(types)}", op.since(start))
        lists.append(uses)
        all_types.extend(types)

    op.optional_delimited("[", bundle)
    op.set_operand_lists(operands, lists, all_types)
    if names:
        op.attributes[tags] = ArrayAttr(tuple(names))


@invariant("llvm.call_intrinsic")
def names_an_intrinsic(op: Op) -> Problems:
    if not op.string("intrin").startswith("llvm."):
        yield op.error("intrinsic name must start with 'llvm.'")


@invariant("llvm.invoke")
def unwinds_to_a_landing_pad(op: Op) -> Problems:
    yield from verify_successors(op, op.values("normalDestOperands"), op.values("unwindDestOperands"))
    yield from matches_its_variadic_type(op)
    first = next(iter(op.successors[1].ops), None)
    if first is None:
        yield op.plain_error("must have at least one operation in unwind destination")
    elif not first.is_a("llvm.landingpad"):
        yield op.plain_error("first operation in unwind destination should be a llvm.landingpad operation")


@invariant("llvm.call", "llvm.invoke", "llvm.call_intrinsic", "llvm.intr.assume")
def has_a_tag_for_each_bundle(op: Op) -> Problems:
    tags = optional_elements_of(op, "op_bundle_tags", Attribute)
    count = len(op.integers("op_bundle_sizes"))
    if not all(isinstance(tag, StringAttr) for tag in tags):
        yield op.plain_error("operand bundle tag must be a StringAttr")
    if len(tags) != count:
        yield op.plain_error(f"expected {count} operand bundle tags, but actually got {len(tags)}")


def _arguments(op: Op) -> list[Value]:
    return op.values("callee_operands")[0 if op.has("callee") else 1 :]


@invariant("llvm.call", late=True)
def matches_its_variadic_type(op: Op) -> Problems:
    if not op.has("var_callee_type"):
        return
    type, arguments = op.type_attribute("var_callee_type", Type), _arguments(op)
    signature = signature_of(type)
    if not is_variadic(type):
        yield op.error("expected var_callee_type to be a variadic function type")
    if len(signature.inputs) > len(arguments):
        yield op.error(f"expected var_callee_type to have at most {len(arguments)} parameters")
    for wanted, argument in zip(signature.inputs, arguments):
        if wanted != argument.type:
            yield op.error(f"var_callee_type parameter type mismatch: '{wanted}' != '{argument.type}'", argument)
    if signature.results and not op.result_types:
        yield op.error("expected var_callee_type to return void")
    returned = signature.results[0] if signature.results else make_type("llvm.void")
    if op.result_types and op.result_types[0] != returned:
        yield op.error(f"var_callee_type return type mismatch: '{returned}' != '{op.result_types[0]}'")


@invariant("llvm.call", late=True)
def has_a_callee(op: Op) -> Problems:
    if not op.has("callee"):
        if not op.operands:
            yield op.error("must have either a `callee` attribute or at least an operand")
        elif not is_pointer(op.operand_types[0]):
            yield op.error(f"indirect call expects a pointer as callee: '{op.operand_types[0]}'", op.operands[0])
        return
    symbol = op.attribute("callee", SymbolRefAttr)
    callee = op.lookup(symbol)
    if callee is None:
        yield op.symbol_error(f"'{symbol.root}' does not reference a symbol in the current scope", symbol)
    elif callee.name in _CALLEE_TYPES:
        yield from _matches_the_callee(op, callee, callee.type_attribute(_CALLEE_TYPES[callee.name], Type))
    else:
        yield op.error(f"'{symbol.root}' does not reference a valid LLVM function or IFunc")


def _matches_the_callee(op: Op, callee: Op, type: Type) -> Problems:
    note = callee, "the callee"
    if not is_llvm(type, "func"):
        yield op.error(f"callee does not have a functional type: '{type}'", note=note)
    signature, arguments = signature_of(type), _arguments(op)
    miscount, count = f"incorrect number of operands ({len(arguments)})", len(signature.inputs)
    if is_variadic(type) and not op.has("var_callee_type"):
        yield op.error("missing var_callee_type attribute for vararg call", note=note)
    if not is_variadic(type) and count != len(arguments):
        yield op.error(f"{miscount} for callee (expecting: {count})", note=note)
    if count > len(arguments):
        yield op.error(f"{miscount} for varargs callee (expecting at least: {count})", note=note)
    for position, (argument, wanted) in enumerate(zip(arguments, signature.inputs)):
        if argument.type != wanted:
            message = f"operand type mismatch for operand {position}: '{argument.type}' != '{wanted}'"
            yield op.error(message, argument, note)
    if signature.results and not op.result_types:
        yield op.error("expected function call to produce a value", note=note)
    if op.result_types and not signature.results:
        yield op.error("calling function with void result must not produce values", note=note)
    for found, wanted in zip(op.result_types, signature.results):
        if found != wanted:
            yield op.error(f"result type mismatch: '{found}' != '{wanted}'", note=note)


@invariant("llvm.inline_asm")
def is_not_a_forced_tail_call(op: Op) -> Problems:
    if op.has("tail_call_kind") and op.enum("tail_call_kind") == "musttail":
        yield op.error("tail call kind 'musttail' is not supported by this operation")
