---@type vim.lsp.Config
return {
  cmd = { 'mlir-ls' },
  filetypes = { 'mlir', 'tablegen' },
  root_markers = { 'mlir-ls.toml', '.git' },
}
