"""An op among the others, and the problems that a check reports on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...ir import attributes as a
from ...ir.base import Undecided, expect
from ...syntax.problems import Code, Note, Place, Problem
from ...syntax.tree import BlockNode, OpNode
from ..names import on_name_line
from .op_text import OpText, only
from .reads import current_check, record
from .region import Block, Region
from .value import Operand, Value

Problems = Iterable[Problem]


class Op(OpText):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Op) and (self._node, self._shape) == (other._node, other._shape)

    def __hash__(self) -> int:
        return hash(self._node)

    # Around it

    @property
    def regions(self) -> list[Region]:
        shape = self._known
        bodies = dict(zip(shape.bodies, self._node.bodies))
        return [Region(self._node, form, bodies.get(form)) for form in shape.regions]

    @property
    def region_count(self) -> int:
        return len(self._known.regions)

    def region(self, name: str = "") -> Region:
        """The named region, or the first."""
        index = [part.name for part in self.definition.regions].index(name) if name else 0
        return only(self.regions[index : index + 1])

    @property
    def successors(self) -> list[Block]:
        if self._node is not current_check.subject:  # Its own verdicts are kept by the shapes of the labels.
            record(self._node)
        targets = (self._node.block.region.names.get(self._node.names[slot]) for slot, _ in self._known.successors)
        return [Block(expect(target, BlockNode)) for target in targets]

    @property
    def successor_count(self) -> int:
        return len(self._known.successors)

    @property
    def parent(self) -> Op | None:
        """Ops at the top of a file have an implicit module, which has no parent."""
        node = self._node
        if self._shape is not node.shape:
            return Op(node)
        if _is_implicit_module(node):
            return None
        owner = node.block.region.owner
        if owner is not current_check.subject:
            record(owner)
        if node is current_check.subject:
            current_check.parent_count += 1
        return Op(owner)

    def ancestors(self) -> Iterator[Op]:
        op = self.parent
        while op:
            yield op
            op = op.parent

    def enclosing(self, *names_or_traits: str) -> Op | None:
        """The nearest ancestor that has one of these names or traits."""
        is_trait = any("." not in each for each in names_or_traits)
        for op in self.ancestors():
            if op.is_a(*names_or_traits) or (is_trait and any(map(op.has_trait, names_or_traits))):
                return op
        return None

    @property
    def block(self) -> Block:
        if self._shape is not self._node.shape or _is_implicit_module(self._node):
            raise Undecided
        record(self._node.block.region.owner)
        return Block(self._node.block)

    def precedes(self, other: Op) -> bool:
        """Whether it starts earlier in the text."""
        record(self._node)
        record(other._node)
        return self._node.precedes(other._node)

    def walk(self) -> Iterator[Op]:
        """The ops nested in it, in the order of the text."""
        for region in self.regions:
            for op in region.ops:
                yield op
                yield from op.walk()

    def lookup(self, symbol: a.SymbolRefAttr | str) -> Op | None:
        """Find a symbol from the nearest symbol table, which may be this op."""
        for op in (self, *self.ancestors()):
            if op._shape.definition is None or op.has_trait("SymbolTable"):
                return op.lookup_inside(symbol)
        return None

    def lookup_inside(self, symbol: a.SymbolRefAttr | str) -> Op | None:
        """Find a symbol among this op's own children."""
        node, is_sure = self._node, True
        for name in (symbol,) if isinstance(symbol, str) else symbol.path:
            record(f"@{name}")
            definition = node.shape.definition
            if definition and "SymbolTable" not in definition.traits:
                return None
            is_sure &= definition is not None
            names = node.bodies[0].names if node.bodies else {}
            found = names.get(f"@{name}")
            if not isinstance(found, OpNode):
                if f"?@{name}" in names or not is_sure:
                    raise Undecided
                return None
            node = found
            record(node)
        return Op(node)

    def lookup_as(self, symbol: a.SymbolRefAttr | str, *names_or_traits: str) -> Op | None:
        """The same, if what it finds has one of these names or traits."""
        op = self.lookup(symbol)
        is_wanted = op and any(op.is_a(each) if "." in each else op.has_trait(each) for each in names_or_traits)
        return op if is_wanted else None

    # Reporting

    @property
    def place(self) -> Place:
        return Place(self._node, self._node.shape.name_span)

    def error(self, message: str, at: Value | None = None, note: tuple[Op | Value, str] | None = None) -> Problem:
        """As the compiler's `emitOpError`: the message follows the op's name. `at` is the operand at fault."""
        return self.plain_error(f"'{self._shape.name}' op {message}", at, note)

    def plain_error(self, message: str, at: Value | None = None, note: tuple[Op | Value, str] | None = None) -> Problem:
        """As the compiler's `emitError`."""
        place, notes = self.place, [Note(note[0].place, note[1])] if note else []
        if isinstance(at, Operand) and at.place.node is self._node:
            place = Place(self._node, on_name_line(self._node, at.place.span))
            if place != at.place:
                notes.append(Note(at.place, "this operand"))
        return Problem(Code.INVARIANT, message, place, tuple(notes))

    def symbol_error(self, message: str, symbol: a.SymbolRefAttr | str) -> Problem:
        """An `error` for a symbol that was not found, which gets a "did you mean"."""
        name = symbol if isinstance(symbol, str) else symbol.path[-1]
        spans = (
            mark.span for mark in self._shape.marks if isinstance(mark.subject, tuple) and mark.subject[-1] == name
        )
        place = Place(self._node, on_name_line(self._node, next(spans, self.place.span)))
        return Problem(Code.UNDEFINED, f"'{self._shape.name}' op {message}", place, misspelt=f"@{name}")


def _is_implicit_module(node: OpNode) -> bool:
    return bool(node.bodies) and not node.bodies[0].depth
