-- Runs passes on the buffer, and shows their log beside it.
local mlir = require('mlir_ls')
local M = {}
local PAUSE = 500
local SCOPES = { 'file', 'section', 'function' }
local cancel, passes

local function run(params)
  M.stop()
  cancel = mlir.ask('runPasses', params, function(result)
    local file = vim.uri_to_fname(result.uri)
    local shown = vim.fn.bufwinid(file)
    if shown == -1 then
      vim.cmd('rightbelow vsplit ' .. vim.fn.fnameescape(file))
    end
    vim.api.nvim_win_call(vim.fn.bufwinid(file), function()
      vim.cmd('silent edit!')
    end)
  end)
end

local function follow(buffer, params)
  local edits = 0
  vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI' }, {
    group = 'mlir_ls_follow',
    buffer = buffer,
    callback = function()
      edits = edits + 1
      local own = edits
      vim.defer_fn(function()
        return own == edits and run(params)
      end, PAUSE)
    end,
  })
end

function M.stop()
  return cancel and cancel()
end

--- `typed` may start with a scope. With no flags, those of the file's RUN lines or reproducer are offered.
function M.run(typed, is_following)
  local buffer, first, rest = vim.api.nvim_get_current_buf(), typed:match('^(%S*)%s*(.*)')
  local params = { uri = vim.uri_from_bufnr(buffer), line = vim.fn.line('.') - 1, flags = typed }
  if vim.list_contains(SCOPES, first) then
    params.scope, params.flags = first, rest
  end
  vim.api.nvim_create_augroup('mlir_ls_follow', {})
  local function start(pipeline)
    if pipeline then
      params = vim.tbl_extend('force', params, pipeline)
      run(params)
      return is_following and follow(buffer, params)
    end
  end
  mlir.ask('pipelines', params, function(offers)
    params.scope = params.scope or offers.scopes[1].scope
    if params.flags ~= '' then
      start({ program = (offers.suggestions[1] or {}).program })
    elseif #offers.suggestions == 0 then
      vim.notify('Name some passes, as in :MlirRun --cse')
    else
      vim.ui.select(offers.suggestions, {
        prompt = 'Run passes',
        format_item = function(each)
          return ('%s (%s)'):format(each.flags, each.origin)
        end,
      }, start)
    end
  end)
end

function M.complete(word)
  if not passes and mlir.client() then
    mlir.ask('pipelines', {}, function(offers)
      passes = offers.passes
    end)
    vim.wait(2000, function() return passes ~= nil end)
  end
  return vim.tbl_filter(function(each)
    return each:find(word, 1, true) ~= nil
  end, vim.list_extend(vim.deepcopy(SCOPES), passes or {}))
end

return M
