"""Ops, values, regions and blocks as checks see them. Each leads to the others, so they share a module.

Whatever a check reads beyond its op's own text is recorded in its `Reads`, so that an edit reruns the checks that read
what it changed. A check that read nothing of the kind holds for every op of that template. Whatever cannot be known
raises `Undecided`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ..base.diagnostics import Code
from ..ir import attributes as a
from ..ir.base import Attribute, Type, Undecided, expect
from ..ods.context import Context
from ..syntax.tree.complaints import Complaint, complaint
from ..syntax.tree.nodes import BlockNode, Node, OpNode, RegionNode, resolve
from ..syntax.tree.problems import Note, Place, Problem
from ..syntax.tree.templates import OpTemplate, RegionTemplate, Use
from .op_text import OpText, only
from .places import definition_place, on_name_line
from .reads import Reads

T = TypeVar("T")
Problems = Iterable[Problem]


class Op(OpText):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Op) and (self._node, self._template) == (other._node, other._template)

    def __hash__(self) -> int:
        return hash(self._node)

    # Operands and results

    @property
    def operands(self) -> list[Value]:
        return [Operand(self._node, use, self.reads) for use in self._known.operands]

    @property
    def results(self) -> list[Value]:
        return [Result(self._node, number, type, self.reads) for number, type in enumerate(self._known.result_types)]

    def values(self, name: str) -> list[Value]:
        """The named group of operands or results."""
        where, is_result = self._group(name)
        return (
            self.results[where]
            if is_result
            else [Operand(self._node, use, self.reads) for use in self._template.operands[where]]
        )

    def value(self, name: str) -> Value:
        return only(self.values(name))

    def optional_value(self, name: str) -> Value | None:
        return next(iter(self.values(name)), None)

    def value_lists(self, name: str) -> list[list[Value]]:
        """A group that is a list of lists."""
        values = iter(self.values(name))
        sizes = self.integers(self.definition.parts[name].segments or "")
        return [[value for _, value in zip(range(size), values)] for size in sizes]

    # Around it

    @property
    def regions(self) -> list[Region]:
        template = self._known
        bodies = dict(zip(template.bodies, self._node.bodies))
        return [Region(self._node, form, bodies.get(form), self.reads) for form in template.regions]

    @property
    def region_count(self) -> int:
        return len(self._known.regions)

    def region(self, name: str = "") -> Region:
        """The named region, or the first."""
        index = [part.name for part in self.definition.regions].index(name) if name else 0
        return only(self.regions[index : index + 1])

    @property
    def successors(self) -> list[Block]:
        if self._node is not self.reads.subject:  # Its own verdicts are kept by the templates of the labels.
            self.reads.record(self._node)
        targets = (self._node.block.region.names.get(self._node.names[slot]) for slot, _ in self._known.successors)
        return [Block(expect(target, BlockNode), self.reads) for target in targets]

    @property
    def successor_count(self) -> int:
        return len(self._known.successors)

    @property
    def parent(self) -> Op | None:
        """Ops at the top of a file have an implicit module, which has no parent."""
        node = self._node
        if self._template is not node.template:
            return Op(node, self.reads)
        if _is_implicit_module(node):
            return None
        owner = node.block.region.owner
        if owner is not self.reads.subject:
            self.reads.record(owner)
        if node is self.reads.subject:
            self.reads.parent_count += 1
        return Op(owner, self.reads)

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
        if self._template is not self._node.template or _is_implicit_module(self._node):
            raise Undecided
        self.reads.record(self._node.block.region.owner)
        return Block(self._node.block, self.reads)

    def precedes(self, other: Op) -> bool:
        """Whether it starts earlier in the text."""
        self.reads.record(self._node)
        self.reads.record(other._node)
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
            if op._template.definition is None or op.has_trait("SymbolTable"):
                return op.lookup_inside(symbol)
        return None

    def lookup_inside(self, symbol: a.SymbolRefAttr | str) -> Op | None:
        """Find a symbol among this op's own children."""
        node, is_sure = self._node, True
        for name in (symbol,) if isinstance(symbol, str) else symbol.path:
            self.reads.record(f"@{name}")
            definition = node.template.definition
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
            self.reads.record(node)
        return Op(node, self.reads)

    def lookup_as(self, symbol: a.SymbolRefAttr | str, *names_or_traits: str) -> Op | None:
        """The same, if what it finds has one of these names or traits."""
        op = self.lookup(symbol)
        is_wanted = op and any(op.is_a(each) if "." in each else op.has_trait(each) for each in names_or_traits)
        return op if is_wanted else None

    # Reporting

    @property
    def place(self) -> Place:
        return Place(self._node, self._node.template.name_span)

    def error(
        self, message: str | Complaint, at: Value | None = None, note: tuple[Op | Value, str] | None = None
    ) -> Problem:
        """As the compiler's `emitOpError`: the message follows the op's name. `at` is the operand at fault."""
        return self.plain_error(self._about_it(message), at, note)

    def plain_error(
        self, message: str | Complaint, at: Value | None = None, note: tuple[Op | Value, str] | None = None
    ) -> Problem:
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
            mark.span for mark in self._template.marks if isinstance(mark.subject, tuple) and mark.subject[-1] == name
        )
        place = Place(self._node, on_name_line(self._node, next(spans, self.place.span)))
        return Problem(Code.UNDEFINED, self._about_it(message), place, misspelt=f"@{name}")

    def _about_it(self, message: str | Complaint) -> Complaint:
        return replace(complaint(message), prefix=f"'{self._template.name}' op ")


