vim.bo.comments = ':///,://'
vim.bo.commentstring = '// %s'
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1

vim.b.undo_ftplugin = (vim.b.undo_ftplugin or 'exe ""')
  .. ' | setlocal comments< commentstring< expandtab< shiftwidth< softtabstop<'

-- After each edit Neovim goes through the tokens of the whole file, which in a big one holds up typing.
if vim.fn.line('$') > 20000 and vim.fn.has('nvim-0.12') == 1 then
  vim.lsp.semantic_tokens.enable(false, { bufnr = vim.api.nvim_get_current_buf() })
end
