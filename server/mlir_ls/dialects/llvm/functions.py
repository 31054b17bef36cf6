"""Functions, and returns from them."""

from __future__ import annotations

from contextlib import suppress

from ...api import (
    I32,
    IntegerAttr,
    Op,
    OpParser,
    Problems,
    Span,
    Type,
    TypeAttr,
    Undecided,
    invariant,
    make_attribute,
    syntax,
)
from ..shared.functions import ParsedSignature, parse_signature, verify_function
from .attributes import parse_keywords
from .globals import linkage, names_a_comdat, parse_comdat
from .types import function_type, is_compatible, signature_of

_USAGE = (
    "linkage? visibility? unnamed_addr? convention? @name(%argument: type, …) (-> type)? (vscale_range(min, max))? "
    "(comdat(@selector))? (attributes {…})? {body}?"
)


@syntax("llvm.func", usage=_USAGE)
def parse_function(op: OpParser) -> None:
    parse_keywords(op, "linkage", "visibility_", "unnamed_addr", "CConv")
    op.define_symbol()
    start, signature = op.span, parse_signature(op, allow_variadic=True)
    op.attributes["function_type"] = TypeAttr(_type_of(op, signature, op.since(start)))
    if op.accept("vscale_range"):
        op.expect("(")
        least = IntegerAttr(op.integer(), I32)
        op.expect(",")
        most = IntegerAttr(op.integer(), I32)
        op.expect(")")
        op.attributes["vscale_range"] = make_attribute("llvm.vscale_range", minRange=least, maxRange=most)
    parse_comdat(op)
    op.optional_attributes_with_keyword()
    signature.set_attributes(op)
    op.optional_region(signature.arguments)


def _type_of(op: OpParser, signature: ParsedSignature, span: Span) -> Type:
    inputs, results = signature.type.inputs, signature.results
    if len(results) > 1:
        op.fail("failed to construct function type: expected zero or one function result", span)
    for noun, types in ("arguments", inputs), ("results", results):
        for type in types:
            with suppress(Undecided):
                if not is_compatible(type):
                    culprit = f"'{type}'" if noun == "results" else f", but got '{type}'"
                    op.fail(f"failed to construct function type: expected LLVM type for function {noun}{culprit}", span)
    return function_type(inputs, results[0] if results else None, signature.is_variadic)


@invariant("llvm.func")
def matches_its_type(op: Op) -> Problems:
    signature = signature_of(op.type_attribute("function_type", Type))
    yield from verify_function(op, signature.inputs, signature.results)


@invariant("llvm.func")
def has_a_valid_linkage(op: Op) -> Problems:
    if linkage(op) == "common":
        yield op.error("functions cannot have 'common' linkage")
    yield from names_a_comdat(op)
    if op.region().is_empty and linkage(op) not in ("external", "extern_weak"):
        yield op.error("external functions must have 'external' or 'extern_weak' linkage")


@invariant("llvm.func")
def has_consistent_inlining(op: Op) -> Problems:
    if op.region().is_empty:
        return
    if op.has("no_inline") and op.has("always_inline"):
        yield op.plain_error("no_inline and always_inline attributes are incompatible")
    if op.has("optimize_none") and not op.has("no_inline"):
        yield op.error("with optimize_none must also be no_inline")


@invariant("llvm.func")
def has_one_exception_type(op: Op) -> Problems:
    # Only a function with a personality may have landing pads, so the others are spared the walk.
    first: Type | None = None
    for inner in op.walk() if op.has("personality") else ():
        if inner.is_a("llvm.landingpad", "llvm.resume"):
            noun, type = ("input", inner.type("value")) if inner.is_a("llvm.resume") else ("result", inner.type("res"))
            first = first or type
            if type != first:
                message = f"'{inner.name}' should have a consistent {noun} type inside a function"
                yield op.plain_error(message, note=(inner, "this one differs"))


@invariant("llvm.func", late=True)
def takes_llvm_types(op: Op) -> Problems:
    for number, type in enumerate(op.region().argument_types):
        if not is_compatible(type):
            yield op.error(f"entry block argument #{number} is not of LLVM type")


@invariant("llvm.return")
def matches_the_function(op: Op) -> Problems:
    function = op.enclosing("llvm.func")
    if function is None:
        return
    results, note = signature_of(function.type_attribute("function_type", Type)).results, (function, "the function")
    if len(op.operands) != len(results):
        yield op.error("expected 1 operand" if results else "expected no operands", note=note)
    elif results and op.operand_types[0] != results[0]:
        yield op.error("mismatching result types", op.operands[0], note)
