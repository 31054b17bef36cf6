"""How the types of each op depend on one another. An op whose types HighIL.td gives in full has no rule."""

from mlir_ls.api import DenseArrayAttr, DialectType, IntegerAttr, Mismatch, Signature, Type, is_named, signature

from .types import dynseq, integer, reals, seq, tuple_of


def extents(tensor: DialectType, rank: int, which: str) -> tuple[int, ...]:
    shape: tuple[int, ...] = tensor["shape"]
    if len(shape) != rank:
        raise Mismatch(f"{which} must be a {'vector' if rank == 1 else 'matrix'}, but got '{tensor}'")
    return shape


# Arithmetic


@signature("highil.add", "highil.sub", "highil.mul", "highil.div", "highil.concat")
def binary(lhs: Type) -> Signature:
    return Signature([lhs, lhs], [lhs])


@signature("highil.neg", "highil.abs", "highil.normalize")
def unary(operand: Type) -> Signature:
    return Signature(results=[operand])


@signature("highil.lt", "highil.lte", "highil.eq", "highil.neq", "highil.gt", "highil.gte")
def comparison(lhs: Type) -> Signature:
    return Signature(operands=[lhs, lhs])


@signature("highil.power")
def power() -> Signature:
    return Signature([reals(), integer()], [reals()])


@signature("highil.max", "highil.min")
def extremum() -> Signature:
    return Signature([reals(), reals()], [reals()])


@signature("highil.clamp")
def clamp(low: Type) -> Signature:
    return Signature([low, low, low], [low])


@signature("highil.lerp")
def lerp(start: Type) -> Signature:
    return Signature([start, start, reals()], [start])


@signature("highil.scale")
def scale(value: Type) -> Signature:
    return Signature([reals(), value], [value])


# Tensors


@signature("highil.dot")
def dot(lhs: Type) -> Signature:
    return Signature([lhs, lhs], [reals()])


@signature("highil.norm", "highil.trace", "highil.int_to_real")
def gives_real() -> Signature:
    return Signature(results=[reals()])


@signature("highil.mul_vec_mat")
def mul_vec_mat(matrix: DialectType) -> Signature:
    rows, columns = extents(matrix, 2, "operand #1 ('matrix')")
    return Signature(operands=[reals(rows), matrix], results=[reals(columns)])


@signature("highil.mul_mat_vec")
def mul_mat_vec(matrix: DialectType) -> Signature:
    rows, columns = extents(matrix, 2, "operand #0 ('matrix')")
    return Signature(operands=[matrix, reals(columns)], results=[reals(rows)])


@signature("highil.mul_mat_mat")
def mul_mat_mat(lhs: DialectType, rhs: DialectType) -> Signature:
    rows, inner = extents(lhs, 2, "operand #0 ('lhs')")
    _, columns = extents(rhs, 2, "operand #1 ('rhs')")
    return Signature([lhs, reals(inner, columns)], [reals(rows, columns)])


@signature("highil.cross")
def cross() -> Signature:
    return Signature([reals(3), reals(3)], [reals(3)])


@signature("highil.outer")
def outer(lhs: DialectType, rhs: DialectType) -> Signature:
    return Signature(results=[reals(*extents(lhs, 1, "operand #0 ('lhs')"), *extents(rhs, 1, "operand #1 ('rhs')"))])


@signature("highil.principle_evec")
def principle_evec(matrix: DialectType) -> Signature:
    size, _ = extents(matrix, 2, "operand #0 ('matrix')")
    return Signature([reals(size, size)], [reals(size)])


def eigen(size: int) -> Signature:
    return Signature([reals(size, size)], [tuple_of(seq(reals(), size), seq(reals(size), size))])


@signature("highil.eigen2x2")
def eigen2x2() -> Signature:
    return eigen(2)


@signature("highil.eigen3x3")
def eigen3x3() -> Signature:
    return eigen(3)


@signature("highil.identity")
def identity(result: DialectType) -> Signature:
    size, _ = extents(result, 2, "result #0 ('result')")
    return Signature(results=[reals(size, size)])


@signature("highil.slice")
def slice_of(tensor: DialectType, mask: DenseArrayAttr) -> Signature:
    shape, flags = tensor["shape"], mask.elements
    if len(flags) != len(shape):
        raise Mismatch(f"the mask must have an entry for each of the {len(shape)} axes, but has {len(flags)}")
    kept = [extent for extent, is_masked in zip(shape, flags) if not is_masked]
    return Signature([tensor, *[integer()] * (len(shape) - len(kept))], [reals(*kept)])


@signature("highil.tensor_sub")
def tensor_sub(tensor: DialectType) -> Signature:
    return Signature([tensor, *[integer()] * len(tensor["shape"])], [reals()])


# Tuples and sequences


@signature("highil.select")
def select(tuple: DialectType, index: IntegerAttr) -> Signature:
    elements = tuple["elements"]
    if not 1 <= index.value <= len(elements):
        raise Mismatch(f"index {index.value} is not in '{tuple}', whose elements are counted from 1")
    return Signature(results=[elements[index.value - 1]])


@signature("highil.seq_sub")
def seq_sub(sequence: DialectType) -> Signature:
    return Signature(results=[sequence["element"]])


@signature("highil.mk_dynamic")
def mk_dynamic(sequence: DialectType) -> Signature:
    return Signature(results=[dynseq(sequence["element"])])


@signature("highil.prepend")
def prepend(sequence: DialectType) -> Signature:
    return Signature([sequence["element"], sequence], [sequence])


@signature("highil.append")
def append(sequence: DialectType) -> Signature:
    return Signature([sequence, sequence["element"]], [sequence])


@signature("highil.cons")
def cons(elements: list[DialectType], result: DialectType) -> Signature:
    """Tensors may make either a tensor or a sequence, so the result says which is meant."""
    count, is_stacked = len(elements), is_named(result, "highil.tensor")
    if not elements:
        if is_stacked:
            raise Mismatch("needs at least one operand to make a tensor")
        return Signature(results=[seq(result["element"], 0)])
    first = elements[0]
    whole = reals(count, *first["shape"]) if is_stacked and is_named(first, "highil.tensor") else seq(first, count)
    return Signature([first] * count, [whole])


# Conversions, fields, input and output


@signature("highil.trunc_to_int", "highil.round_to_int", "highil.ceil_to_int", "highil.floor_to_int")
def rounding() -> Signature:
    return Signature(operands=[reals()])


@signature("highil.inside")
def inside(position: DialectType) -> Signature:
    extents(position, 1, "operand #0 ('position')")
    return Signature()


@signature("highil.scale_field")
def scale_field() -> Signature:
    return Signature(operands=[reals(), None])


@signature("highil.input_with_default")
def input_with_default(fallback: Type) -> Signature:
    return Signature(results=[fallback])


@signature("highil.print")
def print_values() -> Signature:
    return Signature(results=[tuple_of()])
