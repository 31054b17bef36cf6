if vim.g.loaded_mlir_ls then
  return
end
vim.g.loaded_mlir_ls = true

if vim.fn.has('nvim-0.11') == 1 then
  vim.lsp.enable('mlir_ls')
end

vim.api.nvim_create_user_command('MlirRelease', function()
  require('mlir_ls').ask_release(vim.api.nvim_get_current_buf(), function(release)
    vim.notify(release.description)
  end)
end, { desc = 'Say which release of MLIR this file is read as, and why' })

vim.api.nvim_create_autocmd({ 'DiagnosticChanged', 'LspAttach' }, {
  group = vim.api.nvim_create_augroup('mlir_ls', {}),
  callback = function(event)
    vim.schedule(function()
      require('mlir_ls').ask_release(event.buf)
    end)
  end,
})
