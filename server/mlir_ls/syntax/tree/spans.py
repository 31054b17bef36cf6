"""Places in a node's own text."""

Span = tuple[int, int]
"""A start and an end in a node's own text, each `row << ROW_SHIFT | column`. Rows skip the insides of regions."""
ROW_SHIFT = 32
COLUMN_MASK = (1 << ROW_SHIFT) - 1
