"""Which values may be the dimensions and the symbols of an affine op's map."""

from __future__ import annotations

from collections.abc import Sequence

from ...api import DYNAMIC, INDEX, Op, Problems, RankedType, Undecided, Value, all_hold, any_holds

_MOST_STEPS = 300
"""How far a chain of definitions is followed. In a broken text it may be a circle."""
_SIZE_OPERANDS = {"memref.alloc": "dynamicSizes", "memref.view": "sizes", "memref.subview": "sizes"}


def verify_map_operands(op: Op, operands: Sequence[Value], dim_count: int) -> Problems:
    rules = Rules(op)
    for position, operand in enumerate(operands):
        if not (rules.is_dim(operand) if position < dim_count else rules.is_symbol(operand)):
            role = "dimension id" if position < dim_count else "symbol"
            yield op.error(f"operand cannot be used as a {role}", operand, (operand.definition, "defined here"))


class Rules:
    """The rules as they hold at one op."""

    def __init__(self, op: Op) -> None:
        self._op = op
        self._steps = 0

    def is_dim(self, value: Value) -> bool:
        if value.type is not INDEX:
            return False
        return _is_counter(value) or any_holds(lambda test: test(value), (self.is_symbol, self._is_computed_dim))

    def is_symbol(self, value: Value) -> bool:
        self._step()
        return value.type is INDEX and any_holds(lambda test: test(value), (self._is_fixed, self._is_outside_loops))

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Undecided

    def _is_computed_dim(self, value: Value) -> bool:
        self._step()
        source = value.defining_op
        if source is None:
            return False
        if source.is_a("affine.apply", "affine.delinearize_index", "affine.linearize_index"):
            return all_hold(self.is_dim, source.operands)
        return source.has_trait("ShapedDimOpInterface") and _is_top_level(source.operands[0])

    def _is_outside_loops(self, value: Value) -> bool:
        """Whether it is defined at the top of the op's affine scope, or outside that scope."""
        home = value.parent
        if home.has_trait("AffineScope"):
            return True
        for ancestor in self._op.ancestors():
            if ancestor == home:
                return False
            if ancestor.has_trait("AffineScope"):
                return True
        return False

    def _is_fixed(self, value: Value) -> bool:
        """Whether its op gives the same result on every iteration of the loops around it."""
        source = value.defining_op
        if source is None:
            return False
        if source.has_trait("ConstantLike"):
            return True
        if source.has_trait("ShapedDimOpInterface"):
            return self._is_fixed_extent(source.operands[0], source.operands[1])
        if not source.has_trait("ConditionallySpeculatable") or source.has_trait("HasMemoryEffects"):
            return False
        if not all_hold(self.is_symbol, source.operands):
            return False
        if source.has_trait("AlwaysSpeculatableImplTrait") and source.has_trait("NoMemoryEffect"):
            return True
        raise Undecided

    def _is_fixed_extent(self, shaped: Value, dimension: Value) -> bool:
        if _is_top_level(shaped):
            return True
        source, position = shaped.defining_op, dimension.constant_integer
        while source and source.is_a("memref.cast") and isinstance(source.operand_types[0], RankedType):
            shaped = source.operands[0]
            source = shaped.defining_op
            self._step()
        if source is None or position is None or source.name not in _SIZE_OPERANDS:
            return False
        shape = shaped.type_as(RankedType).shape
        if not 0 <= position < len(shape):
            return False
        sizes = source.values(_SIZE_OPERANDS[source.name])
        index = shape[:position].count(DYNAMIC)
        return shape[position] != DYNAMIC or all_hold(self.is_symbol, sizes[index : index + 1])


def _is_top_level(value: Value) -> bool:
    return value.parent.has_trait("AffineScope")


def _is_counter(value: Value) -> bool:
    loop = value.argument_of
    return loop is not None and (loop.name == "affine.parallel" or (loop.name == "affine.for" and value.number == 0))
