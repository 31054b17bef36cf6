"""The parsers that a dialect's syntax is written with. They call each other, as MLIR's grammar does."""
