"""Lists that mix constants and values, as in `[%i, 4]`, and the offsets, sizes and strides made of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...api import DYNAMIC, I1, I64, DenseArrayAttr, Op, OpParser, Problems, Type, Use, directive


class IndexList(NamedTuple):
    uses: list[Use]
    constants: tuple[int, ...]
    """With `DYNAMIC` in the place of each value."""
    scalable: tuple[bool, ...]
    types: list[Type]


def parse_index_list(op: OpParser, opener: str = "[", has_types: bool = False) -> IndexList:
    uses: list[Use] = []
    types: list[Type] = []

    def entry() -> tuple[int, bool]:
        is_scalable = op.accept("[")
        if op.at_value():
            uses.append(op.use())
            if has_types:
                types.append(op.colon_type())
            constant = DYNAMIC
        else:
            constant = op.integer()
        if is_scalable:
            op.expect("]")
        return constant, is_scalable

    entries = op.delimited(opener, entry, " in dynamic index list")
    return IndexList(uses, tuple(constant for constant, _ in entries), tuple(flag for _, flag in entries), types)


@directive("builtin", "DynamicIndexList")
def dynamic_index_list(op: OpParser, values: str, constants: str, *options: str) -> None:
    """The options name the scalable flags, the values' types, or the brackets."""
    opener = "(" if any(option.endswith("Paren") for option in options) else "["
    parsed = parse_index_list(op, opener, has_types=values in options)
    op.set_operands(values, parsed.uses, parsed.types if values in options else None)
    op.attributes[constants] = DenseArrayAttr(I64, parsed.constants)
    for option in options:
        if option in op.definition.attributes:
            op.attributes[option] = DenseArrayAttr(I1, tuple(map(int, parsed.scalable)))


def verify_index_list(op: Op, noun: str, wanted: int, constants: Sequence[int], value_count: int) -> Problems:
    if len(constants) != wanted:
        yield op.plain_error(f"expected {wanted} {noun} values, got {len(constants)}")
    if constants.count(DYNAMIC) != value_count:
        yield op.plain_error(f"expected {constants.count(DYNAMIC)} dynamic {noun} values")


class Slice(NamedTuple):
    offsets: tuple[int, ...]
    sizes: tuple[int, ...]
    strides: tuple[int, ...]


def slice_of(op: Op) -> Slice:
    return Slice(*(op.integers(f"static_{name}") for name in Slice._fields))


def verify_slice(op: Op, rank: int, offset_count: int | None = None) -> Problems:
    """The op's offsets, sizes and strides, for a value of this rank."""
    offsets, sizes, strides = lists = slice_of(op)
    for name, constants in zip(Slice._fields, lists):
        if (found := len(op.types(name))) != constants.count(DYNAMIC):
            message = f"expected the number of '{name}' to match the number of dynamic entries in 'static_{name}'"
            yield op.plain_error(f"{message} ({found} vs {constants.count(DYNAMIC)})")
    well_formed = "so the rank of the result type is well-formed."
    has_one_offset = len(offsets) == 1 and (offset_count or rank) == 1
    if len(offsets) != len(sizes) and not has_one_offset:
        message = f"expected mixed offsets rank to match mixed sizes rank ({len(offsets)} vs {len(sizes)})"
        yield op.plain_error(f"{message} {well_formed}")
    if len(sizes) != len(strides):
        message = f"expected mixed sizes rank to match mixed strides rank ({len(sizes)} vs {len(strides)})"
        yield op.plain_error(f"{message} {well_formed}")
    for name, constants, wanted in zip(Slice._fields, lists, (offset_count or rank, rank, rank)):
        yield from verify_index_list(op, name[:-1], wanted, constants, len(op.types(name)))
    for name, constants in (("offsets", offsets), ("sizes", sizes)):
        for constant in constants:
            if constant < 0 and constant != DYNAMIC:
                yield op.plain_error(f"expected {name} to be non-negative, but got {constant}")


def verify_in_bounds(op: Op, shape: Sequence[int]) -> Problems:
    for position, (extent, offset, size, stride) in enumerate(zip(shape, *slice_of(op))):
        if DYNAMIC in (extent, offset):
            continue
        if op.release >= 21 and offset >= extent:
            yield op.plain_error(f"offset {position} is out-of-bounds: {offset} >= {extent}")
        last = offset + (size - 1) * stride
        if op.release >= 21 and DYNAMIC not in (size, stride) and last >= extent:
            yield op.plain_error(f"slice along dimension {position} runs out-of-bounds: {last} >= {extent}")


def dropped_dimensions(full: Sequence[int], reduced: Sequence[int]) -> set[int] | None:
    """Which unit extents to leave out of one shape to get the other, if that can be done."""
    dropped, kept = set(), 0
    for position, extent in enumerate(full):
        if kept < len(reduced) and extent == reduced[kept]:
            kept += 1
        elif extent == 1:
            dropped.add(position)
        else:
            return None
    return dropped if kept == len(reduced) else None
