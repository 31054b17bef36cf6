"""Small pictures of maps and sets of one or two dimensions, in plain ASCII so that any font lines them up."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...ir.affine import AffineMap, AffineStructure, Constant, IntegerSet, Symbol
from ...ir.base import joined
from .intervals import EVERYTHING
from .nest import Condition, Nest, Point, Unknown
from .questions import extent

_WIDTH = 60
_MAP_ROWS, _MAP_COLUMNS = 4, 10
_SET_ROWS, _SET_COLUMNS = 8, 16
_SYMBOL = 4
"""The value that every symbol has in a picture."""


def picture(structure: AffineStructure) -> str | None:
    if structure.dims not in (1, 2) or not structure.expressions:
        return None
    symbols = [Constant(_SYMBOL)] * structure.symbols
    expressions = [each.substitute(AffineMap.identity(2).results, symbols) for each in structure.expressions]
    if not all(each.is_pure for each in expressions):
        return None
    if isinstance(structure, IntegerSet):
        condition = Condition(tuple(zip(expressions, (equal for _, equal in structure.constraints))), True)
        lines = _set_picture(structure.dims, condition)
    else:
        spelling = "{}" if len(expressions) == 1 else "({})"
        axes = [range(_MAP_ROWS), range(_MAP_COLUMNS)][-structure.dims :]
        lines = _grid(axes, lambda point: spelling.format(",".join(str(e.evaluate(point)) for e in expressions)))
    used = sorted({str(part) for each in structure.expressions for part in each.walk() if isinstance(part, Symbol)})
    given = [f"with {joined(f'{name} = {_SYMBOL}' for name in used)}"] if used else []
    return "\n".join(lines + given) if lines else None


def _set_picture(dims: int, condition: Condition) -> list[str]:
    """The window starts just before the set's least points, or ends just after its greatest."""
    nest = Nest((Unknown("", False),) * dims, (condition,))
    axes = []
    for dim, size in zip(AffineMap.identity(dims).results, (_SET_ROWS, _SET_COLUMNS)[-dims:]):
        found = extent(nest, dim)
        low, high = found.interval if found else EVERYTHING
        first = low - 1 if isinstance(low, int) else high + 2 - size if isinstance(high, int) else 0
        axes.append(range(first, first + size))
    rows = _grid(axes, lambda point: "#" if condition.is_met(point) else ".")
    return [*rows, "# is in the set"] if "#" in "".join(rows) else []


def _grid(axes: Sequence[range], cell: Callable[[Point], str]) -> list[str]:
    """The last dimension runs across, for as many columns as fit."""
    columns = axes[-1]
    if len(axes) == 1:
        table = [["d0", *map(str, columns)], ["->", *(cell((column,)) for column in columns)]]
    else:
        table = [["d0\\d1", *map(str, columns)]]
        table += [[str(row), *(cell((row, column)) for column in columns)] for row in axes[0]]
    margin, width = max(len(row[0]) for row in table), max(len(text) for row in table for text in row[1:]) + 1
    count = (_WIDTH - margin - 2) // width
    lines = [f"{row[0]:>{margin}} |" + "".join(text.rjust(width) for text in row[1 : count + 1]) for row in table]
    return lines if count > 1 else []
