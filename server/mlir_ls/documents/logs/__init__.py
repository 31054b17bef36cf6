"""Pass logs: what `--mlir-print-ir-after-all` and its like print."""
