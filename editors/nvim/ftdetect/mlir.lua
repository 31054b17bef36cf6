-- In bytecode, the server says what the file is and how to read it.
local EXTENSIONS = {
  'mlir', 'mlirbc', 'ttir', 'ttgir', 'ttcir', 'tttcir', 'ttsharedir', 'ttadapter', 'glir', 'qke', 'llzk', 'stablehlo',
}
-- MLIR only by their content: .fir is also FIRRTL's own language, and .cir a SPICE netlist.
local SHARED_EXTENSIONS = { 'fir', 'cir' }
local MLIR_STARTS = {
  '^%%[%w_$.-]',
  '^[#!][%w_$.-]+%s*=',
  '^"[%w_$]+%.[^"]+"%s*%(',
  '^[%a_][%w_$]*%.[%w_$]',
  '^module%s*[{@]',
  '^module%s+attributes',
  '^func%s+@',
  '^{%-#',
}

--- The first line that is not blank or a comment, or ''. Nil where a filetype is asked for a name alone.
local function first_code(buffer)
  if not buffer or not vim.api.nvim_buf_is_valid(buffer) then
    return nil
  end
  for number = 1, vim.api.nvim_buf_line_count(buffer) do
    local line = vim.trim(vim.fn.getbufoneline(buffer, number))
    if line ~= '' and not vim.startswith(line, '//') then
      return line
    end
  end
  return ''
end

local function if_mlir(_, buffer)
  local code = first_code(buffer) or ''
  return vim.iter(MLIR_STARTS):any(function(start)
    return code:find(start) ~= nil
  end) and 'mlir' or nil
end

local function if_empty(_, buffer)
  return first_code(buffer) == '' and 'mlir' or nil
end

for _, extension in ipairs(EXTENSIONS) do
  vim.filetype.add({ extension = { [extension] = 'mlir' } })
end
-- As patterns, which leave the extension to its owner. A negative priority is tried only if there is none.
for _, extension in ipairs(SHARED_EXTENSIONS) do
  vim.filetype.add({
    pattern = { ['.*%.' .. extension] = if_mlir, ['.+%.' .. extension] = { if_empty, { priority = -1 } } },
  })
end

local LINES_SEARCHED = 2000

--- A pass log is known by its banners.
local function if_log(_, buffer)
  local lines = buffer and vim.api.nvim_buf_is_valid(buffer) and vim.api.nvim_buf_get_lines(buffer, 0, LINES_SEARCHED, false)
  return vim.iter(lines or {}):any(function(line)
    return line:find('// %-%-%-%-%-// IR Dump ') ~= nil or line:find('// %*%*%* IR Dump ') ~= nil
  end) and 'mlir' or nil
end

vim.filetype.add({
  pattern = { ['.*%.log'] = if_log, ['.*%.txt'] = if_log, ['.*'] = { if_log, { priority = -math.huge } } },
})
