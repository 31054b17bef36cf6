-- Lit tests. A failing directive comes as a diagnostic.
local mlir = require('mlir_ls')
local M = {}

local function beside(name, text)
  local window = vim.api.nvim_get_current_win()
  vim.cmd('rightbelow vsplit')
  mlir.show_text(name, text)
  vim.api.nvim_set_current_win(window)
end

function M.run()
  vim.cmd('silent update')
  mlir.ask('runTest', {}, function(result)
    vim.notify(result.hasPassed and 'The test passed' or 'The test failed')
    if not result.hasPassed and #result.failures == 0 then
      beside('lit', result.output)
    end
  end)
end

function M.show_output(place)
  mlir.ask('testOutput', place or {}, function(result)
    beside('output', result.text)
  end)
end

function M.update_checks(is_whole_file)
  local encoding = (mlir.client() or {}).offset_encoding
  mlir.ask('updateChecks', is_whole_file and { uri = vim.uri_from_bufnr(0) } or {}, function(result)
    vim.lsp.util.apply_workspace_edit(result.edit, encoding)
    vim.notify(result.count > 0 and 'The checks were updated' or 'The checks pass as they are')
  end)
end

return M