def _is_implicit_module(node: OpNode) -> bool:
    return bool(node.bodies) and not node.bodies[0].depth


class Region:
    """Its op's own checks may ask all but `blocks` and `ops` without reading far: the outline covers it."""

    __slots__ = ("_body", "_form", "_owner", "reads")

    def __init__(self, owner: OpNode, form: RegionTemplate, node: RegionNode | None, reads: Reads) -> None:
        self._owner, self._form, self._body, self.reads = owner, form, node, reads

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and (self._owner, self._form) == (other._owner, other._form)

    def __hash__(self) -> int:
        return hash(self._form)

    @property
    def parent(self) -> Op:
        return Op(self._owner, self.reads)

    @property
    def is_implied(self) -> bool:
        """Whether the op builds it, so that nothing is known of it."""
        return self._form.is_implied

    @property
    def is_spelt(self) -> bool:
        """Whether the text has braces for it."""
        return self._body is not None

    @property
    def block_count(self) -> int:
        first = self._first_block()
        return 0 if first is None else len(first.region.labels) + first.is_entry

    @property
    def is_empty(self) -> bool:
        return self._first_block() is None

    @property
    def arguments(self) -> list[Value]:
        """Those of its first block."""
        first = self._first_block()
        return _arguments(first, self.reads) if first else []

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    @property
    def terminator(self) -> Op | None:
        """The terminator that ends its first block, spelt or implied."""
        first = self._first_block()
        return _terminator(first, self.reads) if first else None

    @property
    def implied_terminator(self) -> Op | None:
        terminator = self.terminator if self._form.terminator else None
        return terminator if terminator and terminator._template is self._form.terminator else None

    @property
    def blocks(self) -> list[Block]:
        self._first_block()
        self.reads.record(self._body or self._owner)
        return [Block(block, self.reads) for block in self._body.blocks] if self._body else []

    @property
    def ops(self) -> list[Op]:
        return [op for block in self.blocks for op in block.ops]

    def _first_block(self) -> BlockNode | None:
        if self._form.is_implied or self._form.entry.is_guess:
            raise Undecided
        if self._body and self._owner is not self.reads.subject:
            self.reads.record(self._body)
        return self._body.first_block if self._body else None


class Block:
    def __init__(self, node: BlockNode, reads: Reads) -> None:
        self._node, self.reads = node, reads

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Block) and self._node is other._node

    def __hash__(self) -> int:
        return hash(self._node)

    @property
    def region(self) -> Region:
        region = self._node.region
        self.reads.record(region.owner)
        return Region(region.owner, region.form, region, self.reads)

    @property
    def parent(self) -> Op:
        self.reads.record(self._node.region.owner)
        return Op(self._node.region.owner, self.reads)

    @property
    def is_first(self) -> bool:
        self.reads.record(self._node.region)
        return self._node is self._node.region.first_block

    @property
    def arguments(self) -> list[Value]:
        return _arguments(self._node, self.reads)

    @property
    def argument_types(self) -> list[Type]:
        if self._node.template.is_guess:
            raise Undecided
        return [argument.type for argument in self._node.template.arguments]

    @property
    def terminator(self) -> Op | None:
        self.reads.record(self._node.region)
        return _terminator(self._node, self.reads)

    @property
    def ops(self) -> list[Op]:
        """With the implied terminator, if there is one."""
        block, region = self._node, self._node.region
        self.reads.record(region)
        ops = [Op(item, self.reads) for item in block.items if isinstance(item, OpNode)]
        if block.has_implied_terminator:
            ops.append(Op(region.owner, self.reads, region.form.terminator))
        return ops


def view(node: OpNode) -> Op:
    """For a feature, which keeps no record of what it reads."""
    definition = node.template.definition
    return Op(node, Reads(expect(definition and definition.dialect.context, Context)))


def text_view(template: OpTemplate) -> OpText:
    return view(OpNode(template, (), 0, 0))


