-- The main job in a real Neovim that has the plug-in installed and the file open.
-- The file must be valid, and have a map alias with a symbol or dimension and an `arith.addf`.
local buffer = vim.api.nvim_get_current_buf()

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

local function errors()
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

--- The line and column, from 0, of the pattern's first position capture, and its second capture.
local function find(pattern)
  for number, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 0, -1, true)) do
    local column, text = line:match(pattern)
    if column then
      return number - 1, column - 1, text
    end
  end
  error('nothing matches ' .. pattern)
end

wait_for('the server', function()
  return #vim.lsp.get_clients({ bufnr = buffer, name = 'mlir_ls' }) == 1
end)
local client = vim.lsp.get_clients({ bufnr = buffer })[1]

local function ask(method, line, column)
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, position = { line = line, character = column } }
  return assert(client:request_sync('textDocument/' .. method, params, 30000, buffer)).result
end

local function definition_text(line, column)
  local range = ask('definition', line, column)[1].range
  local start, stop = range.start, range['end']
  assert(start.line < line or start.character < column, 'the definition does not come first')
  return vim.api.nvim_buf_get_text(buffer, start.line, start.character, stop.line, stop.character, {})[1]
end

local line, column, operand = find('arith%.addf ()(%%[%w_]+)')
local map_line, map_column, identifier = find('affine_map<.*%-> %(()([%a_][%w_]*)')

vim.api.nvim_buf_set_text(buffer, line, column + 1, line, column + 1, { 'oops' })
wait_for('the error', function()
  return #errors() == 1
end)
assert(errors()[1].lnum == line and errors()[1].col == column, vim.inspect(errors()))
assert(errors()[1].message:find('use of undeclared SSA value name'), errors()[1].message)
assert(definition_text(map_line, map_column) == identifier, 'no navigation in a broken file')

vim.api.nvim_buf_set_text(buffer, line, column + 1, line, column + 5, {})
wait_for('the error to go', function()
  return #errors() == 0
end)

assert(definition_text(line, column) == operand)
assert(definition_text(map_line, map_column) == identifier)

local function text_of(window)
  return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n')
end

vim.api.nvim_win_set_cursor(0, { line + 1, column - 3 })
vim.api.nvim_feedkeys('K', 'x', false)
wait_for('the hover', function()
  return vim.b[buffer].lsp_floating_preview ~= nil
end)
assert(text_of(vim.b[buffer].lsp_floating_preview):find('Adds two floats'))

local completions = ask('completion', line, column + 1)
assert(vim.iter(completions.items or completions):any(function(item)
  return item.label == operand
end))

vim.api.nvim_win_set_cursor(0, { line + 1, column + 1 })
vim.lsp.buf.rename('%renamed')
wait_for('the rename', function()
  return text_of(0):find('arith.addf %renamed', 1, true) ~= nil
end)
assert(not text_of(0):find(operand, 1, true))
assert(definition_text(line, column) == '%renamed')
client:stop()
