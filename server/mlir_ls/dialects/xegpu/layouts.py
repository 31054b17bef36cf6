"""Layouts, which say how data is shared among subgroups, instructions and lanes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...api import DialectAttr, IntegerAttr, Undecided, closed_classes, expect, integers_of, value_invariant

closed_classes("xegpu::DistributeLayoutAttr")


def field(layout: DialectAttr, name: str) -> tuple[int, ...]:
    """One of a layout's lists, which is empty if it is not given. A slice leaves out some dimensions."""
    if layout.name == "xegpu.slice":
        dropped = integers_of(layout["dims"])
        whole = field(expect(layout["parent"], DialectAttr), name)
        return tuple(number for position, number in enumerate(whole) if position not in dropped)
    return integers_of(layout[name]) if layout[name] else ()


def rank(layout: DialectAttr) -> int:
    return len(field(layout, "sg_layout") or field(layout, "inst_data") or field(layout, "lane_layout"))


def is_for_workgroup(layout: DialectAttr) -> bool:
    if layout.name == "xegpu.slice":
        return is_for_workgroup(expect(layout["parent"], DialectAttr))
    return layout["sg_layout"] is not None


def _ratio(shape: Sequence[int], part: Sequence[int]) -> list[int] | None:
    if any(extent <= 0 for extent in (*shape, *part)):
        raise Undecided
    if any(whole % each for whole, each in zip(shape, part)):
        return None
    return [whole // each for whole, each in zip(shape, part)]


def _share(shape: Sequence[int], grid: Sequence[int], data: Sequence[int], may_repeat: bool) -> Sequence[int] | None:
    """What each member of the grid gets. With `may_repeat`, several members may get the same data."""
    if len(grid) not in (0, len(shape)) or len(data) not in (0, len(shape)):
        return None
    if grid:
        ratio = _ratio(shape, grid)
        if not ratio and not (may_repeat and _ratio(grid, shape)):
            return None
        shape = ratio or shape
    if data and not _ratio(shape, data) and not (may_repeat and _ratio(data, shape)):
        return None
    return data or shape


def distributes_evenly(layout: DialectAttr, shape: Sequence[int]) -> bool:
    share = _share(shape, field(layout, "sg_layout"), field(layout, "sg_data"), may_repeat=True)
    share = share and _share(share, (), field(layout, "inst_data"), may_repeat=False)
    share = share and _share(share, field(layout, "lane_layout"), field(layout, "lane_data"), may_repeat=False)
    return share is not None


@value_invariant("#xegpu.layout")
def lists_have_one_rank(layout: DialectAttr) -> Iterable[str]:
    names = ("sg_layout", "sg_data", "inst_data", "lane_layout", "lane_data", "order")
    ranks = {name: len(field(layout, name)) for name in names if layout[name]}

    def verify_same_rank(first: str, second: str, detail: str = "") -> Iterable[str]:
        if first in ranks and second in ranks and ranks[first] != ranks[second]:
            yield f"expected {first} and {second} to have the same rank{detail}"

    if ranks.keys().isdisjoint(("sg_layout", "inst_data", "lane_layout")):
        yield "expected at least one of sg_layout, inst_data or lane_layout"
    yield from verify_same_rank("sg_layout", "inst_data")
    yield from verify_same_rank("sg_layout", "lane_layout")
    detail = f", got inst_data {ranks.get('inst_data')}, lane_layout {ranks.get('lane_layout')}"
    yield from verify_same_rank("inst_data", "lane_layout", detail)
    for data, grid in (("sg_data", "sg_layout"), ("lane_data", "lane_layout")):
        if data in ranks and grid not in ranks:
            yield f"expected {grid} being used with {data}"
        yield from verify_same_rank(data, grid)
    if "order" in ranks and ranks.keys().isdisjoint(("sg_layout", "lane_layout")):
        yield "expected sg_layout/lane_layout being used with order"
    yield from verify_same_rank("order", "sg_layout")
    yield from verify_same_rank("order", "lane_layout")


@value_invariant("#xegpu.slice")
def drops_dimensions_of_its_parent(slice: DialectAttr) -> Iterable[str]:
    dropped = integers_of(slice["dims"])
    for position, dimension in enumerate(dropped):
        if not 0 <= dimension < rank(expect(slice["parent"], DialectAttr)):
            yield f"invalid dim ({dimension}) in slice attribute."
        if dimension in dropped[:position]:
            yield f"repeated dim ({dimension}) in slice attribute."


@value_invariant("#xegpu.range")
def is_not_empty(range: DialectAttr) -> Iterable[str]:
    start, end = (expect(range[name], IntegerAttr).value for name in ("start", "end"))
    if start >= end:
        yield f"'end' : {end} must be greater than 'start' : {start}"
