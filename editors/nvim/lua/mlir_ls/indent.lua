local M = {}

--- Judged from the line above alone, so that it costs nothing in a big file. A block's label hangs out by one level.
function M.of_line(number)
  local above = vim.fn.prevnonblank(number - 1)
  if above == 0 then
    return 0
  end
  local code = vim.fn.getline(above):gsub('"[^"]*"', '""'):gsub('//.*', '')
  local opens = code:find('[{(%[]%s*$') or code:find('^%s*%^')
  local closes = vim.fn.getline(number):find('^%s*[})%]^]')
  return math.max(0, vim.fn.indent(above) + vim.fn.shiftwidth() * ((opens and 1 or 0) - (closes and 1 or 0)))
end

return M
