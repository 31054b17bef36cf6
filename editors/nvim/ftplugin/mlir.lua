vim.bo.comments = ':///,://'
vim.bo.commentstring = '// %s'
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1

vim.b.undo_ftplugin = (vim.b.undo_ftplugin or 'exe ""')
  .. ' | setlocal comments< commentstring< expandtab< shiftwidth< softtabstop<'
