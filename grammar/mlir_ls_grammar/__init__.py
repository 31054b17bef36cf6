"""The languages that mlir-ls reads, as data."""
