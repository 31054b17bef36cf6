- id: mlir-ls-check
  name: mlir-ls check
  entry: mlir-ls check --force-exclude
  language: python
  files: \.(mlir|qke|llzk|stablehlo|ttir|ttgir|ttcir|tttcir|ttsharedir|ttadapter|glir|fir|cir)$
  require_serial: true
- id: mlir-ls-format
  name: mlir-ls format
  entry: mlir-ls format --force-exclude
  language: python
  files: \.(mlir|qke|llzk|stablehlo|ttir|ttgir|ttcir|tttcir|ttsharedir|ttadapter|glir|fir|cir)$
