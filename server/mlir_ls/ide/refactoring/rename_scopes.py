"""Which places must change with a name, and which new names would change what the text means."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, NoReturn

from ...base.positions import Position, Range
from ...documents.fragment import Fragment
from ...syntax.tree.nodes import BlockNode, Node, OpNode, resolve
from ...syntax.tree.problems import Place
from ...syntax.tree.templates import Role
from ...verify.names import earlier_definition
from ..cursor import Entity, Occurrence, entity_of, find_symbol, is_guessed_symbol, maps_of, regions_around
from ..spellings import Spelling, spellings


class Refusal(Exception):
    """Its message is for the user."""


class Plan(NamedTuple):
    ranges: list[Range]
    check: Callable[[str], None]
    """Refuses a new name that is not free."""


def plan(found: Occurrence, name: str) -> Plan:
    if found.mark.role is Role.IDENTIFIER:
        return _identifier(found)
    entity = entity_of(found.node, found.mark)
    if entity is None and found.mark.role is Role.VALUE_DEFINITION:
        return _unbound(found)
    if entity is None or entity.name != name:
        raise Refusal(f"no definition of '{name}' is found from here")
    return {"%": _local, "^": _local, "@": _symbol}.get(name[0], _alias)(found.part, entity)


def _unbound(found: Occurrence) -> Plan:
    """An argument of a function that has no body."""

    def check(new: str) -> None:
        if new in found.node.names:
            raise Refusal(f"this op already has '{new}'")

    return Plan([found.part.range_of(found.place)], check)


def _identifier(found: Occurrence) -> Plan:
    part, node, mark = found
    marks = next(each for each in maps_of(part, node) if mark in each)

    def check(new: str) -> None:
        if any(each.subject.name == new for each in marks):
            raise Refusal(f"this map already has an identifier '{new}'")

    return Plan([part.range_of(Place(node, each.span)) for each in marks if each.subject == mark.subject], check)


def _alias(part: Fragment, entity: Entity) -> Plan:
    """An alias means one thing throughout a part, even in text that we cannot read."""
    _refuse_redefinitions(part, [entity])

    def check(new: str) -> None:
        if definer := part.tree.root.names.get(new):
            _clash(part, Entity(definer, new))
        for each in spellings(part, new):
            _capture(new, each)

    return Plan([each.range for each in spellings(part, entity.name)], check)


def _local(part: Fragment, entity: Entity) -> Plan:
    """A value or a block."""
    root = _root(entity)
    home = root.home
    first, last = home.extent
    if _is_entry(root.definer):
        last = home.owner.bodies[-1].line
    alike = spellings(part, root.name, first, last)
    for each in alike:
        if each.mark is None:
            _uncertain(root.name, each)
    own = [each for each in alike if each.entity and _root(each.entity) == root]
    linked = [*dict.fromkeys(each.entity for each in own if each.entity)]
    _refuse_redefinitions(part, linked, {each.entity for each in alike if each.entity})
    regions = {each.home for each in linked}
    if _is_entry(root.definer):
        regions.update(body for body in home.owner.bodies if root.name in body.entry.names)

    def check(new: str) -> None:
        for region in regions:
            if definer := region.names.get(new):
                _clash(part, _root(Entity(definer, new)))
        for each in spellings(part, new, first, last):
            other = each.entity
            if other is None:
                if new[0] == "%" or each.node is None or each.node.block.region is home:
                    _capture(new, each)
            elif new[0] == "%" and not regions.isdisjoint(regions_around(other.definer)):
                _keep_apart(part, other, own, other)
        for inner in linked if new[0] == "%" else ():
            region = inner.home
            if region.depth and (definer := resolve(region.owner, new)[0]):
                outer = Entity(definer, new)
                mentions = spellings(part, new, *definer.block.region.extent)
                _keep_apart(part, inner, [each for each in mentions if each.entity == outer], _root(outer))

    return Plan([each.range for each in own], check)


def _root(entity: Entity) -> Entity:
    """The outermost of the definitions that must keep one name.

    Some ops name a region's argument after an operand, and in an op of unknown syntax any name may be either.
    """
    definer, name = entity
    region = definer.block.region
    if name[0] != "%" or not region.depth:
        return entity
    if _is_unsure(definer) or _is_unsure(region.names[name]):
        definer = region.names[name]
    if isinstance(definer, BlockNode) and definer.is_entry:
        slot, owner = definer.argument(name).slot, region.owner
        entries = [body.entry for body in owner.bodies if name in body.entry.names]
        definer = next(entry for entry in entries if entry.argument(name).slot == slot)
        is_operand = any(use.slot == slot for use in owner.template.operands)
    else:
        is_operand = False
    outer = resolve(region.owner, name)[0] if is_operand or _is_unsure(definer) else None
    return _root(Entity(outer, name)) if outer else Entity(definer, name)


def _is_entry(node: Node) -> bool:
    return isinstance(node, BlockNode) and node.is_entry


def _is_unsure(definer: Node) -> bool:
    """Whether what looks like a definition may be a use."""
    if isinstance(definer, BlockNode):
        return definer.is_entry and definer.template.is_guess
    return isinstance(definer, OpNode) and definer.template.span_of(Role.OP_NAME) is None


def _keep_apart(part: Fragment, inner: Entity, outer: list[Spelling], rival: Entity) -> None:
    """A value in a region may share its name with one outside only if that one first appears after the region."""
    line, column = inner.home.position
    end = Position(part.first_line + line, column)

    def is_after(each: Spelling) -> bool:
        node, mark = each.node, each.mark
        # An op's results are named once its regions have been read.
        if node and mark and mark.role is Role.VALUE_DEFINITION and mark.subject < len(node.template.defines):
            return (node.bodies[-1] if node.bodies else node).position >= (line, column)
        return each.range.start > end

    if _is_unsure(inner.definer) or not all(map(is_after, outer)):
        _clash(part, rival)


def _symbol(part: Fragment, entity: Entity) -> Plan:
    alike = spellings(part, entity.name)
    own = [each for each in alike if each.entity == entity]
    home = entity.home
    for each in alike:
        other = each.entity
        if other is None or _has_lost_its_path(part, each):
            _uncertain(entity.name, each)
        if other != entity and other.home is home:
            _redefined(part, entity, other)
        if other != entity and not (_is_sure_symbol(entity.definer) and _is_sure_symbol(other.definer)):
            _uncertain(entity.name, each)

    def check(new: str) -> None:
        for each in spellings(part, new):
            other = each.entity
            if other and other.home is home:
                _clash(part, other)
            if other is None or not _is_sure_symbol(other.definer) or _would_find(each, entity, other):
                _capture(new, each)
        for each in own:
            if (rival := _look_up(each, new)) and _would_find(each, rival, entity):
                _capture(new, each)

    return Plan([each.range for each in own], check)


def _is_sure_symbol(definer: Node) -> bool:
    """An unknown op may use the `@name` that it starts with, unless it has a body and stands among symbols."""
    if not isinstance(definer, OpNode) or not definer.template.is_tolerant or definer.template.definition:
        return True
    table = definer.block.region.owner.template.definition
    return not is_guessed_symbol(definer) and table is not None and "SymbolTable" in table.traits


def _has_lost_its_path(part: Fragment, spelling: Spelling) -> bool:
    """In the body of an unknown attribute, `@a::@b` is read as two symbols."""
    line, column = spelling.range.start
    is_nested = part.tree.lines[line - part.first_line][:column].rstrip().endswith("::")
    return is_nested and spelling.mark is not None and len(spelling.mark.subject or ()) < 2


def _look_up(spelling: Spelling, name: str) -> Entity | None:
    """What a reference would find under another name."""
    node, mark = spelling.node, spelling.mark
    if node is None or mark is None or not (mark.role is Role.SYMBOL_USE or is_guessed_symbol(node)):
        return None
    return find_symbol(node, (*(mark.subject or ())[:-1], name[1:]))


def _would_find(spelling: Spelling, rival: Entity, meant: Entity) -> bool:
    return _look_up(spelling, rival.name) == rival and rival.home.depth > meant.home.depth


def _refuse_redefinitions(part: Fragment, own: list[Entity], others: Iterable[Entity] = ()) -> None:
    for each in (*own, *others):
        repeats = [node for name, node in each.home.repeated if name == each.name]
        for definer in (each.definer, *repeats):
            earlier = None if _is_unsure(definer) else earlier_definition(definer, each.name)
            if earlier and earlier is not definer and (each in own or Entity(earlier, each.name) in own):
                _redefined(part, Entity(earlier, each.name), Entity(definer, each.name))


def _redefined(part: Fragment, one: Entity, other: Entity) -> NoReturn:
    first, second = sorted((one.line_number(part), other.line_number(part)))
    raise Refusal(f"'{one.name}' is defined on line {first} and again on line {second}, so its uses are ambiguous")


def _clash(part: Fragment, rival: Entity) -> NoReturn:
    raise Refusal(f"'{rival.name}' is already defined on line {rival.line_number(part)}")


def _capture(name: str, spelling: Spelling) -> NoReturn:
    raise Refusal(f"'{name}' would be captured on line {spelling.line_number}, which would change its meaning")


def _uncertain(name: str, spelling: Spelling) -> NoReturn:
    is_unresolved = spelling.mark and not spelling.entity
    reason = "no definition is found from there" if is_unresolved else "that depends on syntax which is not known"
    raise Refusal(f"cannot tell whether '{name}' on line {spelling.line_number} is the same '{name}': {reason}")
