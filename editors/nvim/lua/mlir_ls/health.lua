local M = {}

local function check_server(command)
  if type(command) ~= 'table' then
    return vim.health.info('`cmd` is a function, which is not checked')
  end
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(('`%s` is not found'):format(command[1]), {
      'Install it with `pipx install .` in a clone of mlir-ls. It needs Python 3.11 or later.',
      "Or name it: `vim.lsp.config('mlir_ls', { cmd = { '/path/to/mlir-ls' } })`",
    })
  end
  local run = vim.system(vim.list_extend(vim.deepcopy(command), { '--version' }), { text = true }):wait(10000)
  if run.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(run.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(('`%s --version` failed: %s'):format(table.concat(command, ' '), vim.trim(run.stderr or '')))
  end
end

local function check_compiler(compiler)
  if compiler == nil or compiler == '' then
    vim.health.info('No compiler is set, and none is needed. See :help mlir_ls-compiler')
  elseif vim.fn.executable(vim.fs.normalize(compiler)) == 1 then
    vim.health.ok('The compiler is ' .. compiler)
  else
    vim.health.error(('The compiler `%s` is not found'):format(compiler))
  end
end

function M.check()
  vim.health.start('mlir-ls')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  local config = vim.lsp.config.mlir_ls
  check_server(config.cmd)
  check_compiler(vim.tbl_get(config, 'settings', 'mlir-ls', 'compiler'))
  for _, client in ipairs(vim.lsp.get_clients({ name = 'mlir_ls' })) do
    vim.health.ok('Running for ' .. (client.root_dir or 'files outside a project'))
    for buffer in pairs(client.attached_buffers) do
      if vim.b[buffer].mlir_release then
        vim.health.info(('%s: %s'):format(vim.fn.bufname(buffer), vim.b[buffer].mlir_release.description))
      end
    end
  end
  for _, name in ipairs({ 'mlir_lsp_server', 'tblgen_lsp_server' }) do
    if #vim.lsp.get_clients({ name = name }) > 0 then
      local advice = ("`vim.lsp.enable('%s', false)`"):format(name)
      vim.health.warn(('%s is running too, so errors may be shown twice'):format(name), advice)
    end
  end
end

return M
