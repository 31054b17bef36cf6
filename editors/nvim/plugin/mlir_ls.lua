if vim.g.loaded_mlir_ls or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_mlir_ls = true
vim.lsp.enable('mlir_ls')

--- A module that is loaded when it is first used.
local function lazy(name)
  return setmetatable({}, { __index = function(_, key) return require(name)[key] end })
end
local mlir, logs = lazy('mlir_ls'), lazy('mlir_ls.logs')
local pipelines, tests = lazy('mlir_ls.pipelines'), lazy('mlir_ls.tests')

local function command(name, description, run, options)
  vim.api.nvim_create_user_command(name, run, vim.tbl_extend('keep', { desc = description }, options or {}))
end

command('MlirRelease', 'Say which release of MLIR this file is read as, and why', function()
  mlir.ask_release(vim.api.nvim_get_current_buf(), function(release) vim.notify(release.description) end)
end)
command('MlirPasses', 'List the passes of a log', function(given)
  logs.list(given.fargs, given.bang)
end, { nargs = '*', bang = true, complete = 'file' })
command('MlirDiff', 'Show what this pass changed', function() logs.difference() end)
command('MlirNext', 'Show the next change', function() logs.step('next') end)
command('MlirPrevious', 'Show the previous change', function() logs.step('previous') end)
command('MlirFind', 'Show the pass that first makes an op', function(given) logs.find(given.args) end, { nargs = 1 })
command('MlirOrigin', 'Go to where this op first appears', function() logs.follow('origin') end)
command('MlirBefore', 'Go to this op in the dump before', function() logs.follow('before') end)
command('MlirAfter', 'Go to this op in the dump after', function() logs.follow('after') end)
command('MlirFoldUnchanged', 'Fold the unchanged dumps', function() logs.fold_unchanged() end)
command('MlirRun', 'Run passes on this buffer', function(given)
  pipelines.run(given.args, given.bang)
end, { nargs = '*', bang = true, complete = function(word) return pipelines.complete(word) end })
command('MlirStop', 'Stop running passes', function()
  vim.api.nvim_create_augroup('mlir_ls_follow', {})
  pipelines.stop()
end)
command('MlirTest', 'Run this test with lit', function() tests.run() end)
command('MlirOutput', "Show the compiler's output for this section", function() tests.show_output() end)
command('MlirUpdateChecks', 'Update the CHECK lines of this function, or with ! of this file', function(given)
  tests.update_checks(given.bang)
end, { bang = true })

-- For code lenses.
vim.lsp.commands['mlir-ls.runTest'] = function() tests.run() end
vim.lsp.commands['mlir-ls.showOutput'] = function(lens) tests.show_output(lens.arguments[1]) end
vim.lsp.commands['mlir-ls.updateChecks'] = function() tests.update_checks(true) end
vim.lsp.commands['mlir-ls.showDifference'] = function(lens) logs.difference(lens.arguments[1]) end

vim.api.nvim_create_autocmd({ 'DiagnosticChanged', 'LspAttach' }, {
  group = vim.api.nvim_create_augroup('mlir_ls', {}),
  callback = function(event)
    vim.schedule(function() mlir.ask_release(event.buf) end)
  end,
})
