-- Pass logs. The server does the work.
local mlir = require('mlir_ls')
local M = {}

--- The log that the commands are about: the one in this window, or the one whose difference or list it shows.
local function log_uri()
  return (vim.b.mlir_difference or {}).uri or vim.b.mlir_log or vim.uri_from_bufnr(0)
end

function M.difference(place)
  place = place or { uri = log_uri(), line = vim.fn.line('.') - 1 }
  mlir.ask('difference', place, function(found)
    if vim.b.mlir_difference then
      vim.cmd('diffoff! | silent only')
    else
      vim.cmd('tab split')
    end
    for _, side in ipairs({ 'before', 'after' }) do
      if side == 'after' then
        vim.cmd('rightbelow vsplit')
      end
      local buffer = mlir.show_text(('%s %d. %s'):format(side, found.index + 1, found.title), found[side])
      vim.b[buffer].mlir_difference = { uri = place.uri, next = found.next, previous = found.previous }
      vim.cmd.diffthis()
    end
  end)
end

function M.step(way)
  local shown = vim.b.mlir_difference
  if shown and type(shown[way]) == 'number' then
    M.difference({ uri = shown.uri, index = shown[way] })
  else
    vim.notify(shown and ('There is no %s change'):format(way) or 'Open a difference first, with :MlirDiff')
  end
end

function M.find(op)
  local uri = log_uri()
  mlir.ask('dumps', { uri = uri, op = op }, function(dumps)
    if dumps[1] then
      M.difference({ uri = uri, index = dumps[1].index })
    else
      vim.notify('No dump has a ' .. op)
    end
  end)
end

--- `words` may have a function, as `@name`, and the path of a log that is not open.
function M.list(words, with_unchanged)
  local params = { uri = log_uri() }
  for _, word in ipairs(words) do
    if vim.startswith(word, '@') then
      params.symbol = word
    else
      params.uri = vim.uri_from_fname(vim.fn.fnamemodify(word, ':p'))
    end
  end
  mlir.ask('dumps', params, function(dumps)
    dumps = vim.tbl_filter(function(dump)
      return with_unchanged or dump.status ~= 'unchanged'
    end, dumps)
    vim.cmd('botright 12split')
    local buffer = mlir.show_text('passes', table.concat(vim.tbl_map(function(dump)
      return ('%5d  %s: %s'):format(dump.index + 1, dump.title, dump.verdict)
    end, dumps), '\n'))
    vim.bo[buffer].syntax, vim.b[buffer].mlir_log = '', params.uri
    local function on(key, description, act)
      vim.keymap.set('n', key, function()
        local dump = dumps[vim.fn.line('.')]
        return dump and act({ uri = params.uri, index = dump.index })
      end, { buffer = buffer, desc = description })
    end
    on('<CR>', 'Show what this pass changed', M.difference)
    on('o', 'Open this dump', function(place)
      mlir.ask('dump', place, function(found)
        vim.cmd('tab split')
        mlir.show_text(found.title, found.text)
      end)
    end)
  end)
end

function M.follow(to)
  mlir.ask('follow', { to = to }, function(found)
    if found.location then
      vim.lsp.util.show_document(found.location, mlir.client().offset_encoding, { focus = true })
    end
    vim.notify(found.message)
  end)
end

function M.fold_unchanged()
  mlir.ask('dumps', {}, function(dumps)
    vim.wo.foldmethod = 'manual'
    vim.cmd('normal! zE')
    for number, dump in ipairs(dumps) do
      if dump.status == 'unchanged' then
        vim.cmd(('%d,%dfold'):format(dump.line + 1, (dumps[number + 1] or {}).line or vim.fn.line('$')))
      end
    end
  end)
end

return M
