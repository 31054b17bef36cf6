vim.lsp.enable('mlir_ls')
