"""How encodings, and the types that hold one, are spelt."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...api import (
    DYNAMIC,
    AffineExpr,
    AffineMap,
    Attribute,
    DialectAttr,
    DialectType,
    Dim,
    FloatAttr,
    IntegerAttr,
    Parser,
    Symbol,
    expect,
    extent_text,
    is_named,
    joined,
    make_attribute,
    value_syntax,
)
from .levels import FORMATS, PROPERTIES, Level, inverse

_WIDTHS = {"posWidth": "position", "crdWidth": "index"}
_VALUES = ("explicitVal", "implicitVal")
_DEFAULTS = dict.fromkeys(_WIDTHS, 0) | dict.fromkeys(_VALUES)


@value_syntax("#sparse_tensor.slice", lambda slice: f"({joined(map(extent_text, slice.parameters))})")
def parse_slice(p: Parser) -> dict[str, Any]:
    """`(offset, size, stride)`"""
    values = {}
    for before, name in (("(", "offset"), (",", "size"), (",", "stride")):
        p.expect(before)
        start, value = p.span, p.optional_integer()
        if value is None:
            p.expect("?")
        elif value < 0:
            p.fail("expect positive value or ? for slice offset/size/stride", start)
        values[name] = DYNAMIC if value is None else value
    p.expect(")")
    return values


def _show_encoding(encoding: DialectAttr) -> str:
    map, slices = encoding["dimToLvl"], encoding["dimSlices"]
    symbols = f"[{joined(Symbol(position) for position in range(map.symbols))}]" if map.symbols else ""
    dims = (f"d{position} : {slices[position]}" if slices else f"d{position}" for position in range(map.dims))
    levels = (f"{result} : {level}" for result, level in zip(map.results, encoding["lvlTypes"]))
    options = "".join(f", {name} = {encoding[name]}" for name in _DEFAULTS if encoding[name])
    return f"<{{ map = {symbols}({joined(dims)}) -> ({joined(levels)}){options} }}>"


@value_syntax("#sparse_tensor.encoding", _show_encoding)
def parse_encoding(p: Parser) -> dict[str, Any]:
    """`<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32 }>`"""
    values: dict[str, Any] = {"lvlTypes": (), "dimToLvl": AffineMap.identity(0), **_DEFAULTS}
    keys = ("map", *_DEFAULTS)
    p.expect("<")
    p.expect("{")
    while True:
        start, suggestion = p.span, p.suggestion(keys)
        key = p.optional_keyword()
        if key is None:
            break
        if key not in keys:
            p.fail(f"unexpected key: {key}", start, suggestion=suggestion)
        p.expect("=")
        values |= _MapReader(p).read() if key == "map" else {key: _parse_option(p, key)}
        if not p.accept(","):
            break
    p.expect("}")
    p.expect(">")
    return values


def _parse_option(p: Parser, key: str) -> int | Attribute:
    start, value = p.span, p.attribute()
    if key in _WIDTHS:
        if not isinstance(value, IntegerAttr):
            p.fail(f"expected an integral {_WIDTHS[key]} bitwidth", start)
        return value.value % 2**32
    if not isinstance(value, IntegerAttr | FloatAttr) and not is_named(value, "complex.number"):
        p.fail(f"expected a numeric value for {key}", start)
    return value


class _MapReader:
    """`[symbols] {levels} (dimension = expression : slice, ...) -> (level = expression : format, ...)`"""

    def __init__(self, p: Parser) -> None:
        self._p = p
        self._symbols: dict[str, AffineExpr] = {}
        self._levels: dict[str, AffineExpr] = {}
        self._dims: dict[str, AffineExpr] = {}
        self._level_count = 0

    def read(self) -> dict[str, Any]:
        p = self._p
        p.optional_delimited("[", lambda: self._bind(self._symbols, Symbol), " in symbol binding list")
        p.optional_delimited("{", lambda: self._bind(self._levels, Dim), " in level declaration list")
        dims = p.delimited("(", self._dimension, " in dimension-specifier list")
        p.expect("->")
        levels = p.delimited("(", self._level, " in level-specifier list")
        if self._levels and len(self._levels) != len(levels):
            message = "Level-rank mismatch between forward-declarations and specifiers. Declared"
            p.fail(f"{message} {len(self._levels)} level-variables; but got {len(levels)} level-specifiers.")
        to_levels = AffineMap(len(dims), len(self._symbols), tuple(expression for expression, _ in levels))
        to_dims = AffineMap(len(levels), len(self._symbols), tuple(each for each, _ in dims if each))
        whole = make_attribute("sparse_tensor.slice", offset=0, size=DYNAMIC, stride=1)
        return {
            "lvlTypes": tuple(level for _, level in levels),
            "dimToLvl": to_levels,
            "lvlToDim": to_dims if to_dims.results and not to_dims.is_identity else inverse(to_levels),
            "dimSlices": tuple(slice or whole for _, slice in dims) if any(slice for _, slice in dims) else (),
        }

    def _name(self) -> str:
        return self._p.optional_keyword() or self._p.fail("expected bare identifier")

    def _bind(self, names: dict[str, AffineExpr], kind: Callable[[int], AffineExpr]) -> None:
        start, name = self._p.span, self._name()
        if name in self._symbols | self._levels | self._dims:
            self._p.fail(f"redefinition of identifier '{name}'", start)
        names[name] = kind(len(names))

    def _dimension(self) -> tuple[AffineExpr | None, Attribute | None]:
        p = self._p
        self._bind(self._dims, Dim)
        expression = p.affine_expression(self._levels | self._symbols) if p.accept("=") else None
        if not p.accept(":"):
            return expression, None
        start, slice = p.span, p.attribute()
        if not is_named(slice, "sparse_tensor.slice"):
            p.fail("expected SparseTensorDimSliceAttr", start)
        return expression, slice

    def _level(self) -> tuple[AffineExpr, Level]:
        p = self._p
        if self._levels:
            self._declared_level()
            p.expect("=")
        self._level_count += 1
        expression = p.affine_expression(self._dims | self._symbols)
        p.expect(":")
        return expression, _parse_level(p)

    def _declared_level(self) -> None:
        start, name = self._p.span, self._name()
        if name not in self._levels:
            self._p.fail(f"use of undeclared identifier '{name}'", start)
        declared = list(self._levels).index(name)
        if declared != self._level_count:
            message = f"Level-variable ordering mismatch. The variable '{name}' was forward-declared as the"
            bound = f"but is bound by the {_ordinal(self._level_count)} specification."
            self._p.fail(f"{message} {_ordinal(declared)} level; {bound}", start)


def _ordinal(number: int) -> str:
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(number, 'th')}"


def _parse_level(p: Parser) -> Level:
    """`compressed(nonunique)` or `structured[2, 4]`"""
    start, suggestion = p.span, p.suggestion(FORMATS)
    format = p.optional_keyword() or p.fail("expected valid level format (e.g. dense, compressed or singleton)")
    structure: list[int] = []
    if format == "structured":
        structure = p.optional_delimited("[", lambda: _parse_structured_size(p), " in structured n out of m")
        if len(structure) != 2:
            p.fail("expected exactly 2 structured sizes", start)
        if structure[0] > structure[1]:
            p.fail("expected n <= m in n_out_of_m", start)
    properties = p.optional_delimited("(", lambda: _parse_property(p), " in level property list")
    if format not in FORMATS:
        p.fail(f"unknown level format: {format}", start, suggestion=suggestion)
    if properties and format in ("dense", "batch", "structured"):
        p.fail("invalid level type: level format doesn't support the properties", start)
    return Level(format, frozenset(properties), tuple(structure))


def _parse_structured_size(p: Parser) -> int:
    start, size = p.span, p.optional_integer()
    if size is None:
        p.fail("expected valid integer for structured size")
    if size < 0:
        p.fail("expected structured size to be >= 0", start)
    return size


def _parse_property(p: Parser) -> str:
    start, suggestion = p.span, p.suggestion(PROPERTIES)
    name = p.optional_keyword() or p.fail("expected valid level property (e.g. nonordered, nonunique or high)")
    return name if name in PROPERTIES else p.fail(f"unknown level property: {name}", start, suggestion=suggestion)


@value_syntax("!sparse_tensor.storage_specifier", lambda type: f"<{type['encoding']}>")
def parse_storage_specifier(p: Parser) -> dict[str, Any]:
    """It keeps only as much of the encoding as decides which sizes there are."""
    p.expect("<")
    encoding = expect(p.stripped("#sparse_tensor.encoding"), DialectAttr)
    p.expect(">")
    levels = tuple(level._replace(properties=level.properties & {"soa"}) for level in encoding["lvlTypes"])
    identity = AffineMap.identity(len(levels))
    kept = {"lvlTypes": levels, "dimToLvl": identity, "lvlToDim": identity, "dimSlices": encoding["dimSlices"]}
    return {"encoding": make_attribute("sparse_tensor.encoding", **kept, **_DEFAULTS)}


def parse_level_range(p: Parser) -> tuple[int, int]:
    """`1 to 3`, which stops short of 3; or `1` for that level alone."""
    start, low = p.span, p.integer()
    high = p.integer() if p.accept("to") else low + 1
    if high % 2**64 <= low % 2**64:
        p.fail("expect larger level upper bound than lower bound", p.since(start))
    return low, high


def _show_levels(type: DialectType) -> str:
    low, high = type["loLvl"], type["hiLvl"]
    return f"<{type['encoding'].stripped}, lvls = {low}{f' to {high}' if high != low + 1 else ''}>"


@value_syntax("!sparse_tensor.iter_space", _show_levels)
@value_syntax("!sparse_tensor.iterator", _show_levels)
def parse_encoding_and_levels(p: Parser) -> dict[str, Any]:
    p.expect("<")
    encoding = p.stripped("#sparse_tensor.encoding")
    for token in (",", "lvls", "="):
        p.expect(token)
    low, high = parse_level_range(p)
    p.expect(">")
    return {"encoding": encoding, "loLvl": low, "hiLvl": high}