def outline(region: RegionNode) -> object:
    """All that `Region` tells of the region without recording a read."""
    first = region.first_block
    if first is None:
        return None
    last = first.last.template if first.last else None
    ending = last if last is None or last.is_terminator is not False or last.error else True
    return (ending, first.template, len(region.labels)) if region.labels else ending or False


def _arguments(block: BlockNode, reads: Reads) -> list[Value]:
    if block.template.is_guess:
        raise Undecided
    return [Result(block, number, argument.type, reads) for number, argument in enumerate(block.template.arguments)]


def _terminator(block: BlockNode, reads: Reads) -> Op | None:
    last = block.last
    if block.has_implied_terminator:
        return Op(block.region.owner, reads, block.region.form.terminator)
    if last and (last.template.is_terminator is None or last.template.error):
        raise Undecided
    return Op(last, reads) if last and last.template.is_terminator else None


class Value:
    """Its type is the one that the op at hand gives it."""

    __slots__ = ("reads",)
    reads: Reads
    type: Type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._origin() == other._origin()

    def __hash__(self) -> int:
        return hash(self._origin())

    def type_as(self, kind: Callable[..., T]) -> T:
        return expect(self.type, kind)

    @property
    def defining_op(self) -> Op | None:
        """None for a block argument."""
        definer, _ = self._origin()
        return Op(definer, self.reads) if isinstance(definer, OpNode) else None

    @property
    def argument_of(self) -> Op | None:
        """For a block argument, the op whose region has that block."""
        definer, _ = self._origin()
        if not isinstance(definer, BlockNode):
            return None
        self.reads.record(definer.region.owner)
        return Op(definer.region.owner, self.reads)

    @property
    def definition(self) -> Value:
        """The same value where it is defined, for a note to point at."""
        return Result(*self._origin(), self.type, self.reads)

    @property
    def number(self) -> int:
        """Its position among its op's results or its block's arguments."""
        return self._origin()[1]

    @property
    def parent(self) -> Op:
        """The op in one of whose regions it is defined."""
        owner = self._origin()[0].block.region.owner
        self.reads.record(owner)
        return Op(owner, self.reads)

    @property
    def block(self) -> Block:
        """The block in which it is defined."""
        block = self._origin()[0].block
        self.reads.record(block.region.owner)
        return Block(block, self.reads)

    @property
    def constant(self) -> Attribute | None:
        """The value of the constant op that defines it."""
        op = self.defining_op
        if op is None or not op.has_trait("ConstantLike"):
            return None
        return op.attribute("value", Attribute)

    @property
    def constant_integer(self) -> int | None:
        constant = self.constant
        return constant.value if isinstance(constant, a.IntegerAttr) else None

    @property
    def users(self) -> list[Op]:
        """An op for each use."""
        region = self.block.region
        ops = (each for op in region.ops for each in (op, *op.walk()))
        return [op for op in ops for operand in op.operands if operand == self]

    @property
    def place(self) -> Place:
        definer, number = self._origin()
        if isinstance(definer, BlockNode):
            owner = definer.region.owner if definer.is_entry else definer
            return Place(owner, definer.template.arguments[number].span)
        return (
            definition_place(definer, definer.names[0])
            if definer.template.defines
            else Op(expect(definer, OpNode), self.reads).place
        )

    def _origin(self) -> tuple[Node, int]:
        raise NotImplementedError


class Operand(Value):
    __slots__ = ("_found", "_node", "_use", "type")

    def __init__(self, node: OpNode, use: Use, reads: Reads) -> None:
        self._node, self._use, self.type, self.reads = node, use, use.type, reads
        self._found: tuple[Node, int] | None = None

    @property
    def place(self) -> Place:
        return Place(self._node, self._use.span)

    def _origin(self) -> tuple[Node, int]:
        if self._found is None:
            self._found = self._find()
        return self._found

    def _find(self) -> tuple[Node, int]:
        node = self._node
        self.reads.record(node)
        name = node.names[self._use.slot]
        definer, _ = resolve(node, name)
        if definer is None or (type(definer) is BlockNode and definer.template.is_guess):
            raise Undecided
        slot = definer.names.index(name)
        if type(definer) is BlockNode:
            return definer, slot if definer is definer.region.entry else slot - 1
        return definer, self._use.number + (sum(map(len, definer.template.defines[:slot])) if slot else 0)


class Result(Value):
    """An op's result, or a block's argument."""

    __slots__ = ("_node", "_number", "type")

    def __init__(self, node: Node, number: int, type: Type, reads: Reads) -> None:
        self._node, self._number, self.type, self.reads = node, number, type, reads

    def _origin(self) -> tuple[Node, int]:
        self.reads.record(self._node)
        return self._node, self._number
