-- A session with the plugin: nvim --clean --headless --cmd 'set rtp+=.' -c 'luafile try.lua' -c 'qa!'
-- luacheck: read globals vim
require("outline").setup({indent = "- "})

vim.api.nvim_buf_set_lines(0, 0, -1, false, {"# Title", "text", "## Usage", "### Details", "## Licence"})
vim.cmd("Outline 2")
for _, item in ipairs(vim.fn.getqflist()) do
  io.write(item.lnum, " ", item.text, "\n")
end
