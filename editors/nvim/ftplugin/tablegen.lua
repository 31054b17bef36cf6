vim.bo.comments = 's1:/*,mb:*,ex:*/,:///,://'
vim.bo.commentstring = '// %s'

vim.b.undo_ftplugin = (vim.b.undo_ftplugin or 'exe ""') .. ' | setlocal comments< commentstring<'
