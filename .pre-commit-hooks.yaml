- id: mlir-ls-check
  name: mlir-ls check
  entry: mlir-ls check
  language: python
  files: \.mlir$
  require_serial: true
- id: mlir-ls-format
  name: mlir-ls format
  entry: mlir-ls format
  language: python
  files: \.mlir$
