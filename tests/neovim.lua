-- The steps of neovim.sh. Neovim itself turns the server's positions into bytes of its buffers.

local function expect(what, expected, read)
  local function is_there()
    return vim.deep_equal(read(), expected)
  end
  if not vim.wait(30000, is_there, 20) then
    error(("%s: expected %s, found %s"):format(what, vim.inspect(expected), vim.inspect(read())))
  end
end

local function marked()
  return vim.tbl_map(function(it)
    return vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

-- Puts the cursor at the start of some text.
local function go_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, text)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.context = { includeDeclaration = true }
  return assert(client:request_sync("textDocument/" .. method, params, 30000, 0)).result
end

-- The accent of this name is a character of its own.
local zoe = "Zoe\u{308}"
vim.fn.mkdir("acts")
vim.fn.writefile({ 'include "cast.scene"', 'include "acts/one.scene"' }, "game.scene")
vim.fn.writefile({ "actor Ada", "actor Zoë" }, "cast.scene")
vim.fn.writefile({
  "script one\r",
  "set gold 3\r",
  "talk " .. zoe .. ' "😀 é {gold}" oops\r',
}, "acts/one.scene")

vim.cmd.edit("acts/one.scene")
expect("the line ends", "dos", function() return vim.bo.fileformat end)
expect("the first error", { "oops" }, marked)

go_to(" oops")
vim.cmd("normal! Dohide Adda")
expect("the error after typing", { "Adda" }, marked)

go_to("Adda")
expect("completion", { "Ada", "Zoë" }, function()
  return vim.tbl_map(function(item) return item.label end, ask("completion"))
end)
vim.cmd("normal! lx")
expect("the errors after the fix", {}, marked)

go_to("talk")
expect("hover", "```scene\ntalk ACTOR TEXT", function()
  return ask("hover").contents.value:match("^.-\n[^\n]*")
end)

go_to("gold}")
expect("references", { "gold 3", 'gold}"' }, function()
  local items = vim.lsp.util.locations_to_items(ask("references"), "utf-16")
  return vim.tbl_map(function(item) return item.text:sub(item.col) end, items)
end)

expect("the outline", "one", function() return ask("documentSymbol")[1].name end)

go_to(zoe)
vim.lsp.buf.definition()
expect("the definition", { "cast.scene", { 2, 6 } }, function()
  return { vim.fn.expand("%:t"), vim.api.nvim_win_get_cursor(0) }
end)

-- An unsaved change to the cast is an error in the act.
expect("the server on the cast", 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)
vim.cmd("normal! Ay")
vim.cmd.buffer("acts/one.scene")
expect("the error from another buffer", { zoe }, marked)
