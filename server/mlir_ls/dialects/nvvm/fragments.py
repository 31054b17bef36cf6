"""Matrices whose fragments are spread over the registers of a warp: `wmma`, `ldmatrix` and `stmatrix`."""

from __future__ import annotations

from ...api import F32, F64, I32, Op, Problems, Type, invariant, joined
from ..llvm.types import struct_type
from .common import F16_PAIR, Space, shape_of, space_of

Shape = tuple[int, ...]

_SMALL_PRODUCTS = (("f16", "f16"), ("f16", "f32"), ("s8", "s32"), ("u8", "s32"))
_PRODUCTS: dict[Shape, tuple[tuple[str, str], ...]] = {
    (16, 16, 16): _SMALL_PRODUCTS,
    (32, 8, 16): _SMALL_PRODUCTS,
    (8, 32, 16): _SMALL_PRODUCTS,
    (16, 16, 8): (("tf32", "f32"),),
    (8, 8, 4): (("f64", "f64"),),
}
"""For each m, n and k, the elements that can be multiplied, and those of their sums."""
_POINTER_SPACES = (Space.GENERIC, Space.GLOBAL, Space.SHARED)
_PACKED = ("b8x16.b4x16_p64", "b8x16.b6x16_p32")
_LOADS: dict[Shape, tuple[tuple[int, ...], str | None, tuple[str, ...]]] = {
    (8, 8): ((1, 2, 4), None, ("b16",)),
    (8, 16): ((1, 2, 4), "row", _PACKED),
    (16, 16): ((1, 2), "col", ("b8", *_PACKED)),
}
"""For each shape of `ldmatrix`, the counts, the layout and the elements that it can have."""


def _extents(op: Op) -> Shape:
    return op.integer("m"), op.integer("n"), op.integer("k")


def _registers(op: Op, element: str, fragment: str) -> list[Type]:
    """What each thread holds of fragment `a`, `b` or `c`."""
    is_sum = fragment == "c"
    match element:
        case "f16":
            return [F16_PAIR] * (4 if is_sum else 8)
        case "f32":
            return [F32] * 8
        case "f64":
            return [F64] * (2 if is_sum else 1)
        case "s8" | "u8":
            return [I32] * (op.integer("m" if fragment == "a" else "n") // 8)
    return [I32] * (4 if element == "tf32" else 8)


def _verify_fragment(op: Op, fragment: str) -> Problems:
    elements = [total if fragment == "c" else factor for factor, total in _PRODUCTS.get(_extents(op), ())]
    if op.enum("eltype") not in elements:
        yield op.error("invalid attribute combination")


def _verify_result(op: Op, registers: list[Type]) -> Problems:
    if op.type("res") != struct_type(registers):
        message = f"expected destination type is a structure of {len(registers)} elements"
        yield op.error(f"{message} of type '{registers[0]}'")


@invariant("nvvm.wmma.load")
def loads_a_fragment(op: Op) -> Problems:
    if space_of(op, "ptr") not in _POINTER_SPACES:
        yield op.error("expected source pointer in memory space 0, 1, 3")
    yield from _verify_fragment(op, op.enum("frag"))
    registers = _registers(op, op.enum("eltype"), op.enum("frag"))
    if registers != [F64]:
        yield from _verify_result(op, registers)
    elif op.type("res") != F64:
        yield op.error("expected destination type to be f64")


@invariant("nvvm.wmma.store")
def stores_a_sum(op: Op) -> Problems:
    if space_of(op, "ptr") not in _POINTER_SPACES:
        yield op.error("expected operands to be a source pointer in memory space 0, 1, 3")
    yield from _verify_fragment(op, "c")
    registers = _registers(op, op.enum("eltype"), "c")
    if len(op.types("args")) != len(registers):
        yield op.error(f"expected {len(registers)} data operands")
    if op.types("args") != registers:
        yield op.error(f"expected data operands of type '{registers[0]}'")


@invariant("nvvm.wmma.mma")
def multiplies_fragments(op: Op) -> Problems:
    factor, total = op.enum("eltypeA"), op.enum("eltypeB")
    if (factor, total) not in _PRODUCTS.get(_extents(op), ()):
        yield op.error("invalid attribute combination")
    sums = _registers(op, total, "c")
    registers = _registers(op, factor, "a") + _registers(op, factor, "b") + sums
    if len(op.operands) != len(registers):
        yield op.error(f"expected {len(registers)} arguments")
    for position, (operand, wanted) in enumerate(zip(op.operands, registers)):
        if operand.type != wanted:
            yield op.error(f"expected argument {position} to be of type '{wanted}'", operand)
    yield from _verify_result(op, sums)


def _one_of(choices: tuple[object, ...]) -> str:
    return f"{joined(choices[:-1])} or {choices[-1]}" if choices[1:] else str(choices[0])


@invariant("nvvm.ldmatrix")
def loads_matrices_of_a_possible_shape(op: Op) -> Problems:
    shape, count = shape_of(op), op.integer("num")
    if shape not in _LOADS:
        yield op.error("expected shape to be 8x8, 8x16 or 16x16")
    (counts, layout, elements), matrix = _LOADS[shape], f"{shape[0]}x{shape[1]} matrix"
    if count not in counts:
        yield op.error(f"expected num attribute to be {_one_of(counts)} for {matrix}")
    if layout not in (None, op.enum("layout")):
        yield op.error(f"expected layout to be {layout} for {matrix}")
    if op.enum("eltType") not in elements:
        yield op.error(f"expected element type to be {_one_of(elements)} for {matrix}")
    registers = count * 2 if shape == (16, 16) else count
    if registers == 1 and op.type("res") != I32:
        yield op.error("expected destination type is i32")
    if registers > 1 and op.type("res") != struct_type([I32] * registers):
        yield op.error(f"expected destination type is a structure of {registers} elements of type i32")


@invariant("nvvm.stmatrix")
def stores_matrices_of_a_possible_shape(op: Op) -> Problems:
    shape = shape_of(op)
    if len(op.types("sources")) not in (1, 2, 4):
        yield op.error("expected num attribute to be 1, 2 or 4")
    if shape not in ((8, 8), (16, 8)):
        yield op.error("expected shape to be 8x8 or 16x8")
    element = "b16" if shape == (8, 8) else "b8"
    if op.enum("eltType") != element:
        yield op.error(f"expected element type to be {element.upper()} for {shape[0]}x8 matrix")
    if shape == (16, 8) and op.enum("layout") != "col":
        yield op.error("expected layout to be col for 16x8 matrix")
