"""Exchanges between the threads of a warp, and the registers of a thread."""

from __future__ import annotations

from ...api import F32, I1, I32, DialectAttr, Op, Problems, Type, invariant
from .common import is_given, members_of

_RANGED_REGISTERS = [
    *("gridid", "laneid", "nsmid", "nwarpid", "smid", "warpid", "warpsize", "cluster.ctarank", "cluster.nctarank"),
    *(
        f"{register}.{axis}"
        for register in ("tid", "ntid", "ctaid", "nctaid", "clusterid", "nclusterid", "cluster.ctaid", "cluster.nctaid")
        for axis in "xyz"
    ),
]
_WIDEST_PRINTED = 10_000
"""Python refuses to print a number with many more bits."""


@invariant("nvvm.shfl.sync")
def gives_the_value_and_maybe_a_flag(op: Op) -> Problems:
    value, result = op.type("val"), op.type("res")
    members, has_flag = members_of(result), op.has("return_value_and_is_valid")
    if members is None:
        if has_flag:
            yield op.error("expected return type to be a two-element struct")
        yield from _verify_type(op, "return type", result, value)
    elif not has_flag:
        if op.release >= 22:
            yield op.error(
                '"return_value_and_is_valid" attribute must be specified when the return type is a struct type'
            )
    elif len(members) != 2:
        yield op.error("expected return type to be a two-element struct")
    else:
        yield from _verify_type(op, "first element in the returned struct", members[0], value)
        yield from _verify_type(op, "second element in the returned struct", members[1], I1)


def _verify_type(op: Op, noun: str, found: Type, wanted: Type) -> Problems:
    if op.release >= 22 and found != wanted:
        yield op.error(f"expected {noun} to be of type '{wanted}' but got '{found}' instead")


@invariant("nvvm.match.sync")
def gives_a_mask_and_maybe_a_flag(op: Op) -> Problems:
    if op.enum("kind") == "all" and members_of(op.type("res")) != (I32, I1):
        message = "returns a two element struct with first element as i32 and second element as i1"
        yield op.error(f"match.sync 'all' {message}")
    if op.enum("kind") == "any" and op.type("res") != I32:
        yield op.error("match.sync 'any' returns an i32")


@invariant("nvvm.vote.sync")
def gives_a_mask_or_a_flag(op: Op) -> Problems:
    if op.enum("kind") == "ballot" and op.type("res") != I32:
        yield op.error("vote.sync 'ballot' returns an i32")
    if op.enum("kind") != "ballot" and op.type("res") != I1:
        yield op.error("vote.sync 'any', 'all' and 'uni' returns an i1")


@invariant("nvvm.redux.sync")
def kind_suits_the_type(op: Op) -> Problems:
    kind, type = op.enum("kind"), op.type("res")
    for option in ("abs", "nan"):
        if op.flag(option) and type != F32:
            yield op.error(f"{option} attribute is supported only for f32 type")
    wanted = F32 if kind in ("fmin", "fmax") else I32
    if type != wanted:
        yield op.error(f"'{kind}' redux kind unsupported with '{type}' type. Only supported type is '{wanted}'.")


@invariant("nvvm.clusterlaunchcontrol.query.cancel")
def gives_a_flag_or_an_id(op: Op) -> Problems:
    if op.enum("query_type") == "is_canceled":
        if op.type("res") != I1:
            yield op.error("is_canceled query type returns an i1")
    elif op.type("res") != I32:
        yield op.error("get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return an i32")


@invariant("nvvm.prmt")
def has_the_words_that_the_mode_reads(op: Op) -> Problems:
    mode = op.enum("mode")
    needs_high = mode in ("default", "f4e", "b4e")
    if needs_high != is_given(op, "hi"):
        yield op.plain_error(f"mode '{mode}' {'requires' if needs_high else 'does not accept'} 'hi' operand.")


@invariant("nvvm.setmaxregister")
def asks_for_a_possible_count(op: Op) -> Problems:
    count = op.integer("regCount")
    if count % 8:
        yield op.error("new register size must be multiple of 8")
    if not 24 <= count <= 256:
        yield op.error("new register size must be in between 24 to 256")


@invariant("nvvm.pmevent")
def has_an_id_or_a_mask(op: Op) -> Problems:
    if not op.has("eventId") and not op.has("maskedEventId"):
        yield op.error("either `id` or `mask` must be set")
    if op.has("eventId") and op.has("maskedEventId"):
        yield op.error("`id` and `mask` cannot be set at the same time")
    if op.has("eventId") and not 0 <= op.integer("eventId") <= 15:
        yield op.error("`id` must be between 0 and 15")


@invariant(*(f"nvvm.read.ptx.sreg.{register}" for register in _RANGED_REGISTERS))
def range_is_not_a_point(op: Op) -> Problems:
    if bounds := op.optional_attribute("range", DialectAttr):
        highest = 2 ** bounds["width"] - 1
        if bounds["lower"] == bounds["upper"] and bounds["lower"] & highest not in (0, highest):
            shown = highest if bounds["width"] <= _WIDEST_PRINTED else f"2^{bounds['width']} - 1"
            message = f"Lower == Upper, but they aren't min (0) or max ({shown}) value!"
            yield op.error(f"invalid range attribute: {message} This is an invalid constant range.")
