"""HighIL's types: how to make them, the one piece of syntax that is not declarative, and what makes one invalid."""

from collections.abc import Iterator

from mlir_ls.api import DialectType, Parser, Type, joined, make_type, value_directive, value_invariant


def reals(*shape: int) -> DialectType:
    """With no extents, a real."""
    return make_type("highil.tensor", shape=shape)


def integer() -> DialectType:
    return make_type("highil.int")


def tuple_of(*elements: Type) -> DialectType:
    return make_type("highil.tuple", elements=elements)


def seq(element: Type, length: int) -> DialectType:
    return make_type("highil.seq", element=element, length=length)


def dynseq(element: Type) -> DialectType:
    return make_type("highil.dynseq", element=element)


@value_directive("highil", "Shape", show=lambda shape: f"[{joined(shape)}]")
def parse_shape(p: Parser) -> tuple[int, ...]:
    return tuple(p.delimited("[", p.integer))


@value_invariant("!highil.tensor")
def extents_are_positive(tensor: DialectType) -> Iterator[str]:
    if any(extent < 1 for extent in tensor["shape"]):
        yield "a tensor's extents must be at least 1"


@value_invariant("!highil.image")
def dimension_is_positive(image: DialectType) -> Iterator[str]:
    if image["dimension"] < 1:
        yield "an image's dimension must be at least 1"


@value_invariant("!highil.seq")
def length_is_not_negative(sequence: DialectType) -> Iterator[str]:
    if sequence["length"] < 0:
        yield "a sequence's length must not be negative"


@value_invariant("!highil.tuple", "!highil.seq", "!highil.dynseq")
def elements_are_highil(container: DialectType) -> Iterator[str]:
    for element in container["elements"] if container.name == "highil.tuple" else [container["element"]]:
        if not element.vague and not (isinstance(element, DialectType) and element.name.startswith("highil.")):
            yield f"an element must be a HighIL type, but got '{element}'"
