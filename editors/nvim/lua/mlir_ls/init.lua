local M = {}

--- The server's client for a buffer, if it has one.
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'mlir_ls', bufnr = buffer or 0 })[1]
end

--- Which release of MLIR the buffer is read as, for a status line.
function M.status(buffer)
  return (vim.b[buffer or 0].mlir_release or {}).release or ''
end

--- Sends one of the server's own requests about the cursor's line, unless `params` names another place.
--- A log that is not open needs a server too, so one is started if there is none. Gives a function that cancels it.
function M.ask(method, params, done)
  local client = M.client() or vim.lsp.get_clients({ name = 'mlir_ls' })[1]
  client = client or vim.lsp.get_client_by_id(vim.lsp.start(vim.lsp.config.mlir_ls, { attach = false }) or -1)
  if not client or not vim.wait(30000, function() return client.initialized end) then
    return vim.notify('mlir-ls is not running; see :checkhealth mlir_ls', vim.log.levels.ERROR)
  end
  local here = { uri = vim.uri_from_bufnr(0), line = vim.fn.line('.') - 1 }
  local _, id = client:request('mlir-ls/' .. method, params.uri and params or vim.tbl_extend('keep', params, here), function(failure, answer)
    if failure then
      vim.notify(failure.message, vim.log.levels.ERROR)
    else
      done(answer)
    end
  end, 0)
  return function()
    if id and client.requests[id] then
      client:cancel_request(id)
    end
  end
end

--- Fills the current window with IR that cannot be changed.
function M.show_text(name, text)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text, '\n', { trimempty = true }))
  vim.api.nvim_buf_set_name(buffer, ('mlir://%d/%s'):format(buffer, name))
  vim.api.nvim_win_set_buf(0, buffer)
  vim.bo[buffer].bufhidden, vim.bo[buffer].modifiable, vim.bo[buffer].syntax = 'wipe', false, 'mlir'
  return buffer
end

function M.ask_release(buffer, done)
  local client = vim.api.nvim_buf_is_valid(buffer) and vim.bo[buffer].filetype == 'mlir' and M.client(buffer)
  if not client then
    return
  end
  client:request('mlir-ls/release', { textDocument = { uri = vim.uri_from_bufnr(buffer) } }, function(_, release)
    if release and vim.api.nvim_buf_is_valid(buffer) then
      vim.b[buffer].mlir_release = release
      vim.cmd.redrawstatus()
      if done then
        done(release)
      end
    end
  end, buffer)
end

return M
