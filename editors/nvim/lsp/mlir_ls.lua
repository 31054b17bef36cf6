---@type vim.lsp.Config
return {
  cmd = { 'mlir-ls' },
  filetypes = { 'mlir' },
  root_markers = { '.git' },
}
