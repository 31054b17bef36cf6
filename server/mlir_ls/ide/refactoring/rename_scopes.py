"""Which places must change with a name, and which new names would change what the text means."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, NoReturn

from ...base.positions import Range
from ...sema import BlockNode, Node, OpNode, RegionNode, Role, Semantics, resolve
from ...sema.entities import Entity, find_symbol, is_guessed_symbol, regions_around
from ...sema.occurrences import Occurrence, maps_of
from ...sema.spellings import Spelling, spellings
from ...verify.names import earlier_definition


class Refusal(Exception):
    """Its message is for the user."""


class Plan(NamedTuple):
    ranges: list[Range]
    check: Callable[[str], None]
    """Refuses a new name that is not free."""


def plan(found: Occurrence, name: str) -> Plan:
    if found.identifier:
        return _identifier(found)
    entity = found.entity
    if entity is None and found.role is Role.VALUE_DEFINITION:
        return _unbound(found)
    if entity is None or entity.name != name:
        raise Refusal(f"no definition of '{name}' is found from here")
    return {"%": _local, "^": _local, "@": _symbol}.get(name[0], _alias)(found.sema, entity)


def _unbound(found: Occurrence) -> Plan:
    """An argument of a function that has no body."""

    def check(new: str) -> None:
        if new in found.node.names:
            raise Refusal(f"this op already has '{new}'")

    return Plan([found.range], check)


def _identifier(found: Occurrence) -> Plan:
    identifiers = next(each for each in maps_of(found.sema, found.node) if found in each)

    def check(new: str) -> None:
        if any(each.text == new for each in identifiers):
            raise Refusal(f"this map already has an identifier '{new}'")

    return Plan([each.range for each in found.fellows()], check)


def _alias(sema: Semantics, entity: Entity) -> Plan:
    """An alias means one thing throughout a fragment, even in text that we cannot read."""
    _refuse_redefinitions(sema, [entity])

    def check(new: str) -> None:
        if definer := sema.root.names.get(new):
            _clash(sema, Entity(definer, new))
        for each in spellings(sema, new):
            _capture(new, each)

    return Plan([each.range for each in spellings(sema, entity.name)], check)


def _local(sema: Semantics, entity: Entity) -> Plan:
    """A value or a block."""
    root = _root(entity)
    home = root.home
    lines = _reach(sema, home.owner.bodies[-1] if _is_entry(root.definer) else home)
    alike = spellings(sema, root.name, lines)
    for each in alike:
        if each.occurrence is None:
            _uncertain(root.name, each)
    own = [each for each in alike if each.entity and _root(each.entity) == root]
    linked = [*dict.fromkeys(each.entity for each in own if each.entity)]
    _refuse_redefinitions(sema, linked, {each.entity for each in alike if each.entity})
    regions = {each.home for each in linked}
    if _is_entry(root.definer):
        regions.update(body for body in home.owner.bodies if root.name in body.entry.names)

    def check(new: str) -> None:
        for region in regions:
            if definer := region.names.get(new):
                _clash(sema, _root(Entity(definer, new)))
        for each in spellings(sema, new, lines):
            other = each.entity
            if other is None:
                if new[0] == "%" or each.node is None or each.node.block.region is home:
                    _capture(new, each)
            elif new[0] == "%" and not regions.isdisjoint(regions_around(other.definer)):
                _keep_apart(sema, other, own, other)
        for inner in linked if new[0] == "%" else ():
            region = inner.home
            if region.depth and (definer := resolve(region.owner, new)[0]):
                outer = Entity(definer, new)
                mentions = spellings(sema, new, _reach(sema, definer.block.region))
                _keep_apart(sema, inner, [each for each in mentions if each.entity == outer], _root(outer))

    return Plan([each.range for each in own], check)


def _reach(sema: Semantics, region: RegionNode) -> range:
    """The lines on which its names can occur."""
    return range(sema.line_of(region.owner), sema.line_of(region) + 1) if region.depth else sema.lines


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
    return isinstance(definer, OpNode) and not definer.template.has_name


def _keep_apart(sema: Semantics, inner: Entity, outer: list[Spelling], rival: Entity) -> None:
    """A value in a region may share its name with one outside only if that one first appears after the region."""
    end = sema.position_of(inner.home)

    def is_after(each: Spelling) -> bool:
        # An op's results are named once its regions have been read.
        if (named := each.occurrence) and named.is_result:
            return sema.position_of((named.node, *named.node.bodies)[-1]) >= end
        return each.range.start > end

    if _is_unsure(inner.definer) or not all(map(is_after, outer)):
        _clash(sema, rival)


def _symbol(sema: Semantics, entity: Entity) -> Plan:
    alike = spellings(sema, entity.name)
    own = [each for each in alike if each.entity == entity]
    home = entity.home
    for each in alike:
        other = each.entity
        if other is None or _has_lost_its_path(sema, each):
            _uncertain(entity.name, each)
        if other != entity and other.home is home:
            _redefined(sema, entity, other)
        if other != entity and not (_is_sure_symbol(entity.definer) and _is_sure_symbol(other.definer)):
            _uncertain(entity.name, each)

    def check(new: str) -> None:
        for each in spellings(sema, new):
            other = each.entity
            if other and other.home is home:
                _clash(sema, other)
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


def _has_lost_its_path(sema: Semantics, spelling: Spelling) -> bool:
    """In the body of an unknown attribute, `@a::@b` is read as two symbols."""
    line, column = spelling.range.start
    is_nested = sema.line(line)[:column].rstrip().endswith("::")
    return is_nested and spelling.occurrence is not None and len(spelling.occurrence.path) < 2


def _look_up(spelling: Spelling, name: str) -> Entity | None:
    """What a reference would find under another name."""
    named = spelling.occurrence
    if named is None or not (named.role is Role.SYMBOL_USE or is_guessed_symbol(named.node)):
        return None
    return find_symbol(named.node, (*named.path[:-1], name[1:]))


def _would_find(spelling: Spelling, rival: Entity, meant: Entity) -> bool:
    return _look_up(spelling, rival.name) == rival and rival.home.depth > meant.home.depth


def _refuse_redefinitions(sema: Semantics, own: list[Entity], others: Iterable[Entity] = ()) -> None:
    for each in (*own, *others):
        repeats = [node for name, node in each.home.repeated if name == each.name]
        for definer in (each.definer, *repeats):
            earlier = None if _is_unsure(definer) else earlier_definition(definer, each.name)
            if earlier and earlier is not definer and (each in own or Entity(earlier, each.name) in own):
                _redefined(sema, Entity(earlier, each.name), Entity(definer, each.name))


def _redefined(sema: Semantics, one: Entity, other: Entity) -> NoReturn:
    first, second = sorted((_line_number(sema, one), _line_number(sema, other)))
    raise Refusal(f"'{one.name}' is defined on line {first} and again on line {second}, so its uses are ambiguous")


def _line_number(sema: Semantics, entity: Entity) -> int:
    return sema.range_of(entity.place).start.line + 1


def _clash(sema: Semantics, rival: Entity) -> NoReturn:
    raise Refusal(f"'{rival.name}' is already defined on line {_line_number(sema, rival)}")


def _capture(name: str, spelling: Spelling) -> NoReturn:
    raise Refusal(f"'{name}' would be captured on line {spelling.line_number}, which would change its meaning")


def _uncertain(name: str, spelling: Spelling) -> NoReturn:
    is_unresolved = spelling.occurrence and not spelling.entity
    reason = "no definition is found from there" if is_unresolved else "that depends on syntax which is not known"
    raise Refusal(f"cannot tell whether '{name}' on line {spelling.line_number} is the same '{name}': {reason}")
