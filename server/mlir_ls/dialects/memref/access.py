"""Reading and writing elements."""

from __future__ import annotations

from ...api import INDEX, FloatType, IntegerType, MemRefType, Op, OpParser, Problems, Type, Use, invariant, syntax
from ..shared.memory import parse_prefetch_hints

_WRONG_INDEX_COUNT = {
    "memref.load": "incorrect number of indices for load, expected {rank} but got {count}",
    "memref.store": "store index operand count not equal to memref rank",
    "memref.prefetch": "too few indices",
    "memref.atomic_rmw": "expects the number of subscripts to be equal to memref rank",
}


@invariant(*_WRONG_INDEX_COUNT)
def has_an_index_for_each_dimension(op: Op) -> Problems:
    rank, count = op.type_as("memref", MemRefType).rank, len(op.types("indices"))
    if rank != count:
        yield op.error(_WRONG_INDEX_COUNT[op.name].format(rank=rank, count=count))


@syntax("memref.prefetch", usage="%memref[%indices…], (read | write), locality<n>, (data | instr) : type(memref)")
def parse_prefetch(op: OpParser) -> None:
    op.operand("memref")
    op.operands("indices", "[")
    parse_prefetch_hints(op)


@invariant("memref.atomic_rmw")
def kind_suits_the_type(op: Op) -> Problems:
    kind, type = op.enum("kind"), op.type("value")
    if kind in ("addf", "maximumf", "minimumf", "mulf"):
        if not isinstance(type, FloatType):
            yield op.error(f"with kind '{kind}' expects a floating-point type")
    elif kind not in ("assign", "maxnumf", "minnumf") and not isinstance(type, IntegerType):
        yield op.error(f"with kind '{kind}' expects an integer type")


@syntax("memref.generic_atomic_rmw", usage="%memref[%indices…] : type(memref) {body}")
def parse_generic_atomic(op: OpParser) -> None:
    op.operand("memref")
    op.operands("indices", "[")
    op.set_types("memref", op.colon_type_of(MemRefType))
    op.region(terminator="")
    op.optional_attributes()


@invariant("memref.generic_atomic_rmw")
def body_is_a_pure_function_of_the_element(op: Op) -> Problems:
    arguments = op.region().argument_types
    if len(arguments) != 1:
        yield op.error("expected single number of entry block arguments")
    if arguments != op.result_types:
        yield op.error("expected block argument of the same type result type")
    for nested in op.walk():
        if nested.has_trait("HasMemoryEffects") or nested.has_trait("CallOpInterface"):
            message = "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects"
            yield nested.plain_error(message)


@invariant("memref.atomic_yield")
def yields_the_element_type(op: Op) -> Problems:
    if (parent := op.parent) and parent.result_types != op.operand_types:
        yield op.error(
            f"types mismatch between yield op: '{op.type('result')}' and its parent: '{parent.type('result')}'"
        )


@syntax("memref.dma_start", usage="%source[…], %destination[…], %count, %tag[…] (, %stride, %per_stride)? : types")
def parse_dma_start(op: OpParser) -> None:
    def element() -> list[Use]:
        return [op.use(), *op.uses("[")]

    source = element()
    op.expect(",")
    destination = element()
    op.expect(",")
    count = op.use()
    op.expect(",")
    tag = element()
    strides = op.uses() if op.accept(",") else []
    if len(strides) not in (0, 2):
        op.fail("expected two stride related operands", op.name_span)
    memrefs = op.colon_types()
    if len(memrefs) != 3:
        op.fail("fewer/more types expected", op.name_span)
    uses = [*source, *destination, count, *tag, *strides]
    types = dict(zip((source[0], destination[0], tag[0]), memrefs))
    op.set_operands("operands", uses, [types.get(use, INDEX) for use in uses])


@invariant("memref.dma_start")
def operands_follow_the_ranks(op: Op) -> Problems:
    rest: list[Type] = op.operand_types
    least = 4
    if len(rest) < least:
        yield op.error("expected at least 4 operands")
    for noun in ("source", "destination", "tag"):
        if noun == "tag" and rest.pop(0) != INDEX:
            yield op.error("expected num elements to be of index type")
        memref = rest.pop(0)
        if not isinstance(memref, MemRefType):
            yield op.error(f"expected {noun} to be of memref type")
            return
        least += memref.rank
        if len(op.operand_types) < least:
            yield op.error(f"expected at least {least} operands")
        if rest[: memref.rank] != [INDEX] * memref.rank:
            yield op.error(f"expected {noun} indices to be of index type")
        rest = rest[memref.rank :]
    if len(rest) not in (0, 2):
        yield op.error("incorrect number of operands")
    if any(type != INDEX for type in rest):
        yield op.error("expected stride and num elements per stride to be of type index")


@invariant("memref.dma_wait")
def names_an_element_of_the_tag(op: Op) -> Problems:
    rank, count = op.type_as("tagMemRef", MemRefType).rank, len(op.types("tagIndices"))
    if rank != count:
        message = "expected tagIndices to have the same number of elements as the tagMemRef rank"
        yield op.error(f"{message}, expected {rank}, but got {count}")
