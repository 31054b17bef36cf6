local M = {}

--- The server's client for a buffer, if it has one.
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'mlir_ls', bufnr = buffer or 0 })[1]
end

--- Which release of MLIR the buffer is read as, for a status line.
function M.status(buffer)
  return (vim.b[buffer or 0].mlir_release or {}).release or ''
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
