if vim.g.loaded_mlir_ls then
  return
end
vim.g.loaded_mlir_ls = true

if vim.fn.has('nvim-0.11') == 1 then
  vim.lsp.enable('mlir_ls')
end
