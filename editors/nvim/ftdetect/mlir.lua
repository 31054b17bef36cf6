-- Neovim knows .mlir and .td. In bytecode, the server says what the file is and how to read it.
vim.filetype.add({ extension = { mlirbc = 'mlir' } })
